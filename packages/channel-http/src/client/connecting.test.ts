import { describe, expect, test } from 'vitest'
import { fakePeer, greet } from '../testing/fake-peer.ts'
import { committed, FORMS, ids, openNode, outcome } from '../testing/nodes.ts'

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  const onePlace = { streams: 1, pipelineDepth: Math.min(pipelineDepth, 1) }

  test('callers share one HEAD, which is not repeated while the connection lasts', async () => {
    const peer = await fakePeer()
    const { channel, send } = openNode({ pipelineDepth })
    expect(channel.isConnected(peer.address)).toBe(false)
    await Promise.all(ids(5).map(() => channel.connect(peer.address)))
    expect([channel.isConnected(peer.address), peer.posts.length]).toEqual([true, 0])
    await send(peer.address, 'a')
    await channel.connect(peer.address)
    expect(peer.heads).toHaveLength(1)

    peer.cut()
    await expect.poll(() => channel.isConnected(peer.address)).toBe(false)
    await channel.connect(peer.address)
    expect(peer.heads).toHaveLength(2)
  })

  test('a peer that offers no pipeline gets a POST per forward', async () => {
    const peer = await fakePeer({ onHead: (stream) => stream.respond({ ':status': 204 }) })
    const { send } = openNode({ pipelineDepth })
    await Promise.all(ids(3).map((id) => send(peer.address, id)))
    expect(peer.posts.map(({ headers }) => headers['content-type'])).toEqual(Array(3).fill('application/json'))
  })

  test('each request names the service', async () => {
    const peer = await fakePeer()
    await openNode({ pipelineDepth }).send(peer.address, 'a')
    expect([peer.heads[0]!['wow-service'], peer.posts[0]!.headers['wow-service']]).toEqual(['bank', 'bank'])
  })

  test('a connect that is not answered in time is unsent, and leaves no socket', async () => {
    const peer = await fakePeer({ onHead() {} })
    const { channel, clock } = openNode({ pipelineDepth, connectTimeoutMs: 60_000 })
    const connecting = channel.connect(peer.address)
    await expect.poll(() => peer.heads.length).toBe(1)
    clock.skip(60_000)
    await expect(connecting).rejects.toMatchObject({ unsent: true, message: expect.stringContaining('60000 ms') })
    await expect.poll(() => peer.sockets[0]!.destroyed).toBe(true)
  })

  test('a closed port is unsent for connects, forwards and those who wait for a place', async () => {
    const peer = await fakePeer()
    peer.stop()
    const { channel, send } = openNode(onePlace)
    await expect(channel.connect(peer.address)).rejects.toThrow('ECONNREFUSED')
    expect(await Promise.all(ids(3).map((id) => outcome(send(peer.address, id))))).toEqual(Array(3).fill('unsent'))
  })

  test.each(['', 'no port', '127.0.0.1', '127.0.0.1:1/path'])('the address %j is unsent', async (address) => {
    const { channel, send } = openNode({ pipelineDepth })
    await expect(channel.connect(address)).rejects.toThrow('is not a host:port')
    expect(await outcome(send(address, 'a'))).toBe('unsent')
  })

  test('without a reading of the clock the deadline is left out', async () => {
    const peer = await fakePeer({ onHead: (stream) => greet(stream, { 'wow-clock': 'noon' }) })
    await openNode({ pipelineDepth }).send(peer.address, 'a')
    expect(peer.arrivals[0]!.forward).not.toHaveProperty('deadline')
  })

  test('places are handed out in order, and an abandoned wait or a released place leaks nothing', async () => {
    const peer = await fakePeer()
    const { channel, send } = openNode(onePlace)
    const [held, abandoned] = [channel.reserve(peer.address), channel.reserve(peer.address)]
    expect([held.turn, abandoned.turn]).toEqual([undefined, expect.any(Promise)])
    const replies = ids(5).map((id) => send(peer.address, id))
    abandoned.release()
    held.release()
    await Promise.all(replies)
    expect(peer.seen()).toEqual(ids(5))
    expect(channel.reserve(peer.address).turn).toBeUndefined()
  })

  test('when the connection is cut, what was written is unknown and those who waited get a new one', async () => {
    const peer = await fakePeer({ onForward: (arrival) => (peer.heads.length === 1 ? peer.cut() : arrival.answer()) })
    const { send } = openNode(onePlace)
    const [written, waiting] = [send(peer.address, 'a'), send(peer.address, 'b')]
    expect(await outcome(written)).toBe('unknown')
    expect([await waiting, peer.seen()]).toEqual([committed('b'), ['a', 'b']])
  })
})

test('no more POSTs are open than there are streams, also for places taken before the form was known', async () => {
  let [open, mostOpen] = [0, 0]
  const peer = await fakePeer({
    onHead: (stream) => greet(stream, { 'accept-post': 'application/json' }),
    onForward(arrival) {
      mostOpen = Math.max(mostOpen, ++open)
      if (open < 3) return
      arrival.stream.session!.ping(() => {
        for (const { answer } of peer.arrivals.slice(-open)) answer()
        open = 0
      })
    },
  })
  const { send } = openNode({ streams: 3 })
  await Promise.all(ids(12).map((id) => send(peer.address, id)))
  expect(mostOpen).toBe(3)
})
