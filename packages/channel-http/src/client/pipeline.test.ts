import { constants } from 'node:http2'
import { expect, test } from 'vitest'
import { fakePeer, greet, roundTrip } from '../testing/fake-peer.ts'
import { committed, ids, openNode, outcome } from '../testing/nodes.ts'

const BIG = { body: 'x'.repeat(100_000) }

test('one stream carries up to pipelineDepth forwards at a time', async () => {
  const peer = await fakePeer({ onForward() {} })
  const { send } = openNode({ pipelineDepth: 200 })
  const replies = ids(201).map((id) => outcome(send(peer.address, id)))
  await expect.poll(peer.seen).toEqual(ids(200))
  await roundTrip(peer.sessions[0]!)
  expect(peer.seen()).toHaveLength(200)
  peer.arrivals[7]!.answer()
  expect(await replies[7]).toBe('answered')
  await expect.poll(peer.seen).toEqual(ids(201))
  expect(peer.posts).toHaveLength(1)
})

test('nothing is written before the 200, so a reset or a 500 in its place leaves the forward unsent', async () => {
  let earlyBytes = 0
  const peer = await fakePeer({
    async onPost(stream, serve) {
      await roundTrip(peer.sessions.at(-1)!)
      earlyBytes += stream.readableLength
      if (peer.posts.length === 1) stream.close(constants.NGHTTP2_INTERNAL_ERROR)
      else if (peer.posts.length === 2) stream.respond({ ':status': 500 }, { endStream: true })
      else serve()
    },
  })
  const { send } = openNode()
  expect([await outcome(send(peer.address, 'a')), await outcome(send(peer.address, 'b'))]).toEqual(['unsent', 'unsent'])
  expect(await send(peer.address, 'c')).toEqual(committed('c'))
  expect([earlyBytes, peer.posts.length]).toEqual([0, 3])
})

test.each(['is reset', 'loses its connection', 'runs out of time'])(
  'when a pipeline that takes no data %s, the forward written is unknown and the backlog unsent',
  async (end) => {
    const peer = await fakePeer({ onPost: (stream) => stream.respond({ ':status': 200 }) })
    const { clock, send } = openNode()
    const outcomes = Promise.all(ids(5).map((id) => outcome(send(peer.address, id, BIG))))
    await expect.poll(() => peer.posts[0]?.stream.readableLength).toBeGreaterThan(0)
    await roundTrip(peer.sessions[0]!)
    if (end === 'is reset') peer.posts[0]!.stream.destroy(new Error('reset'))
    else if (end === 'loses its connection') peer.cut()
    else clock.skip(62_000)
    expect(await outcomes).toEqual(['unknown', 'unsent', 'unsent', 'unsent', 'unsent'])
  },
)

test('an unanswered forward gives up its place without a reset, and its late reply is ignored', async () => {
  const peer = await fakePeer({ onForward: () => peer.seen().length === 3 && peer.arrivals[2]!.answer() })
  const { clock, send } = openNode({ pipelineDepth: 1, answerGraceMs: 0 })
  const first = send(peer.address, 'first')
  await expect.poll(peer.seen).toEqual(['first'])
  peer.arrivals[0]!.answer()
  await first
  const late = outcome(send(peer.address, 'late', { timeoutMs: 1000 }))
  clock.skip(1000)
  expect(await late).toBe('unknown')
  await expect.poll(peer.seen).toEqual(['first', 'late'])
  peer.arrivals[1]!.answer()
  expect(await send(peer.address, 'next')).toEqual(committed('next'))
  expect(peer.posts).toHaveLength(1)
})

test('a reply that cannot be paired ends the pipeline, whose other forwards are still answered', async () => {
  const peer = await fakePeer({ onForward() {} })
  const { send } = openNode()
  const outcomes = Promise.all(ids(2).map((id) => outcome(send(peer.address, id))))
  await expect.poll(peer.seen).toEqual(ids(2))
  peer.arrivals[0]!.answer({ seq: undefined, refused: 'NOT_OWNER' })
  await expect.poll(() => peer.posts[0]!.stream.readableEnded).toBe(true)
  peer.arrivals[1]!.answer()
  expect(await outcomes).toEqual(['unknown', 'answered'])
})

async function withEndedPipeline(streams: number) {
  const peer = await fakePeer({ neverEnds: true, onForward: (arrival) => peer.seen().length > 1 && arrival.answer() })
  const node = openNode({ streams })
  const old = outcome(node.send(peer.address, 'old'))
  await expect.poll(peer.seen).toEqual(['old'])
  node.clock.skip(10_000)
  await expect.poll(() => peer.posts[0]!.stream.readableEnded).toBe(true)
  return { ...node, peer, old }
}

test('an old pipeline is ended, and is still answered beside the next one', async () => {
  const { peer, send, old } = await withEndedPipeline(2)
  expect(await send(peer.address, 'new')).toEqual(committed('new'))
  peer.arrivals[0]!.answer()
  expect([await old, peer.posts.length]).toEqual(['answered', 2])
})

test.each(['answered', 'unknown'])(
  'an ended pipeline counts among the streams, and is reset once its last forward is %s',
  async (expected) => {
    const { peer, send, clock, old } = await withEndedPipeline(1)
    const next = send(peer.address, 'new', { timeoutMs: 600_000 })
    await roundTrip(peer.sessions[0]!)
    expect(peer.posts).toHaveLength(1)
    if (expected === 'answered') peer.arrivals[0]!.answer()
    else clock.skip(60_000)
    expect([await old, await next]).toEqual([expected, committed('new')])
    expect(peer.posts[0]!.stream.rstCode).toBe(constants.NGHTTP2_CANCEL)
  },
)

test.each([
  [1e6, 5e6],
  [5e6, 1e6],
])('of the clock readings %i and %i, the smaller sets the deadline', async (atHead, atPipeline) => {
  const peer = await fakePeer({
    onHead: (stream) => greet(stream, { 'wow-clock': atHead }),
    onPost: (stream) => stream.respond({ ':status': 200, 'wow-clock': atPipeline }),
  })
  void outcome(openNode().send(peer.address, 'a', { timeoutMs: 60_000 }))
  await expect.poll(() => peer.posts[0]?.stream.readableLength).toBeGreaterThan(0)
  const line = String(peer.posts[0]!.stream.read())
  expect(line).toMatch(/^\{"seq":1,/)
  expect(JSON.parse(line).deadline / 1e6).toBeCloseTo(1.06, 1)
})
