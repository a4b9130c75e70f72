import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'
import { onTestFinished } from 'vitest'

/** Passes bytes to a loopback port, until it is told to hold them. */
export async function tcpProxy(port: number) {
  const pairs: [Socket, Socket][] = []
  let holdsNew = false
  const flow = ([near, far]: [Socket, Socket]) => void near.pipe(far).pipe(near)
  const server = createServer({ noDelay: true }, (near) => {
    const pair: [Socket, Socket] = [near, connect({ port, host: '127.0.0.1', noDelay: true })]
    for (const socket of pair) socket.on('error', () => pair.forEach((end) => end.destroy()))
    pairs.push(pair)
    if (!holdsNew) flow(pair)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of pairs.flat()) socket.destroy()
  })
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    pairs,
    hold() {
      holdsNew = true
      for (const socket of pairs.flat()) socket.unpipe().pause()
    },
    passNew: () => void (holdsNew = false),
    pass: (index: number) => flow(pairs[index]!),
  }
}
