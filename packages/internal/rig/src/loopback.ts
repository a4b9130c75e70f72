import { once } from 'node:events'
import { createServer, type AddressInfo, type Server } from 'node:net'

export const LOOPBACK = '127.0.0.1'

/** Resolves with the port that the system chose. */
export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, LOOPBACK), 'listening')
  return (server.address() as AddressInfo).port
}

/** For a program that must be told its port. */
export async function freePort(): Promise<number> {
  const server = createServer()
  const port = await listenOnLoopback(server)
  await once(server.close(), 'close')
  return port
}
