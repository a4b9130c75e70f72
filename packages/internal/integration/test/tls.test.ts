import { once } from 'node:events'
import { connect } from 'node:net'
import { httpChannel, type ChannelTlsOptions } from '@wow/channel-http'
import { memoryStore } from '@wow/store-memory'
import { expect, test } from 'vitest'
import { authority } from './testing/certificates.ts'
import { join } from './testing/socket-node.ts'

type Tls = ChannelTlsOptions | undefined
type Authority = ReturnType<typeof authority>

async function pair(senderTls: Tls, ownerTls: Tls) {
  const { leases } = memoryStore()
  const owner = await join({ leases }, { tls: ownerTls })
  const sender = await join({ leases }, { tls: senderTls })
  const isShared = () => [owner, sender].every(({ cluster }) => cluster.status().held.rooms!.length === 128)
  await expect.poll(() => isShared() && sender.cluster.status().settled, { timeout: 15_000 }).toBe(true)
  const results = await Promise.all(Array.from({ length: 20 }, (_, index) => sender.post(`room-${index}`)))
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['committed']))
  return sender
}

test.each<[string, (ca: Authority) => Tls]>([
  ['TLS', (ca) => ca.issue()],
  ['mutual TLS', (ca) => ({ ...ca.issue(), requestCert: true })],
  ['a server name', (ca) => ({ ...ca.issue({ altName: 'DNS:chat.test' }), servername: 'chat.test' })],
])('nodes forward to each other with %s', async (_, tlsOf) => {
  const ca = authority('ours')
  const { cluster, logged } = await pair(tlsOf(ca), tlsOf(ca))
  expect(cluster.status().counters.forwarded).toBeGreaterThan(0)
  expect([cluster.status().problems, logged]).toEqual([[], []])
})

test.each<[string, (ca: Authority) => [Tls, Tls], RegExp]>([
  ['a peer without TLS', (ca) => [ca.issue(), undefined], /does not speak TLS/],
  ['a peer with TLS', (ca) => [undefined, ca.issue()], /expects TLS/],
  ['an untrusted certificate', (ca) => [ca.issue(), authority('other').issue()], /does not trust.*tls\.ca/],
  ['a private CA that is not named', (ca) => [{ ...ca.issue(), ca: undefined }, ca.issue()], /does not trust/],
  ['an expired certificate', (ca) => [ca.issue(), ca.issue({ expired: true })], /has expired/],
  ['a wrong name', (ca) => [ca.issue(), ca.issue({ altName: 'DNS:else.test' })], /another name.*servername/],
  [
    'a refused client certificate',
    (ca) => [
      { ...authority('other').issue(), ca: ca.ca },
      { ...ca.issue(), requestCert: true },
    ],
    /refuses this node's certificate/,
  ],
])('%s gives one message in the status and the log, and nothing is sent', async (_, tlsOf, message) => {
  const { cluster, logged } = await pair(...tlsOf(authority('ours')))
  expect(cluster.status().counters.forwarded).toBe(0)
  expect(cluster.status().problems).toEqual([expect.stringMatching(message)])
  expect(logged).toEqual(cluster.status().problems)
  expect(logged.join()).not.toMatch(/BEGIN|\n/)
})

test('unusable TLS options are a start-up error that names the cause', () => {
  const ca = authority('ours')
  const files = ca.issue()
  const cases: [object, RegExp][] = [
    [{ key: ca.issue().key }, /tls\.key does not match the certificate/],
    [{ key: '/etc/tls/key.pem' }, /tls\.key cannot be read.*not a path/],
    [{ cert: undefined }, /given together/],
    [{ ca: undefined, requestCert: true }, /requestCert needs tls\.ca/],
    [{ ca: '', requestCert: true }, /tls\.ca cannot be read/],
    [{ ca: [], requestCert: true }, /options\.tls\.ca/],
    [{ rejectUnauthorized: false }, /cannot be turned off/],
    [{ servername: '127.0.0.1' }, /not an IP address/],
  ]
  for (const [change, message] of cases) expect(() => httpChannel({ tls: { ...files, ...change } })).toThrow(message)
})

test('beyond loopback, mutual TLS stands in for a secret and plain TLS does not', () => {
  const tls = authority('ours').issue()
  expect(() => httpChannel({ host: '192.0.2.1', tls })).toThrow(/secret is required, or mutual TLS/)
  expect(() => httpChannel({ host: '192.0.2.1', tls: { ...tls, requestCert: true } })).not.toThrow()
})

test('a new key that does not match is refused and reported, and the old one stays in use', async () => {
  const ca = authority('ours')
  const tls = { ...ca.issue(), requestCert: true }
  const { channel, cluster, logged } = await pair(tls, tls)
  expect(() => channel.updateTls({ key: ca.issue().key })).toThrow('does not match')
  expect(cluster.status().problems).toEqual([expect.stringContaining('does not match')])
  expect(logged).toEqual(cluster.status().problems)
  channel.updateTls({})
  await channel.connect(cluster.address)
})

test('a client that never finishes its handshake does not hold up a stop', async () => {
  const options = { tls: authority('ours').issue(), connectTimeoutMs: 600_000 }
  const { cluster, channel } = await join({ leases: memoryStore().leases, drainTimeoutMs: 600_000 }, options)
  const socket = connect(Number(cluster.address.split(':')[1]), '127.0.0.1').resume()
  const closed = once(socket, 'close')
  await channel.connect(cluster.address)
  await cluster.stop()
  expect(await closed).toEqual([false])
})
