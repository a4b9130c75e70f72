import { constants } from 'node:http2'
import { describe, expect, test } from 'vitest'
import { fakePeer, roundTrip, type Arrival } from '../testing/fake-peer.ts'
import { committed, FORMS, ids, openNode, outcome } from '../testing/nodes.ts'

const { NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR, NGHTTP2_NO_ERROR, NGHTTP2_REFUSED_STREAM } = constants
/** The HEAD is the first stream of a connection. */
const HEAD_STREAM = 1

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  test('a stream limit below ours only makes forwards wait', async () => {
    const peer = await fakePeer({ maxConcurrentStreams: 1 })
    const { send } = openNode({ pipelineDepth })
    expect(await Promise.all(ids(100).map((id) => send(peer.address, id)))).toEqual(ids(100).map((id) => committed(id)))
    expect(peer.seen()).toEqual(ids(100))
  })

  test('a forward that gets no stream by its deadline is unsent, and stays so when streams come free', async () => {
    const peer = await fakePeer()
    const { channel, clock, send } = openNode({ pipelineDepth })
    await channel.connect(peer.address)
    const session = peer.sessions[0]!
    session.settings({ maxConcurrentStreams: 0 })
    await roundTrip(session)
    const expired = outcome(send(peer.address, 'expired', { timeoutMs: 5000 }))
    await roundTrip(session)
    clock.skip(5000)
    expect(await expired).toBe('unsent')
    session.settings({ maxConcurrentStreams: 10 })
    await send(peer.address, 'next')
    expect(peer.seen()).toEqual(['next'])
  })

  test('a forward past its deadline is not written, though no timer has fired', async () => {
    const peer = await fakePeer()
    const { clock, send } = openNode({ pipelineDepth })
    const stalled = outcome(send(peer.address, 'stalled', { timeoutMs: 1000 }))
    clock.stall(1000)
    await send(peer.address, 'first')
    expect([await stalled, await outcome(send(peer.address, 'over', { timeoutMs: 0 }))]).toEqual(['unsent', 'unsent'])
    await send(peer.address, 'last')
    expect(peer.seen()).toEqual(['first', 'last'])
  })

  test('a refused stream is tried again, with the time that is then left', async () => {
    const { clock, send } = openNode({ pipelineDepth })
    const peer = await fakePeer({
      onPost(stream, serve) {
        if (peer.posts.length > 4) return serve()
        clock.stall(1000)
        stream.close(NGHTTP2_REFUSED_STREAM)
      },
    })
    expect(await send(peer.address, 'a', { timeoutMs: 60_000 })).toEqual(committed('a'))
    expect([peer.heads.length, peer.posts.length, peer.seen()]).toEqual([1, 5, ['a']])
    expect(peer.arrivals[0]!.forward.timeoutMs).toBeLessThanOrEqual(56_000)
  })

  test('streams refused until the deadline are unsent, and the pauses between them grow', async () => {
    const peer = await fakePeer({ onPost: (stream) => stream.close(NGHTTP2_REFUSED_STREAM) })
    const { channel, send } = openNode({ pipelineDepth, answerGraceMs: 60_000 })
    await channel.connect(peer.address)
    expect(await outcome(send(peer.address, 'a', { timeoutMs: 300 }))).toBe('unsent')
    expect(peer.posts.length).toBeLessThan(15)
  })

  test.each([NGHTTP2_NO_ERROR, NGHTTP2_INTERNAL_ERROR])(
    'a stream above the last of a GOAWAY with code %i is unsent, and is not sent again',
    async (code) => {
      const peer = await fakePeer({
        onPost: (stream, serve) => (peer.heads.length > 1 ? serve() : stream.session!.goaway(code, HEAD_STREAM)),
      })
      const { send } = openNode({ pipelineDepth })
      expect(await outcome(send(peer.address, 'a'))).toBe('unsent')
      await send(peer.address, 'b')
      expect(peer.seen()).toEqual(['b'])
    },
  )

  test.each([undefined, 2 ** 31 - 1])('a stream that a GOAWAY up to %s covers is still answered', async (last) => {
    const peer = await fakePeer({ onForward: ({ stream }) => stream.session!.goaway(NGHTTP2_NO_ERROR, last) })
    const { channel, send } = openNode({ pipelineDepth })
    const reply = send(peer.address, 'a')
    await expect.poll(() => peer.arrivals.length === 1 && !channel.isConnected(peer.address)).toBe(true)
    peer.arrivals[0]!.answer()
    expect(await reply).toEqual(committed('a'))
    await expect.poll(() => peer.sockets[0]!.destroyed).toBe(true)
  })

  const after200 = (code: number) => (arrival: Arrival) => {
    arrival.write('{"seq":1,"result":{"sta')
    arrival.stream.session!.ping(() => arrival.stream.close(code))
  }
  const endWith = (text: string) => (arrival: Arrival) => {
    arrival.write(text)
    arrival.stream.end()
  }

  test.each<[string, (arrival: Arrival) => void]>([
    ['a reset', ({ stream }) => stream.close(NGHTTP2_INTERNAL_ERROR)],
    ['a cancel', ({ stream }) => stream.close(NGHTTP2_CANCEL)],
    ['a body cut by a cancel', after200(NGHTTP2_CANCEL)],
    ['REFUSED_STREAM after a 200', after200(NGHTTP2_REFUSED_STREAM)],
    ['a GOAWAY with an error', ({ stream }) => stream.session!.goaway(NGHTTP2_INTERNAL_ERROR)],
    ['a GOAWAY whose code is REFUSED_STREAM', ({ stream }) => stream.session!.goaway(NGHTTP2_REFUSED_STREAM)],
    ['a destroyed session', ({ stream }) => stream.session!.destroy()],
    ['an empty body', endWith('')],
    ['a body that is not JSON', endWith('<html>\n')],
    ['an answer that is no reply', (arrival) => arrival.answer({ result: { status: 'fine' } })],
    ['both a result and a refusal', (arrival) => arrival.answer({ ...committed('a'), refused: 'NOT_OWNER' })],
  ])('%s is unknown, is not sent again, and frees the place', async (_, misbehave) => {
    const peer = await fakePeer({
      onForward: (arrival) => (peer.seen().length > 1 ? arrival.answer() : misbehave(arrival)),
    })
    const { send } = openNode({ streams: 1, pipelineDepth: Math.min(pipelineDepth, 1) })
    expect(await outcome(send(peer.address, 'a'))).toBe('unknown')
    await expect.poll(() => outcome(send(peer.address, 'b'))).toBe('answered')
    expect(peer.seen()).toEqual(['a', 'b'])
  })

  test('a reply with unknown fields and no final line feed counts', async () => {
    const peer = await fakePeer({ onForward: endWith('{"seq":1,"refused":"EXPIRED","new":true}') })
    expect(await openNode({ pipelineDepth }).send(peer.address, 'a')).toEqual({ refused: 'EXPIRED' })
  })

  test.each([401, 403])('status %i is unsent, with a warning', async (status) => {
    const peer = await fakePeer({ onPost: (stream) => stream.respond({ ':status': status }, { endStream: true }) })
    const { send, notices } = openNode({ pipelineDepth })
    expect(await outcome(send(peer.address, 'a'))).toBe('unsent')
    expect(notices).toMatchObject([{ level: 'warn', kind: 'peer-denied', subject: peer.address }])
  })

  test('an answer after the deadline counts within the grace, and the place stays taken until then', async () => {
    const peer = await fakePeer({ onForward() {} })
    const { channel, clock, send } = openNode({
      streams: 1,
      pipelineDepth: Math.min(pipelineDepth, 1),
      answerGraceMs: 60_000,
    })
    const reply = send(peer.address, 'a', { timeoutMs: 30_000 })
    await expect.poll(peer.seen).toEqual(['a'])
    clock.skip(31_000)
    await roundTrip(peer.sessions[0]!)
    const next = channel.reserve(peer.address)
    expect(next.turn).toBeDefined()
    peer.arrivals[0]!.answer()
    expect(await reply).toEqual(committed('a'))
    await next.turn
  })
})

