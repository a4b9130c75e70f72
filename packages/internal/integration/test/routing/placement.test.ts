import { describe, expect, it } from 'vitest'
import { commandIn, senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'

describe('where a command runs', () => {
  it.each(['run-here', 'busy'] as const)('runs a local context where it arrives, under %s', async (whenOwnerAway) => {
    const options = { localContexts: ['typing'], whenOwnerAway }
    const { cluster, sender, owner, command } = await senderAndOwner(options, options)
    for (const node of [sender, owner]) await node.send({ ...command, context: 'typing' })
    expect(cluster.places()).toEqual(['a not-held', 'b not-held'])
    expect(cluster.runs[0]!.epoch).toBeUndefined()
    expect(sender.status().held).not.toHaveProperty('typing')
  })

  it('runs a command of its own partition here, with the partition, the epoch and the deadline', async () => {
    const { cluster, sender, ownCommand } = await senderAndOwner()
    const deadline = sender.process.now() + 900
    expect(await sender.send({ ...ownCommand, requestId: 'r' }, { timeoutMs: 1000 })).toEqual({
      status: 'committed',
      code: 'OK',
      requestId: 'r',
      value: 'a',
    })
    expect(cluster.runs).toMatchObject([{ node: 'a', lease: 'held', partition: sender.held()[0], epoch: 1, deadline }])
  })

  it('runs every partition on its owner, whichever node is asked', async () => {
    const cluster = new ChatCluster()
    const nodes = await cluster.grow(3)
    for (const owner of nodes) {
      for (const partition of owner.held()) {
        for (const node of nodes) expect(await node.send(commandIn(partition))).toMatchObject({ value: owner.name })
      }
    }
    expect(cluster.runs.filter((run) => run.lease === 'held')).toHaveLength(48)
  })

  it('gives the executor the same command, and the caller the same result, local or forwarded', async () => {
    const fields = ['priority']
    const { sender, owner, command } = await senderAndOwner({ fields }, { fields })
    owner.execute = (received) => ({ status: 'rejected', code: 'no', details: received })
    const body: unknown = JSON.parse('{"__proto__":{"a":"\\u0000\\ud800"},"n":-0}')
    const full = { ...command, requestId: 'r', body, meta: { who: 'me' }, priority: 3 }
    const local = await owner.send(full)
    expect(JSON.stringify(local)).toContain('"body":{"__proto__":{"a":"\\u0000\\ud800"},"n":0}')
    expect(await sender.send(full)).toStrictEqual(local)
    expect(await owner.send(full, { retry: true })).toStrictEqual(local)
  })

  it('is not disturbed by a caller that changes the body after the call', async () => {
    const { clock, network, sender, owner, command } = await senderAndOwner()
    owner.execute = ({ body }) => ({ status: 'committed', value: body })
    network.cut()()
    const body = { text: 'before' }
    const result = sender.api.route({ ...command, body })
    body.text = 'after'
    expect(await clock.run(result)).toMatchObject({ value: { text: 'before' } })
  })

  it('makes up a different request id for each command without one', async () => {
    const { sender, owner, command } = await senderAndOwner()
    const results = [await sender.send(command), await sender.send(command), await owner.send(command)]
    expect(new Set(results.map((result) => result.requestId)).size).toBe(3)
  })

  it('says held for a command that comes back refused to a node that has acquired its partition since', async () => {
    const { cluster, clock, network, sender, owner, link, command } = await senderAndOwner()
    network.delay(1080, { ...link, times: 1 })
    const result = sender.api.route(command)
    void owner.stop()
    expect(await clock.run(result)).toMatchObject({ value: 'a' })
    expect(cluster.places()).toEqual(['a held'])
  })

  it('lets timers fire under a caller whose loop needs no I/O', async () => {
    const cluster = new ChatCluster()
    const node = await cluster.start()
    const command = commandIn(0)
    let turned = false
    cluster.clock.defer(() => (turned = true))
    const flood = async () => {
      for (let sent = 0; sent < 5000 && !turned; sent++) await node.api.route(command)
    }
    await cluster.clock.run(flood())
    expect(cluster.runs.length).toBeLessThan(5000)
  })
})

describe('wall clocks', () => {
  it('changes neither a result nor a place when they are a minute apart, or step', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner()
    owner.execute = cluster.slow(500)
    const held = owner.held()
    for (const offsetMs of [60_000, -60_000, 60_000, 0]) {
      const result = sender.api.route(command, { timeoutMs: 1000 })
      sender.process.wallOffsetMs = offsetMs
      await cluster.advance(100)
      owner.process.wallOffsetMs = -offsetMs
      expect(await clock.run(result)).toMatchObject({ status: 'committed' })
      await cluster.advance(5000)
    }
    expect(cluster.places()).toEqual(Array(4).fill('b held'))
    expect(new Set(cluster.runs.map((run) => run.epoch)).size).toBe(1)
    expect(owner.held()).toEqual(held)
  })
})
