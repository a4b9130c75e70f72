import { setImmediate as nextTurn } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { fakePeer, roundTrip } from '../testing/fake-peer.ts'
import { committed, FORMS, listeningNode, openNode, outcome, type NodeOptions } from '../testing/nodes.ts'
import { tcpProxy } from '../testing/tcp-proxy.ts'

const PATIENT = { timeout: 15_000 }

async function behindProxy(options: NodeOptions) {
  const owner = await listeningNode()
  const proxy = await tcpProxy(owner.port)
  const sender = openNode({ connectTimeoutMs: 600_000, ...options })
  const untilConnected = (isConnected: boolean) =>
    expect.poll(() => sender.channel.isConnected(proxy.address), PATIENT).toBe(isConnected)
  const seen = () => owner.received.map(({ command }) => command.requestId)
  return { ...sender, proxy, address: proxy.address, untilConnected, seen }
}

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  const onePlace = { streams: 1, pipelineDepth: Math.min(pipelineDepth, 1) }

  test('a silent peer makes queued and new forwards unsent, and the sent one is answered when it is back', async () => {
    const { channel, send, proxy, address, untilConnected, seen } = await behindProxy(onePlace)
    await send(address, 'first')
    proxy.hold()
    const [sent, queued] = [send(address, 'sent'), outcome(send(address, 'queued'))]
    expect(await queued).toBe('unsent')
    expect(channel.isConnected(address)).toBe(false)
    expect([await outcome(channel.connect(address)), await outcome(send(address, 'new'))]).toEqual(['unsent', 'unsent'])
    channel.reserve(address).release()
    proxy.pass(0)
    expect(await sent).toEqual(committed('sent'))
    await untilConnected(true)
    await send(address, 'last')
    expect(seen()).toEqual(['first', 'sent', 'last'])
  })

  test('a dead connection is replaced, and what was sent on it can still be answered', async () => {
    const { send, proxy, address, untilConnected } = await behindProxy({ pipelineDepth })
    await send(address, 'first')
    proxy.hold()
    proxy.passNew()
    const sent = send(address, 'sent')
    await untilConnected(false)
    await untilConnected(true)
    expect(await send(address, 'next')).toEqual(committed('next'))
    proxy.pass(0)
    expect(await sent).toEqual(committed('sent'))
  })

  test('a peer that answers no forward and has no stream free is not silent, and gets no further HEAD', async () => {
    const peer = await fakePeer({ maxConcurrentStreams: 1, onForward() {} })
    const { channel, clock, send } = openNode({ pipelineDepth })
    const reply = send(peer.address, 'a')
    await expect.poll(peer.seen).toEqual(['a'])
    let pings = 0
    peer.sessions[0]!.on('ping', () => pings++)
    // With no PING from the peer's side, only the answers to the sender's own can be what it hears.
    while (pings < 8) {
      clock.skip(250)
      for (let turns = 0; turns < 10; turns++) await nextTurn()
      expect(channel.isConnected(peer.address)).toBe(true)
    }
    peer.arrivals[0]!.answer()
    expect([await reply, peer.heads.length]).toEqual([committed('a'), 1])
  })
})

test('silence is noticed with nothing outstanding, and a forward is then unsent', async () => {
  const { channel, send, proxy, address, untilConnected } = await behindProxy({})
  await channel.connect(address)
  proxy.hold()
  await untilConnected(false)
  expect(await outcome(send(address, 'a'))).toBe('unsent')
})

test('a connect that hangs fails long before its time-out, and a later attempt gets through', async () => {
  const { channel, proxy, address, untilConnected } = await behindProxy({})
  proxy.hold()
  await expect(channel.connect(address)).rejects.toMatchObject({
    unsent: true,
    message: expect.stringContaining('silent'),
  })
  proxy.passNew()
  await untilConnected(true)
})

test('POSTs that wait behind the stream limit of a silent peer are unsent', async () => {
  const peer = await fakePeer({ maxConcurrentStreams: 1, onForward() {} })
  const proxy = await tcpProxy(Number(peer.address.split(':')[1]))
  const { send } = openNode({ pipelineDepth: 0 })
  const [sent, waiting] = [send(proxy.address, 'sent'), outcome(send(proxy.address, 'waiting'))]
  await expect.poll(peer.seen).toEqual(['sent'])
  proxy.hold()
  expect(await waiting).toBe('unsent')
  proxy.pass(0)
  peer.arrivals[0]!.answer()
  await sent
  await roundTrip(peer.sessions[0]!)
  expect(peer.seen()).toEqual(['sent'])
})

test('a silent peer that is forgotten leaves no timer of the watch behind', async () => {
  const { channel, clock, proxy, address } = await behindProxy({})
  proxy.hold()
  await outcome(channel.connect(address))
  const timers = clock.timers
  channel.forget(address)
  expect(clock.timers).toBe(timers - 1)
})
