import { expect, test } from 'vitest'
import { MAX_PIPELINE_DEPTH } from '../protocol.ts'
import { committed, gate, ids, listeningNode, MIB, openNode } from '../testing/nodes.ts'
import { forwardText, rawClient } from '../testing/raw-client.ts'
import { MAX_OPEN_FORWARDS } from './served-pipeline.ts'

const lines = (count: number, prefix: string) =>
  ids(count, prefix)
    .map((id, seq) => `${forwardText(seq, id)}\n`)
    .join('')

test('blank lines, CRLF, a character split over chunks and a last line without a line feed all work', async () => {
  const { address } = await listeningNode()
  const client = rawClient(address)
  const { stream, ended, replies } = await client.pipeline('application/x-ndjson; charset=utf-8')
  const bytes = Buffer.from(`\n\r\n${forwardText(1, 'a', '😀')}\r\n\n${forwardText(2, 'b')}`)
  const middle = bytes.indexOf('😀') + 2
  stream.write(bytes.subarray(0, middle))
  await client.settle()
  stream.end(bytes.subarray(middle))
  await ended
  expect(replies()).toEqual([
    { seq: 1, ...committed('a', '😀') },
    { seq: 2, ...committed('b') },
  ])
})

test.each([
  ['nonsense', undefined, 'MALFORMED', 'not valid JSON'],
  ['{"seq":2,"timeoutMs":', 2, 'MALFORMED', 'not valid JSON'],
  ['{"seq":2,"command":{}}', 2, 'MALFORMED', 'timeoutMs must be a number'],
  [forwardText(undefined, 'x'), undefined, 'MALFORMED', 'needs a seq'],
  [forwardText(2, 'x', 'x'.repeat(MIB)), 2, 'TOO_LARGE', '1000 bytes'],
  ['x'.repeat(2000), undefined, 'TOO_LARGE', '1000 bytes'],
])('bad line %# is refused with its cause, and its neighbours are answered', async (line, seq, refused, cause) => {
  const { address, received } = await listeningNode({ context: { maxForwardBytes: 1000 } })
  const { stream, ended, replies } = await rawClient(address).pipeline()
  stream.end(`${forwardText(1, 'a')}\n${line}\n${forwardText(3, 'b')}\n`)
  await ended
  expect(replies()).toEqual([
    { seq: 1, ...committed('a') },
    { seq, refused, message: expect.stringContaining(cause) },
    { seq: 3, ...committed('b') },
  ])
  expect(received).toHaveLength(2)
})

test('a line that takes too long ends the pipeline, after the answers to what was read', async () => {
  const { receive, release } = gate()
  const { address, clock, received } = await listeningNode({}, receive)
  const client = rawClient(address)
  const { stream, ended, replies } = await client.pipeline()
  stream.write(`${forwardText(1, 'slow')}\n${forwardText(2, 'unfinished')}`)
  await expect.poll(() => received.length).toBe(1)
  clock.skip(30_000)
  stream.write('\n')
  await client.settle()
  release()
  await ended
  expect([replies(), received.length]).toEqual([[{ seq: 1, ...committed('slow') }], 1])
})

test('reading waits while a connection has too many open forwards, however long that takes', async () => {
  const { receive, release } = gate()
  const { address, clock, received } = await listeningNode({}, receive)
  const client = rawClient(address)
  const pipelines = [await client.pipeline(), await client.pipeline()]
  for (const { stream } of pipelines) stream.end(lines(20_000, 'slow'))
  await expect.poll(() => received.length).toBeGreaterThanOrEqual(MAX_OPEN_FORWARDS)
  await client.settle(20)
  expect(received.length).toBeLessThan(MAX_OPEN_FORWARDS + 1000)
  clock.skip(60_000)
  release()
  await Promise.all(pipelines.map(({ ended }) => ended))
  expect(pipelines.map(({ replies }) => replies().length)).toEqual([20_000, 20_000])
})

test('the deepest pipeline that a sender can have is read in full', async () => {
  const { receive, release } = gate()
  const { address, received } = await listeningNode({ pipelineDepth: 1 }, receive)
  const { send } = openNode({ pipelineDepth: MAX_PIPELINE_DEPTH })
  const replies = Promise.all(ids(MAX_PIPELINE_DEPTH, 'slow').map((id) => send(address, id)))
  await expect.poll(() => received.length).toBe(MAX_PIPELINE_DEPTH)
  release()
  await replies
})

test('while the sender does not read, no more is read or encoded, and nothing is lost', async () => {
  let encoded = 0
  const value = { toJSON: () => `${encoded++}`.padEnd(2000) }
  const { address, received } = await listeningNode({}, ({ command }) => committed(command.requestId, value))
  const client = rawClient(address)
  const { stream, ended, replies } = await client.pipeline()
  stream.pause().end(lines(3000, 'r'))
  await client.settle(20)
  expect(received.length).toBeLessThan(1000)
  expect(encoded).toBeLessThan(received.length)
  stream.resume()
  await ended
  expect(replies().map(({ seq }) => seq)).toEqual([...Array(3000).keys()])
})

test('a congested pipeline that is reset without an error code frees its open forwards', async () => {
  const { receive, release } = gate()
  const isStuck = ({ command }) => command.requestId.startsWith('stuck')
  const { address, received } = await listeningNode({}, (forward) =>
    isStuck(forward) ? new Promise(() => {}) : receive(forward),
  )
  const client = rawClient(address)
  const congested = await client.pipeline()
  congested.stream.pause().write(lines(MAX_OPEN_FORWARDS, 'slow'))
  await expect.poll(() => received.length).toBe(MAX_OPEN_FORWARDS)
  release()
  for (const prefix of ['read', 'unread']) {
    await client.settle()
    congested.stream.write(lines(1, prefix))
  }
  await client.settle()
  congested.stream.close()
  await client.settle()

  const { stream } = await client.pipeline()
  stream.write(lines(MAX_OPEN_FORWARDS, 'stuck'))
  await expect.poll(() => received.filter(isStuck).length).toBe(MAX_OPEN_FORWARDS)
})
