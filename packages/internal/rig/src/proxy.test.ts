import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { startProxy } from './index.ts'
import { listenOnLoopback, LOOPBACK } from './loopback.ts'

async function echoBehindProxy() {
  const server = createServer({ allowHalfOpen: true }, (socket) => socket.on('error', () => {}).pipe(socket))
  const proxy = await startProxy(await listenOnLoopback(server))
  onTestFinished(async () => void (await proxy.stop(), server.close()))
  const dial = () => connect(proxy.port, LOOPBACK)
  const echo = async (text: string) => String(await buffer(dial().end(text)))
  async function established() {
    const socket = dial()
    socket.write('x')
    await once(socket, 'readable')
    socket.read()
    return socket
  }
  return { proxy, dial, echo, established }
}

test('a black hole holds an open connection back, and delivers it whole when healed', async () => {
  const { proxy, echo, established } = await echoBehindProxy()
  const socket = await established()
  proxy.blackHoleExisting()
  const sent = randomBytes(5_000_000)
  socket.end(sent)
  expect(await echo('new')).toBe('new')
  expect(socket.bytesRead).toBe(1)
  proxy.heal()
  expect((await buffer(socket)).equals(sent)).toBe(true)
})

test.for(['blackHole', 'delay'] as const)('after %s a new connection is overtaken by a healthy one', async (fault) => {
  const [faulty, healthy] = [await echoBehindProxy(), await echoBehindProxy()]
  faulty.proxy[fault](500)
  const held = faulty.echo('late')
  expect(await Promise.race([held, healthy.echo('early')])).toBe('early')
  faulty.proxy.heal()
  expect(await held).toBe('late')
})

test('a refusing proxy resets open and new connections until it is healed', async () => {
  const { proxy, dial, echo, established } = await echoBehindProxy()
  const socket = await established()
  proxy.refuse()
  await expect(buffer(socket)).rejects.toThrow('ECONNRESET')
  await expect(buffer(dial())).rejects.toThrow('ECONNRESET')
  proxy.heal()
  expect(await echo('again')).toBe('again')
})
