import { once } from 'node:events'
import { connect, createServer, type ServerHttp2Session, type ServerHttp2Stream } from 'node:http2'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

/** Terminates HTTP/2, passes each request to `upstream`, and answers 503 if that fails before its response. */
export async function http2Proxy(upstream: string) {
  const sessions = new Set<ServerHttp2Session>()
  const server = createServer().on('stream', (near: ServerHttp2Stream, headers) => {
    const session = connect(`http://${proxy.upstream}`).on('error', () => {})
    const far = session.request(headers).on('error', () => {})
    near.on('error', () => {}).on('close', () => session.destroy())
    if (!far.writableEnded) near.pipe(far)
    far.on('response', (response) => {
      if (near.closed) return
      near.respond(response)
      if (!near.writableEnded) far.pipe(near)
    })
    far.on('close', () => {
      if (near.closed || near.headersSent) return
      near.respond({ ':status': 503 })
      near.resume().end()
    })
  })
  server.on('session', (session) => sessions.add(session))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const session of sessions) session.destroy()
  })
  const proxy = { upstream, address: `127.0.0.1:${(server.address() as AddressInfo).port}` }
  return proxy
}