describe('one POST per forward', () => {
  test('status 500 is unknown, even with a reply in its body', async () => {
    const peer = await fakePeer({
      onForward(arrival) {
        arrival.stream.respond({ ':status': 500 })
        arrival.answer()
      },
    })
    const reply = openNode({ pipelineDepth: 0 }).send(peer.address, 'a')
    await expect(reply).rejects.toMatchObject({ unsent: false, message: expect.stringContaining('status 500') })
  })

  test('a forward unanswered after the grace is unknown, and its stream is reset', async () => {
    const peer = await fakePeer({ onForward() {} })
    const { clock, send } = openNode({ pipelineDepth: 0 })
    const sent = outcome(send(peer.address, 'a'))
    await expect.poll(peer.seen).toEqual(['a'])
    clock.skip(62_000)
    expect(await sent).toBe('unknown')
    await expect.poll(() => peer.posts[0]!.stream.rstCode).toBe(NGHTTP2_CANCEL)
  })

  test("on a cut connection, only the forwards that waited behind the peer's stream limit are unsent", async () => {
    const peer = await fakePeer({ maxConcurrentStreams: 2, onForward: () => peer.seen().length === 2 && peer.cut() })
    const { send } = openNode({ pipelineDepth: 0 })
    const outcomes = await Promise.all(ids(4).map((id) => outcome(send(peer.address, id))))
    expect(outcomes).toEqual(['unknown', 'unknown', 'unsent', 'unsent'])
  })
})
