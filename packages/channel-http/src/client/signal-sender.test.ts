import { constants } from 'node:http2'
import { json } from 'node:stream/consumers'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { MAX_STREAMS, SIGNAL_STREAMS } from '../protocol.ts'
import { fakePeer, roundTrip, type Script } from '../testing/fake-peer.ts'
import { echo, gate, ids, listeningNode, openNode } from '../testing/nodes.ts'
import { SIGNAL_POST_TIMEOUT_MS } from './signal-post.ts'
import { MAX_QUEUED_SIGNAL_BYTES, MAX_QUEUED_SIGNALS, REDIAL_PAUSE_MS } from './signal-sender.ts'

/** A connected sender, and a peer that reads batches and answers one only when told to. */
async function stalling(script: Script = {}) {
  const batches: unknown[] = []
  const onPost: Script['onPost'] = (stream) =>
    void json(stream.iterator({ destroyOnReturn: false })).then(
      (batch) => batches.push(batch),
      () => {},
    )
  const peer = await fakePeer({ onPost, ...script })
  const node = openNode()
  await node.channel.connect(peer.address)
  const signal = (number: number) => node.channel.signal(peer.address, { number })
  const answer = (index: number, status = 204) => peer.posts[index]!.stream.respond({ ':status': status })
  async function takeAllStreams() {
    for (let count = 1; count <= SIGNAL_STREAMS; count++) {
      signal(0)
      await expect.poll(() => batches).toHaveLength(count)
    }
  }
  return { ...node, peer, batches, signal, answer, takeAllStreams }
}

test('the signals of one tick go in one POST, on the connection that is there', async () => {
  const { peer, batches, signal } = await stalling()
  for (const number of [1, 2, 3]) signal(number)
  await expect.poll(() => batches).toEqual([[{ number: 1 }, { number: 2 }, { number: 3 }]])
  expect(peer.posts[0]!.headers).toMatchObject({ ':path': '/wow/internal/signals', 'wow-service': 'bank' })
  expect(peer.sockets).toHaveLength(1)
})

test('while their streams are taken, signals gather into one batch', async () => {
  const { peer, batches, signal, answer, takeAllStreams } = await stalling()
  await takeAllStreams()
  for (const number of [1, 2]) {
    signal(number)
    await roundTrip(peer.sessions[0]!)
  }
  expect(peer.posts).toHaveLength(SIGNAL_STREAMS)
  answer(0)
  await expect.poll(() => batches.slice(SIGNAL_STREAMS)).toEqual([[{ number: 1 }, { number: 2 }]])
})

test('signals arrive while POSTs take the most streams that can be configured', async () => {
  const { receive, release } = gate()
  const [sender, peer] = [openNode({ pipelineDepth: 0, streams: MAX_STREAMS }), await listeningNode({}, receive)]
  const replies = ids(MAX_STREAMS + 20, 'slow').map((id) => sender.send(peer.address, id))
  await expect.poll(() => peer.received).toHaveLength(MAX_STREAMS)
  sender.channel.signal(peer.address, { number: 1 })
  await expect.poll(() => peer.signals).toEqual([{ number: 1 }])
  release()
  await Promise.all(replies)
  expect(() => openNode({ streams: MAX_STREAMS + 1 })).toThrow('streams')
})

test('signals arrive while ended pipelines take every stream', async () => {
  const { receive, release } = gate()
  const [sender, peer] = [openNode({ streams: 2 }), await listeningNode({}, receive)]
  const replies = []
  for (const id of ids(2, 'slow')) {
    replies.push(sender.send(peer.address, id))
    await expect.poll(() => peer.received).toHaveLength(replies.length)
    sender.clock.skip(11_000)
  }
  replies.push(sender.send(peer.address, 'without a stream'))
  sender.channel.signal(peer.address, { number: 1 })
  await expect.poll(() => peer.signals).toEqual([{ number: 1 }])
  expect(peer.received).toHaveLength(2)
  release()
  await Promise.all(replies)
})

test.each([
  { bound: 'count', signal: {}, kept: MAX_QUEUED_SIGNALS },
  { bound: 'bytes', signal: ['é'.repeat(510)], kept: MAX_QUEUED_SIGNAL_BYTES / 1024 },
])('past the queue’s bound in $bound, signals are dropped with one notice', async ({ signal, kept }) => {
  const [sender, peer] = [openNode(), await listeningNode({ context: { maxForwardBytes: 32 * 1024 } })]
  for (let count = 0; count < kept + 100; count++) sender.channel.signal(peer.address, signal)
  await expect.poll(() => peer.signals.length).toBe(kept)
  sender.channel.signal(peer.address, { number: 1 })
  await expect.poll(() => peer.signals.slice(kept)).toEqual([{ number: 1 }])
  expect(sender.notices).toMatchObject([{ kind: 'signals-dropped', message: expect.stringContaining('queue is full') }])
})

