import { once } from 'node:events'
import { connect } from 'node:net'
import { expect, test } from 'vitest'
import { committed, gate, listeningNode, openNode } from '../testing/nodes.ts'
import { forwardText, rawClient } from '../testing/raw-client.ts'

const SIGNALS = { ':path': '/wow/internal/signals' }
const SIGNAL_LINES = { ...SIGNALS, 'content-type': 'application/x-ndjson' }
const FORWARD = forwardText(undefined, 'a')

test('a HEAD needs no credentials, runs nothing, and gives the forms and the clock', async () => {
  const { address, received } = await listeningNode({ secret: 's', clockAheadMs: 1e9 })
  const { status, headers } = await rawClient(address).request({ ':method': 'HEAD', 'wow-service': undefined })
  expect([status, headers['accept-post'], received]).toEqual([204, 'application/json, application/x-ndjson', []])
  expect(Number(headers['wow-clock'])).toBeGreaterThan(1e9)
})

test('a POST may have a charset, a seq and fields that this version does not know', async () => {
  const { address } = await listeningNode()
  const body = JSON.stringify({ ...JSON.parse(forwardText(4, 'a', 'é')), trace: {} })
  const { text } = await rawClient(address).request({ 'content-type': 'Application/JSON; charset=utf-8' }, body)
  expect(JSON.parse(text)).toEqual({ seq: 4, ...committed('a', 'é') })
})

test.each<[number, string, object, (string | Buffer)?]>([
  [400, 'not valid JSON', {}, '{"timeoutMs":'],
  [400, 'not valid JSON', {}, ''],
  [400, 'not valid UTF-8', {}, Buffer.from(forwardText(1, 'é'), 'latin1')],
  [400, 'must be a JSON object', {}, '[]'],
  [400, 'command.context must be a string', {}, '{"timeoutMs":1,"command":{}}'],
  [401, 'Wow-Service', { 'wow-service': undefined }, FORWARD],
  [401, 'bearer token', { authorization: undefined }, FORWARD],
  [401, 'bearer token', { authorization: 'Bearer hunter' }, FORWARD],
  [401, 'bearer token', { authorization: 'Basic hunter2', 'wow-service': 'shop' }, FORWARD],
  [403, '"shop"', { 'wow-service': 'shop' }, FORWARD],
  [404, '/wow/internal/forward', { ':path': '/' }, FORWARD],
  [405, 'HEAD, POST', { ':method': 'GET' }],
  [415, 'application/json', { 'content-type': 'text/plain' }, FORWARD],
  [415, 'application/json', { 'content-type': undefined }, FORWARD],
  [204, '', SIGNALS, '[{"any":1}]'],
  [400, 'not a JSON array', SIGNALS, '{}'],
  [400, 'not valid JSON', SIGNALS, '['],
  [401, 'bearer token', { ...SIGNALS, authorization: undefined }, '[]'],
  [405, 'only POST', { ...SIGNALS, ':method': 'PUT' }, '[]'],
  [413, '1000 bytes', SIGNALS, `[${' '.repeat(1000)}]`],
  [415, 'application/json', { ...SIGNALS, 'content-type': 'text/plain' }, '[]'],
  [204, '', SIGNAL_LINES, '{"any":1}\r\n\n{"any":2}'],
  [400, 'not valid JSON', SIGNAL_LINES, '{\n{}\n'],
  [401, 'bearer token', { ...SIGNAL_LINES, authorization: undefined }, '{}\n'],
  [413, '1000 bytes', SIGNAL_LINES, `[${' '.repeat(1000)}]\n`],
])('status %i says "%s" for %j, and the connection goes on', async (status, cause, headers, body) => {
  const { address, received } = await listeningNode({ secret: 'hunter2', context: { maxForwardBytes: 1000 } })
  const client = rawClient(address)
  const authorization = 'bearer hunter2'
  const response = await client.request({ authorization, ...headers }, body)
  expect(response).toMatchObject({ status, text: expect.stringContaining(cause) })
  expect(response.headers).toHaveProperty('wow-clock')
  expect(response.text).not.toContain('hunter')
  expect(received).toEqual([])
  expect((await client.request({ authorization }, FORWARD)).status).toBe(200)
})

test('a POST is denied before its body is read, and its stream is closed', async () => {
  const { address, clock } = await listeningNode()
  const { stream, response } = rawClient(address).start({ 'wow-service': 'shop' })
  expect((await response)[':status']).toBe(403)
  clock.skip(1000)
  await expect.poll(() => stream.closed).toBe(true)
})

test('a body that takes too long gets a 408 and never runs', async () => {
  const { address, clock, received } = await listeningNode()
  const client = rawClient(address)
  const { stream, response } = client.start()
  await new Promise((resolve) => stream.write(FORWARD, resolve))
  await client.settle()
  clock.skip(30_000)
  stream.end()
  expect((await response)[':status']).toBe(408)
  await client.settle()
  expect(received).toEqual([])
})

test('a line of signals counts before its request ends, whatever came before it, but not after a 408', async () => {
  const { address, clock, signals } = await listeningNode({ context: { maxForwardBytes: 1000 } })
  const client = rawClient(address)
  const { stream, response } = client.start(SIGNAL_LINES)
  stream.write(`{\n"${'x'.repeat(1000)}"\n{"number":1}\n`)
  await expect.poll(() => signals).toEqual([{ number: 1 }])
  clock.skip(30_000)
  expect((await response)[':status']).toBe(408)
  stream.end('{"number":2}\n')
  await client.settle()
  expect(signals).toHaveLength(1)
})

test.each(['application/json', 'application/x-ndjson'])('a sender of %s that goes away harms nobody', async (type) => {
  const { receive, release } = gate()
  const { address, received } = await listeningNode({}, receive)
  const client = rawClient(address)
  const { stream, response } = client.start({ 'content-type': type })
  response.catch(() => {})
  stream.end(forwardText(1, 'slow'))
  await expect.poll(() => received.length).toBe(1)
  stream.destroy(new Error('gone'))
  await client.settle()
  release()
  expect((await client.request({}, FORWARD)).status).toBe(200)
})

test('a client that speaks HTTP/1.1 loses only its own connection', async () => {
  const { address, port } = await listeningNode()
  const socket = connect(port, '127.0.0.1').resume()
  socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n')
  await once(socket, 'close')
  expect(await openNode().send(address, 'a')).toEqual(committed('a'))
})

test('a connection past maxConnections is turned away with nothing sent, and the others go on', async () => {
  const { address, notices, received } = await listeningNode({ maxConnections: 1 })
  const [first, second] = [openNode(), openNode()]
  await first.channel.connect(address)
  await expect(second.send(address, 'refused')).rejects.toMatchObject({ unsent: true })
  await first.send(address, 'taken')
  expect(received.map(({ command }) => command.requestId)).toEqual(['taken'])
  expect(notices[0]).toMatchObject({ kind: 'accept-failed', message: expect.stringContaining('maxConnections') })
})
