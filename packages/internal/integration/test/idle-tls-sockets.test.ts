import { once } from 'node:events'
import { connect } from 'node:net'
import { connect as connectTls } from 'node:tls'
import { httpChannel } from '@wow/channel-http'
import { systemClock, type Clock } from '@wow/cluster-core'
import { expect, onTestFinished, test } from 'vitest'
import { authority } from './testing/certificates.ts'

/** Makes 30 s pass in 3. */
const fastClock: Clock = {
  ...systemClock,
  now: () => systemClock.now() * 10,
  setTimer: (delayMs, callback) => systemClock.setTimer(delayMs / 10, callback),
}

test('on a TLS port, sockets that send no request are closed, and an idle peer stays', async () => {
  const tls = authority('ours').issue()
  const open = (clock: Clock) => {
    const channel = httpChannel({ tls, connectTimeoutMs: 600_000 })
    channel.open({ service: 'chat', clock, notify() {}, maxForwardBytes: 999, maxReplyBytes: 999 })
    onTestFinished(() => channel.close(0))
    return channel
  }
  const address = await open(fastClock).listen({ receive: () => ({ refused: 'NOT_OWNER' }) })
  const peer = open(systemClock)
  await peer.connect(address)

  const target = { host: '127.0.0.1', port: Number(address.split(':')[1]), ca: tls.ca, ALPNProtocols: ['h2'] }
  const sockets = [connect(target), connect(target), connectTls(target), connectTls(target)]
  for (const socket of sockets) socket.resume().on('error', () => {})
  const startOfHandshake = Buffer.from([0x16, 3, 1, 1, 0])
  sockets[1]!.write(startOfHandshake)
  sockets[3]!.write('PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n')
  await once(sockets[3]!, 'secureConnect')

  await expect.poll(() => sockets.map(({ destroyed }) => destroyed)).toEqual([true, true, true, true])
  expect(peer.isConnected(address)).toBe(true)
})
