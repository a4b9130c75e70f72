import { constants } from 'node:http2'
import { createInterface } from 'node:readline'
import { systemClock } from '@wow/cluster-core'
import { expect, test } from 'vitest'
import { fakePeer, greet, roundTrip, type Script } from '../testing/fake-peer.ts'
import { listeningNode, openNode } from '../testing/nodes.ts'
import { SIGNAL_LINES_MS, SIGNAL_POST_TIMEOUT_MS } from './signal-post.ts'

const STANDING_STILL = { context: { clock: { ...systemClock, now: () => 0 } } }

/** A connected sender, and a peer that offers to take signals as lines. */
async function streaming(script: Script = {}, options: Parameters<typeof openNode>[0] = {}) {
  const heard: unknown[] = []
  const peer = await fakePeer({
    onHead: (stream) => greet(stream, { 'wow-accept-signals': 'application/json, application/x-ndjson' }),
    onPost: (stream) =>
      createInterface({ input: stream })
        .on('error', () => {})
        .on('line', (line) => heard.push(JSON.parse(line)))
        .on('close', () => stream.closed || stream.respond({ ':status': 204 })),
    ...script,
  })
  const node = openNode(options)
  await node.channel.connect(peer.address)
  const signal = (value: object) => node.channel.signal(peer.address, value)
  async function deliver(number: number) {
    signal({ number })
    await expect.poll(() => heard.at(-1)).toEqual({ number })
  }
  return { ...node, peer, heard, signal, deliver }
}

test('signals follow each other on one request, and take another when its time is up', async () => {
  const { peer, clock, heard, deliver, notices } = await streaming()
  for (const number of [1, 2, 3]) await deliver(number)
  expect(peer.posts).toMatchObject([{ headers: { 'content-type': 'application/x-ndjson' } }])
  clock.skip(SIGNAL_LINES_MS)
  await expect.poll(() => peer.posts[0]!.stream.closed).toBe(true)
  await deliver(4)
  expect([heard.length, peer.posts.length, peer.posts[0]!.stream.rstCode, notices]).toEqual([4, 2, 0, []])
})

test('without pipelines, signals go as lists too', async () => {
  const { heard, signal } = await streaming({}, { pipelineDepth: 0 })
  signal({ number: 1 })
  await expect.poll(() => heard).toEqual([[{ number: 1 }]])
})

test('a peer that reads nothing fills the bounded queue, and its stream is reset in time', async () => {
  const { peer, clock, signal, notices } = await streaming({ onPost: (stream) => stream.pause() })
  const text = 'x'.repeat(30_000)
  for (let count = 0; count < 200 && notices.length === 0; count++) {
    signal({ text })
    await roundTrip(peer.sessions[0]!)
  }
  expect(notices).toMatchObject([{ message: expect.stringContaining('queue is full') }])
  expect(peer.posts).toHaveLength(1)
  clock.skip(SIGNAL_POST_TIMEOUT_MS)
  await expect.poll(() => peer.posts[0]!.stream.rstCode).toBe(constants.NGHTTP2_CANCEL)
  expect(peer.sockets).toHaveLength(1)
})

test('a peer that refuses each stream costs one request for each batch, and no loop', async () => {
  const { peer, signal } = await streaming({ onPost: (stream) => stream.close(constants.NGHTTP2_REFUSED_STREAM) })
  signal({ number: 1 })
  await expect.poll(() => peer.posts).toHaveLength(1)
  for (let count = 0; count < 3; count++) await roundTrip(peer.sessions[0]!)
  expect(peer.posts).toHaveLength(1)
})

test('a close delivers what is queued for an open request, and leaves no timer', async () => {
  const [sender, peer] = [openNode(), await listeningNode()]
  sender.channel.signal(peer.address, { number: 1 })
  await expect.poll(() => peer.signals).toHaveLength(1)
  sender.channel.signal(peer.address, { number: 2 })
  await sender.channel.close(600_000)
  expect([peer.signals.at(-1), sender.clock.timers]).toEqual([{ number: 2 }, 0])
})

test.for<[string, (sending: Awaited<ReturnType<typeof streaming>>) => unknown]>([
  ['a GOAWAY', ({ peer }) => peer.sessions[0]!.close()],
  ['a close', ({ channel }) => channel.close(600_000)],
  ['a peer that has left', ({ channel, peer }) => channel.forget(peer.address)],
])('%s ends the open request without a reset, and before its time is up', async ([, end]) => {
  const sending = await streaming({}, STANDING_STILL)
  await sending.deliver(1)
  await end(sending)
  await expect.poll(() => sending.peer.sessions[0]!.destroyed).toBe(true)
  expect(sending.peer.posts[0]!.stream.rstCode).toBe(0)
})

test('a request that is turned down is ended at once, so that no more signals go into it', async () => {
  const onPost: Script['onPost'] = (stream) =>
    stream
      .resume()
      .on('end', () => stream.end())
      .respond({ ':status': 403 })
  const { signal, notices } = await streaming({ onPost }, STANDING_STILL)
  signal({ number: 1 })
  await expect.poll(() => notices).toMatchObject([{ kind: 'peer-denied' }])
})
