import { once } from 'node:events'
import { connect, type SecureClientSessionOptions } from 'node:http2'
import { inspect } from 'node:util'
import { httpChannel, type HttpChannelOptions } from '@wow/channel-http'
import { connectCluster, type LeaseStore } from '@wow/cluster-core'
import { memoryStore } from '@wow/store-memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { authority } from './testing/certificates.ts'
import { join } from './testing/socket-node.ts'

const ROOM = { context: 'rooms', aggregate: 'room', id: 'lobby', type: 'post' }
const COMMITTED = { status: 'committed' } as const

async function storedTokens(leases: LeaseStore) {
  return (await leases.routes('chat')).members.map(({ metadata }) => metadata.channelToken as string)
}

/** Posts a forward by hand, and gives the status. */
async function post(url: string, { token = '', kind = undefined as unknown, tls = {} as SecureClientSessionOptions }) {
  const session = connect(url, tls)
  onTestFinished(() => session.destroy())
  const stream = session.request({
    ':method': 'POST',
    ':path': '/wow/internal/forward',
    'content-type': 'application/json',
    'wow-service': 'chat',
    ...(token && { authorization: `Bearer ${token}` }),
  })
  stream.end(JSON.stringify({ timeoutMs: 20_000, command: { ...ROOM, requestId: 'r1', kind } })).resume()
  return (await once(stream, 'response'))[0][':status']
}

async function clientOf(leases: LeaseStore, options?: HttpChannelOptions) {
  const logger = { info() {}, warn() {}, error() {} }
  const channel = httpChannel(options)
  const client = await connectCluster({ service: 'chat', contexts: ['rooms'], leases, channel, logger })
  onTestFinished(() => client.stop())
  return client
}

test('a node without a secret serves only those who have its token from the store', async () => {
  const { leases } = memoryStore()
  const execute = vi.fn<() => typeof COMMITTED>(() => COMMITTED)
  const url = `http://${(await join({ leases, execute })).cluster.address}`
  for (const request of [{}, { kind: 'inspect' }, { token: 'wrong' }]) expect(await post(url, request)).toBe(401)
  expect(execute).not.toHaveBeenCalled()
  expect(await post(url, { token: (await storedTokens(leases))[0]! })).toBe(200)
  expect(execute).toHaveBeenCalledOnce()
})

test('nodes and clients use the tokens, and show them nowhere', async () => {
  const { leases } = memoryStore()
  const nodes = [await join({ leases }), await join({ leases })]
  const clients = [await clientOf(leases), await clientOf(leases, { secret: 'not-needed' })]
  const tokens = await storedTokens(leases)
  expect(new Set(tokens).size).toBe(2)
  for (const sender of [...nodes.map(({ cluster }) => cluster), ...clients]) {
    await expect.poll(async () => (await sender.inspect()).members.filter(({ report }) => report)).toHaveLength(2)
    const shown = [await sender.inspect(), sender.status(), sender.members(), nodes.map(({ logged }) => logged)]
    for (const token of tokens) expect(inspect(shown, { depth: null })).not.toContain(token)
  }
})

test('a node with a secret stores nothing that would replace it', async () => {
  const { leases } = memoryStore()
  await join({ leases }, { secret: 's3cret' })
  expect(await storedTokens(leases)).toEqual([undefined])
  expect(await (await clientOf(leases)).route(ROOM, { retry: false })).toMatchObject({ status: 'not-executed' })
})

test('with mutual TLS, a certificate of any name serves a client of the store, and is not enough alone', async () => {
  const { leases } = memoryStore()
  const ca = authority('shared')
  const servername = 'chat.test'
  const own = { ...ca.issue({ altName: `DNS:${servername}` }), servername, requestCert: true }
  const { cluster } = await join({ leases }, { tls: own })
  const tls = { ...ca.issue({ altName: 'DNS:other.test' }), servername }
  expect(await post(`https://${cluster.address}`, { tls })).toBe(401)
  expect(await (await clientOf(leases, { tls })).route(ROOM)).toMatchObject(COMMITTED)
})
