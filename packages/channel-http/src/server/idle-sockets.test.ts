import { once } from 'node:events'
import { connect } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { committed, listeningNode, openNode } from '../testing/nodes.ts'
import { rawClient } from '../testing/raw-client.ts'

const PREFACE = 'PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n'
const SETTINGS = '\0\0\0\x04\0\0\0\0\0'

test.each([
  ['nothing', []],
  ['only the preface', [PREFACE + SETTINGS]],
  ['a trickle', [...PREFACE]],
])('a socket that sends %s loses its place within 30 s, even if it never closes', async (_, pieces) => {
  const { address, port, clock } = await listeningNode({ maxConnections: 1 })
  const socket = connect({ port, host: '127.0.0.1', allowHalfOpen: true }).on('error', () => {})
  onTestFinished(() => void socket.destroy())
  await once(socket, 'data')
  for (let second = 0; second < 30; second++) {
    await new Promise((resolve) => socket.write(pieces[second] ?? '', resolve))
    clock.skip(1000)
  }
  const { send } = openNode()
  await expect.poll(() => send(address, 'a').catch(String)).toEqual(committed('a'))
})

test.each([
  ['HEADs without credentials', { ':method': 'HEAD' }],
  ['a wrong secret', { authorization: 'Bearer wrong' }],
  ['another service', { authorization: 'Bearer right', 'wow-service': 'shop' }],
])('requests with %s do not keep a connection open', async (_, headers) => {
  const { address, clock } = await listeningNode({ secret: 'right' })
  const client = rawClient(address)
  for (let request = 0; request < 3; request++) {
    await client.request(headers)
    clock.skip(request < 2 ? 9000 : 12_000)
  }
  await expect.poll(() => client.session.destroyed).toBe(true)
})

test('an idle peer that has sent only its HEAD keeps its connection', async () => {
  const { address, clock } = await listeningNode({ secret: 'right' })
  const { channel, send } = openNode({ secret: 'right' })
  await channel.connect(address)
  clock.skip(3_600_000)
  await rawClient(address).request({ ':method': 'HEAD' })
  expect(channel.isConnected(address)).toBe(true)
  expect(await send(address, 'a')).toEqual(committed('a'))
})
