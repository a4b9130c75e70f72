import type { CommandInput } from '@wow/cluster-core'
import { describe, expect, it } from 'vitest'
import { commandIn, never, senderAndOwner, type ChatCluster } from '../testing/chat-cluster.ts'
import type { ChatNode } from '../testing/chat-node.ts'

/** Forwards as a peer would, and gives the bare reply. */
function forwardTo(cluster: ChatCluster, node: ChatNode, command: CommandInput, timeoutMs = 5000) {
  return newPeer(cluster, node).forward(command, timeoutMs)
}

function newPeer({ network, clock }: ChatCluster, node: ChatNode) {
  const channel = network.channel()
  channel.open({ service: 'chat', clock, notify: () => {}, maxForwardBytes: 1e6, maxReplyBytes: 1e6 })
  const forward = (command: CommandInput, timeoutMs: number) => {
    const commandJson = JSON.stringify({ requestId: 'r', ...command })
    return channel.reserve(node.address).send({ commandJson, deadline: clock.now() + timeoutMs })
  }
  return { connect: () => channel.connect(node.address), forward }
}

describe('the receiver refuses, and runs nothing', () => {
  it.each([{ context: 'billing' }, { context: '__proto__' }, { context: 'constructor' }, { kind: 'compact' as never }])(
    'for the unknown %j',
    async (fields) => {
      const { cluster, clock, owner, command } = await senderAndOwner()
      expect(await clock.run(forwardTo(cluster, owner, { ...command, ...fields }))).toEqual({ refused: 'UNKNOWN_TYPE' })
      expect(cluster.runs).toEqual([])
    },
  )

  it('for a forward whose deadline passed while the node was frozen', async () => {
    const { cluster, clock, owner, command } = await senderAndOwner()
    const peer = newPeer(cluster, owner)
    await clock.run(peer.connect())
    const thaw = owner.freeze()
    const reply = peer.forward(command, 100)
    await cluster.advance(200)
    thaw()
    expect(await clock.run(reply)).toEqual({ refused: 'EXPIRED' })
    expect(cluster.runs).toEqual([])
  })

  it('for another node’s partition, which it does not forward again', async () => {
    const { cluster, clock, owner, ownCommand } = await senderAndOwner()
    expect(await clock.run(forwardTo(cluster, owner, ownCommand))).toEqual({ refused: 'NOT_OWNER' })
    expect(cluster.runs).toEqual([])
    expect(owner.status().inFlight.received).toBe(0)
  })

  it('for a partition that it is handing off', async () => {
    const { cluster, clock, owner, command } = await senderAndOwner({}, { onRelease: never })
    void owner.stop()
    await cluster.until(() => owner.held().length === 0)
    expect(await clock.run(forwardTo(cluster, owner, command))).toEqual({ refused: 'NOT_OWNER' })
    expect(cluster.runs).toEqual([])
  })

  it('with NOT_OWNER and never CLOSING, at every moment of a stop', async () => {
    const { cluster, owner, command } = await senderAndOwner()
    const answers = new Set<unknown>()
    let stopped = false
    void owner.stop().then(() => (stopped = true))
    while (!stopped) {
      forwardTo(cluster, owner, command).then(
        (reply) => answers.add(reply.refused ?? reply.result?.code),
        (error: { unsent: boolean }) => answers.add(error.unsent ? 'unsent' : error),
      )
      await cluster.advance(1)
    }
    await cluster.advance(10)
    expect([...answers].filter((answer) => answer !== 'OK').sort()).toEqual(['NOT_OWNER', 'unsent'])
  })
})

describe('the receiver', () => {
  it('passes on its executor’s refusal of a type', async () => {
    const { cluster, clock, owner, command } = await senderAndOwner({}, { execute: () => 'UNKNOWN_TYPE' })
    expect(await clock.run(forwardTo(cluster, owner, command))).toEqual({ refused: 'UNKNOWN_TYPE' })
  })

  it('answers INVALID for a command that breaks a limit', async () => {
    const { cluster, clock, owner, command } = await senderAndOwner({}, { maxBodyBytes: 10 })
    expect(await clock.run(forwardTo(cluster, owner, { ...command, body: 'x'.repeat(9) }))).toMatchObject({
      result: { code: 'INVALID', requestId: 'r', message: 'body is larger than the limit of 10 bytes' },
    })
  })

  it('turns its executor’s CLOSING into BUSY, which the sender does not run', async () => {
    const { cluster, sender, owner, command } = await senderAndOwner()
    owner.execute = () => ({ status: 'not-executed', code: 'CLOSING' })
    expect(await sender.send(command)).toMatchObject({ status: 'not-executed', code: 'BUSY' })
    expect(cluster.places()).toEqual(['b held'])
  })

  it('cancels nothing when the connection is lost', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner()
    owner.execute = cluster.slow(500)
    const result = sender.api.route(command, { signal: new AbortController().signal })
    await cluster.until(() => cluster.runs.length === 1)
    cluster.cut(sender)
    expect(await clock.run(result)).toMatchObject({ status: 'unknown' })
    expect(cluster.runs[0]!.signal).toBeUndefined()
    await cluster.until(() => owner.status().inFlight.received === 0)
    expect(clock.now() - cluster.runs[0]!.at).toBe(500)
  })

  it('holds a command for a partition that it has not yet seen released, and runs it under the lease', async () => {
    const { cluster, clock, sender, owner } = await senderAndOwner()
    const command = commandIn(sender.held()[0]!)
    void sender.stop()
    await cluster.until(() => sender.leases.count('leave') === 1)
    expect(owner.held()).toHaveLength(8)
    expect(await clock.run(forwardTo(cluster, owner, command))).toMatchObject({ result: { value: 'b' } })
    expect(cluster.places()).toEqual(['b held'])
  })

  it.each([
    ['run-here', 'OK', ['b not-held']],
    ['busy', 'OWNER_AWAY', []],
  ] as const)(
    'holds it only briefly when the giver is slow: under %s it is %s',
    async (whenOwnerAway, code, places) => {
      const { cluster, clock, sender, owner, ownCommand } = await senderAndOwner(
        { onRelease: never },
        { whenOwnerAway },
      )
      void sender.stop()
      await cluster.until(() => sender.held().length === 0)
      const start = clock.now()
      expect(await clock.run(forwardTo(cluster, owner, ownCommand))).toMatchObject({ result: { code } })
      expect(clock.now() - start).toBeLessThan(200)
      expect(cluster.places()).toEqual(places)
      expect(owner.degraded).toEqual(['no-owner'])
    },
  )

  it('refuses a held command whose deadline passes before the lease comes', async () => {
    const { cluster, clock, sender, owner, ownCommand } = await senderAndOwner({ onRelease: never })
    void sender.stop()
    await cluster.advance(1500)
    expect(await clock.run(forwardTo(cluster, owner, ownCommand, 50))).toEqual({ refused: 'EXPIRED' })
    expect(cluster.runs).toEqual([])
  })
})