test('a signal that fills a batch arrives, and a longer one is dropped with a notice', async () => {
  const [sender, peer] = [openNode(), await listeningNode({ context: { maxForwardBytes: 32 * 1024 } })]
  const text = 'x'.repeat(32 * 1024 - '[[""]]'.length)
  for (const signal of [[`${text}x`], [text]]) sender.channel.signal(peer.address, signal)
  await expect.poll(() => peer.signals).toEqual([[text]])
  expect(sender.notices).toMatchObject([{ message: expect.stringContaining('does not fit') }])
})

test('an unanswered POST is reset after its time, and the connection goes on', async () => {
  const { peer, clock, batches, signal, takeAllStreams } = await stalling()
  await takeAllStreams()
  signal(1)
  clock.skip(SIGNAL_POST_TIMEOUT_MS)
  await expect.poll(() => batches.at(-1)).toEqual([{ number: 1 }])
  await expect.poll(() => peer.posts[0]!.stream.rstCode).toBe(constants.NGHTTP2_CANCEL)
  expect(peer.sockets).toHaveLength(1)
})

test('when the connection breaks, queued signals take a new one and sent ones are not repeated', async () => {
  const { peer, batches, signal, takeAllStreams } = await stalling()
  await takeAllStreams()
  signal(1)
  peer.cut()
  await expect.poll(() => batches.slice(SIGNAL_STREAMS)).toEqual([[{ number: 1 }]])
})

test('signals for a dead peer are dropped, and later ones reach its successor', async () => {
  const [sender, dead] = [openNode(), await listeningNode()]
  await dead.channel.close(0)
  sender.channel.signal(dead.address, { number: 1 })
  await expect(sender.channel.connect(dead.address)).rejects.toThrow('Cannot connect')
  const successor = await listeningNode({ port: dead.port })
  sender.channel.signal(dead.address, { number: 2 })
  await expect.poll(() => successor.signals).toEqual([{ number: 2 }])
})

test('signals dial a failing peer once in each pause', async () => {
  const peer = await fakePeer({ onHead: () => peer.cut() })
  const { channel, clock } = openNode()
  const start = clock.now()
  for (let number = 0; number < 500 || peer.sockets.length === 0; number++) {
    channel.signal(peer.address, { number })
    await nextTurn()
  }
  expect(peer.sockets.length).toBeLessThanOrEqual(1 + (clock.now() - start) / REDIAL_PAUSE_MS)
})

test('a peer with another secret hears nothing, and the sender says why', async () => {
  const [sender, peer] = [openNode({ secret: 'one' }), await listeningNode({ secret: 'two' })]
  sender.channel.signal(peer.address, { number: 1 })
  await expect.poll(() => sender.notices).toMatchObject([{ message: expect.stringContaining('do not share a secret') }])
  expect(peer.signals).toEqual([])
})

test('an unexpected status is named in a notice', async () => {
  const { peer, notices, signal, answer } = await stalling()
  signal(1)
  await expect.poll(() => peer.posts).toHaveLength(1)
  answer(0, 404)
  peer.posts[0]!.stream.end()
  await expect.poll(() => notices).toMatchObject([{ message: expect.stringContaining('status 404') }])
})

test('a receiver that throws still hears the rest of the batch', async () => {
  const [sender, peer] = [openNode(), openNode()]
  const heard: unknown[] = []
  const onSignal = (signal: unknown) => {
    heard.push(signal)
    throw new Error('broken')
  }
  const address = await peer.channel.listen({ receive: echo, onSignal })
  for (const number of [1, 2]) sender.channel.signal(address, { number })
  await expect.poll(() => heard).toEqual([{ number: 1 }, { number: 2 }])
  expect(await sender.send(address, 'r')).toHaveProperty('result.status', 'committed')
})

test('a close first delivers what is queued, connecting if need be', async () => {
  const [sender, peer] = [openNode(), await listeningNode()]
  sender.channel.signal(peer.address, { number: 1 })
  await sender.channel.close(10_000)
  expect([peer.signals, sender.clock.timers]).toEqual([[{ number: 1 }], 0])
})

test.each([100, 1])(
  'a close gives up on a stalled peer that allows %i streams, and leaves nothing',
  async (streams) => {
    const { channel, clock, peer, signal } = await stalling({ maxConcurrentStreams: streams })
    for (let number = 0; number <= SIGNAL_STREAMS; number++) {
      signal(number)
      await roundTrip(peer.sessions[0]!)
    }
    await channel.close(600_000)
    signal(0)
    expect(clock.timers).toBe(0)
    await expect.poll(() => peer.sessions[0]!.destroyed).toBe(true)
  },
)

test('a peer that has left gets its last signals, and then its connection is closed', async () => {
  const { channel, clock, peer, batches, signal, answer } = await stalling()
  signal(1)
  channel.forget(peer.address)
  await expect.poll(() => batches).toEqual([[{ number: 1 }]])
  answer(0)
  await expect.poll(() => peer.sessions[0]!.destroyed).toBe(true)
  await expect.poll(() => clock.timers).toBe(0)
})
