import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { httpChannel } from './index.ts'
import { fakePeer, roundTrip } from './testing/fake-peer.ts'
import { committed, echo, FORMS, gate, ids, listeningNode, openNode, outcome } from './testing/nodes.ts'

/** Longer than a test may take, so a close that waits for its time-out fails the test. */
const PATIENT_MS = 600_000

test.each([
  [undefined, /^127\.0\.0\.1:\d+$/],
  ['node-1.bank', /^node-1\.bank:\d+$/],
  ['node-1.bank:80', /^node-1\.bank:80$/],
  ['2001:db8::1', /^\[2001:db8::1\]:\d+$/],
  ['[2001:db8::1]:7000', /^\[2001:db8::1\]:7000$/],
])('with advertise %s the address is %s', async (advertise, address) => {
  expect((await listeningNode({ advertise })).address).toMatch(address)
})

test('a port in use is an error that names it, and the channel still closes', async () => {
  const { port, address } = await listeningNode()
  const { channel } = openNode({ port })
  await expect(channel.listen({ receive: echo })).rejects.toThrow(`cannot listen on ${address}: listen EADDRINUSE`)
  await channel.close(PATIENT_MS)
})

test('a channel opens once and listens once', async () => {
  await expect(httpChannel().listen({ receive: echo })).rejects.toThrow('has not been opened')
  const { channel } = await listeningNode()
  expect(() => channel.open({} as never)).toThrow('already been opened')
  await expect(channel.listen({ receive: echo })).rejects.toThrow('only once')
})

test('a channel that never opened or never listened closes, and twice', async () => {
  for (const channel of [httpChannel(), openNode().channel]) {
    await channel.close(PATIENT_MS)
    await channel.close(PATIENT_MS)
    await expect(channel.listen({ receive: echo })).rejects.toThrow('closed')
  }
})

test('closing while it starts to listen leaves the port free', async () => {
  const { channel } = openNode()
  const [address] = await Promise.all([channel.listen({ receive: echo }), channel.close(PATIENT_MS)])
  expect(await outcome(openNode().channel.connect(address))).toBe('unsent')
})

test('closing ends a connect that is under way', async () => {
  const peer = await fakePeer({ onHead() {} })
  const { channel } = openNode({ connectTimeoutMs: PATIENT_MS })
  const connecting = outcome(channel.connect(peer.address))
  await channel.close(PATIENT_MS)
  expect(await connecting).toBe('unsent')
})

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  test('an idle connection does not hold up a close, and no timer is left', async () => {
    const owner = await listeningNode()
    const sender = openNode({ pipelineDepth })
    await sender.send(owner.address, 'a')
    await owner.channel.close(PATIENT_MS)
    expect(await outcome(sender.send(owner.address, 'b'))).toBe('unsent')
    await sender.channel.close(PATIENT_MS)
    expect([owner.clock.timers, sender.clock.timers]).toEqual([0, 0])
  })

  test.each(['owner', 'sender'] as const)('a closing %s waits for the answer to an open forward', async (closer) => {
    const { receive, release } = gate()
    const nodes = { owner: await listeningNode({}, receive), sender: openNode({ pipelineDepth }) }
    const { address, received } = nodes.owner
    const reply = nodes.sender.send(address, 'slow')
    await expect.poll(() => received.length).toBe(1)
    const closed = nodes[closer].channel.close(PATIENT_MS)
    await expect.poll(() => nodes.sender.channel.isConnected(address)).toBe(false)
    expect(await outcome(nodes.sender.send(address, 'late'))).toBe('unsent')
    release()
    expect(await reply).toEqual(committed('slow'))
    await closed
  })

  test.each(['owner', 'sender'] as const)('a closing %s cuts what is open after its time-out', async (closer) => {
    const nodes = { owner: await listeningNode({}, gate().receive), sender: openNode({ pipelineDepth }) }
    const sent = outcome(nodes.sender.send(nodes.owner.address, 'slow'))
    await expect.poll(() => nodes.owner.received.length).toBe(1)
    await nodes[closer].channel.close(20)
    expect(await sent).toBe('unknown')
    expect(nodes[closer].clock.timers).toBe(0)
  })

  test.each([1, 3])('when %i of three nodes close under load, each forward is answered or unsent', async (closers) => {
    const later = (forward) => new Promise<never>((resolve) => setImmediate(resolve, echo(forward) as never))
    const nodes = await Promise.all([0, 1, 2].map(() => listeningNode({ pipelineDepth }, later)))
    const outcomes = new Map<string, string>()
    const keepSending = async (from, to) => {
      for (let result = 'answered'; result === 'answered' && outcomes.size < 200_000;) {
        const id = `r${outcomes.size}`
        outcomes.set(id, 'open')
        outcomes.set(id, (result = await outcome(from.send(to.address, id, { body: 'x'.repeat(2000) }))))
      }
    }
    const closing = nodes.slice(0, closers)
    const load = closing.flatMap((to) =>
      nodes.filter((from) => from !== to).flatMap((from) => ids(200).map(() => keepSending(from, to))),
    )
    await expect.poll(() => closing.every(({ received }) => received.length > 500)).toBe(true)
    await Promise.all([...closing.map(({ channel }) => channel.close(PATIENT_MS)), ...load])

    expect(new Set(outcomes.values())).toEqual(new Set(['answered', 'unsent']))
    const answered = [...outcomes.keys()].filter((id) => outcomes.get(id) === 'answered')
    const ran = nodes.flatMap(({ received }) => received.map(({ command }) => command.requestId))
    expect(ran.sort()).toEqual(answered.sort())
  })

  test('a forgotten peer keeps its connection until its open forwards have ended', async () => {
    const peer = await fakePeer({ onForward() {} })
    const { channel, send } = openNode({ pipelineDepth })
    const reply = send(peer.address, 'a')
    const unused = channel.reserve(peer.address)
    await expect.poll(peer.seen).toEqual(['a'])
    channel.forget(peer.address)
    await roundTrip(peer.sessions[0]!)
    peer.arrivals[0]!.answer()
    expect(await reply).toEqual(committed('a'))
    unused.release()
    await expect.poll(() => peer.sockets[0]!.destroyed).toBe(true)
  })

  test('after close nothing keeps the process alive', async () => {
    const script = `
      import { systemClock as clock } from '@wow/cluster-core'
      import { httpChannel } from '@wow/channel-http'
      const channel = httpChannel({ pipelineDepth: ${pipelineDepth} })
      channel.open({ service: 'bank', clock, notify() {}, maxForwardBytes: 999, maxReplyBytes: 999 })
      const address = await channel.listen({ receive: () => ({ refused: 'NOT_OWNER' }) })
      const commandJson = '{"context":"c","aggregate":"a","id":"i","kind":"read"}'
      const { refused } = await channel.reserve(address).send({ commandJson, deadline: clock.now() + 600000 })
      await channel.close(600000)
      console.log(refused)
      setTimeout(() => console.log('still alive'), 3000).unref()`
    const args = ['--input-type=module', '--eval', script]
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, timeout: 25_000 })
    expect(stdout).toBe('NOT_OWNER\n')
  })
})
