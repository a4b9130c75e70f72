import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { httpChannel } from './index.ts'
import { resolveOptions } from './options.ts'
import { openNode } from './testing/nodes.ts'

test('the defaults are loopback, a free port and pipelining', () => {
  expect(resolveOptions({})).toEqual({
    host: '127.0.0.1',
    port: 0,
    advertise: { host: '127.0.0.1' },
    secrets: [],
    streams: 84,
    pipelineDepth: 2048,
    maxConnections: 4096,
    connectTimeoutMs: 5000,
    answerGraceMs: 2000,
  })
})

test.each<[unknown, RegExp]>([
  [{ prot: 1 }, /unknown option "prot" \(the options are host, port/],
  [null, /expected object/],
  [{ port: '80' }, /options\.port/],
  [{ port: 70_000 }, /options\.port/],
  [{ streams: 0 }, /options\.streams/],
  [{ pipelineDepth: 1e6 }, /options\.pipelineDepth.*16384/],
  [{ connectTimeoutMs: Infinity }, /options\.connectTimeoutMs/],
  [{ connectTimeoutMs: 2 ** 31 }, /options\.connectTimeoutMs/],
  [{ answerGraceMs: -1 }, /options\.answerGraceMs/],
  [{ host: '' }, /options\.host/],
  [{ host: 'localhost:80' }, /options\.host: must not have a port/],
  [{ advertise: 'http://node-1' }, /options\.advertise.*no scheme/],
  [{ advertise: 'node-1:99999' }, /options\.advertise/],
  [{ advertise: '[::]:80' }, /options\.advertise.*wildcard/],
  [{ secret: '' }, /options\.secret: is empty$/],
  [{ secret: 'from a file\n' }, /options\.secret: ends with a space or a line break/],
  [{ advertise: '' }, /options\.advertise: is empty/],
  [{ secret: [] }, /options\.secret.*empty list/],
  [{ secret: 7 }, /options\.secret.*string or a list/],
  [{ host: '192.0.2.1' }, /not a loopback address, so options\.secret is required/],
  [{ host: '127.0.0.1.example' }, /options\.secret is required/],
  [{ host: '0.0.0.0', secret: 's' }, /wildcard, so options\.advertise/],
  [{ host: '0', secret: 's' }, /wildcard/],
  [{ host: '0:0::0', secret: 's' }, /wildcard/],
])('the options %j are an error that names the cause', (options, message) => {
  expect(() => httpChannel(options as never)).toThrow(message)
})

test.each(['localhost', '127.0.0.2', '::1', '[::1]', '::ffff:127.0.0.1'])('%s needs no secret', (host) => {
  expect(resolveOptions({ host }).secrets).toEqual([])
})

test('a wildcard is allowed with a secret and something to advertise', () => {
  expect(resolveOptions({ host: '::', secret: 's', advertise: 'node-1' }).advertise).toEqual({ host: 'node-1' })
})

test.each(['hunter2\n', 'hunter2 x', 'hunter2é'])('the secret %j is refused without being shown', (secret) => {
  const create = () => httpChannel({ secret: ['fine', secret] })
  expect(create).toThrow(/options\.secret.*header/)
  expect(create).not.toThrow(/hunter2/)
})

test('a logged channel does not show its secret', () => {
  expect(inspect(openNode({ secret: 'hunter2' }).channel, { depth: 9 })).not.toContain('hunter2')
})

test('a service name that cannot go in a header is a start-up error', () => {
  expect(() => openNode({ context: { service: 'my\nbank' } })).toThrow(/service name "my\\nbank" goes in a header/)
})
