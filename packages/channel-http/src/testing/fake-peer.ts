import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerHttp2Session, type ServerHttp2Stream } from 'node:http2'
import type { AddressInfo, Socket } from 'node:net'
import { createInterface } from 'node:readline'
import type { Forward } from '@wow/cluster-core'
import { onTestFinished } from 'vitest'
import { echo } from './nodes.ts'

export interface Arrival {
  readonly forward: Forward
  readonly stream: ServerHttp2Stream
  /** Sends these bytes where the reply belongs, after a 200 if that is still due. */
  write(text: string): void
  /** Echoes the forward, unless it is given another reply. */
  answer(reply?: object): void
}

export interface Script {
  readonly maxConcurrentStreams?: number
  /** Default: answers 204 and offers both forms. */
  readonly onHead?: (stream: ServerHttp2Stream) => void
  /** Sees each POST before it is read. Default: calls `serve`. */
  readonly onPost?: (stream: ServerHttp2Stream, serve: () => void) => void
  /** Default: answers. */
  readonly onForward?: (arrival: Arrival) => void
  /** Leaves a pipeline's response open after its request has ended. */
  readonly neverEnds?: boolean
}

export function greet(stream: ServerHttp2Stream, headers = {}): void {
  stream.respond({ ':status': 204, 'accept-post': 'application/json, application/x-ndjson', ...headers })
}

/** An HTTP/2 server that shares no code with the real one, and misbehaves as scripted. */
export async function fakePeer(script: Script = {}) {
  const { onHead = greet, onPost = (_, serve) => serve(), onForward = (arrival) => arrival.answer() } = script
  const server = createServer({ settings: { maxConcurrentStreams: script.maxConcurrentStreams ?? 100 } })
  const sockets: Socket[] = []
  const sessions: ServerHttp2Session[] = []
  const heads: IncomingHttpHeaders[] = []
  const posts: { stream: ServerHttp2Stream; headers: IncomingHttpHeaders }[] = []
  const arrivals: Arrival[] = []

  function serve(stream: ServerHttp2Stream, isPipeline: boolean): void {
    let unanswered = 0
    const write = (text: string) => {
      if (stream.closed || stream.destroyed) return
      if (!stream.headersSent) stream.respond({ ':status': 200 })
      stream.write(text)
    }
    const endWhenDone = () => {
      if (unanswered === 0 && (!isPipeline || (stream.readableEnded && !script.neverEnds))) stream.end()
    }
    if (isPipeline) stream.on('end', endWhenDone).respond({ ':status': 200 })
    const lines = createInterface({ input: stream }).on('error', () => {})
    lines.on('line', (line) => {
      const forward: Forward = JSON.parse(line)
      unanswered++
      const answer = (reply: object = echo(forward)) => {
        write(`${JSON.stringify({ seq: forward.seq, ...reply })}\n`)
        unanswered--
        endWhenDone()
      }
      arrivals.push({ forward, stream, write, answer })
      onForward(arrivals.at(-1)!)
    })
  }

  server.on('connection', (socket) => sockets.push(socket))
  server.on('session', (session) => sessions.push(session))
  server.on('stream', (stream: ServerHttp2Stream, headers) => {
    stream.on('error', () => {})
    if (headers[':method'] === 'HEAD') {
      heads.push(headers)
      return onHead(stream)
    }
    posts.push({ stream, headers })
    onPost(stream, () => serve(stream, headers['content-type'] === 'application/x-ndjson'))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const cut = () => sockets.forEach((socket) => socket.destroy())
  const stop = () => {
    server.close()
    cut()
  }
  onTestFinished(stop)
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`
  const seen = () => arrivals.map(({ forward }) => forward.command.requestId)
  return { address, sockets, sessions, heads, posts, arrivals, seen, cut, stop }
}

/** Resolves once the client has handled all that the peer sent before, and the peer all that the client had sent. */
export async function roundTrip(session: ServerHttp2Session): Promise<void> {
  for (let pings = 0; pings < 2; pings++) await new Promise((resolve) => session.ping(resolve))
}
