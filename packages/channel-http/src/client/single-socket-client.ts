import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { Http2Session, Http2Stream } from 'node:http2'
import type { Socket } from 'node:net'
import type { Dispatcher } from 'undici'
// Not from undici's main module, since loading that replaces the dispatcher behind the app's `fetch`.
import buildConnector from 'undici/lib/core/connect.js'
import Client from 'undici/lib/dispatcher/client.js'
import type { Credentials } from '../credentials.ts'
import type { Environment } from '../environment.ts'
import { SPARE_STREAMS } from '../protocol.ts'
import { ClockOffset } from './clock-offset.ts'

type RequestBody = Buffer | Iterable<Buffer> | AsyncIterable<string>

export interface SocketEvents {
  /** The peer takes no new streams. Open ones may still get responses. */
  onGoAway(): void
  /** May be called twice. */
  onClosed(cause?: unknown): void
}

/** undici would drop an idle connection after 4 s. This is the longest that a timer can wait. */
const KEEP_ALIVE_MS = 2 ** 31 - 1
const STREAM_CREATED = 'http2.client.stream.created'

/**
 * An undici client that never reconnects. By default undici moves waiting requests to a new socket, which may lead to
 * another process with another clock. Here they stay queued, and their senders must fail them.
 */
export class SingleSocketClient {
  readonly clockOffset = new ClockOffset()
  /** How far the socket has come. With TLS it is `open` once this end has finished the handshake. */
  stage: 'dialing' | 'handshaking' | 'open' = 'dialing'
  readonly #client: Pick<Dispatcher, 'dispatch'>
  readonly #credentials: Credentials
  #socket: Socket | undefined
  #session: Http2Session | undefined

  constructor(
    readonly address: string,
    { settings, certificates, credentials }: Environment,
    events: SocketEvents,
  ) {
    this.#credentials = credentials
    const connectorOptions = { useH2c: true, preferH2: true, timeout: 0, ...certificates?.clientOptions }
    const connect = buildConnector(connectorOptions)
    const client = new Client(`${certificates ? 'https' : 'http'}://${address}`, {
      connect: (target, callback) => {
        if (this.#socket) return
        // The connector returns its socket, though its type does not say so.
        const socket = (this.#socket = connect(target, callback) as unknown as Socket)
        // Streams fail before the socket closes, and the next forward must not be given to a socket that is dead.
        socket.prependListener('error', events.onClosed).on('close', () => events.onClosed())
        socket.prependListener('connect', () => (this.stage = 'handshaking'))
        socket.prependListener(certificates ? 'secureConnect' : 'connect', () => this.#findSession(socket))
        socket.on(certificates ? 'secureConnect' : 'connect', () => (this.stage = 'open'))
      },
      // Forwards have deadlines of their own, and a slow peer must not cost them the connection.
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveTimeout: KEEP_ALIVE_MS,
      // undici's own PINGs would cut the connection, and with it the forwards that a frozen peer may still answer.
      h2Options: { maxConcurrentStreams: settings.streams + SPARE_STREAMS, pingInterval: 0 },
    })
    this.#client = client
    client.on('disconnect', () => {
      if (!this.#socket?.destroyed) events.onGoAway()
    })
  }

  /** Counts all frames, so a peer that only acknowledges a large upload is not seen as silent. */
  get bytesRead(): number {
    return this.#socket?.bytesRead ?? 0
  }

  head(path: string, handler: Dispatcher.DispatchHandler): void {
    this.#client.dispatch({ method: 'HEAD', path, headers: this.#credentials.headersFor(this.address) }, handler)
  }

  /** Forwards must be sent as an iterable: undici may resend any other kind of body without telling us. */
  post(path: string, contentType: string, body: RequestBody, handler: Dispatcher.DispatchHandler): void {
    const headers = { ...this.#credentials.headersFor(this.address), 'content-type': contentType }
    // undici takes iterables, though its type does not say so.
    this.#client.dispatch({ method: 'POST', path, headers, body } as unknown as Dispatcher.DispatchOptions, handler)
  }

  /** A PING needs no stream and is not subject to flow control. */
  ping(onAnswer: () => void): void {
    if (this.#session?.destroyed === false) this.#session.ping((error) => error || onAnswer())
  }

  destroy(): void {
    this.#socket?.destroy()
  }

  /** Finds the session for PINGs. undici hides it, but Node.js publishes each new stream, which knows its session. */
  #findSession(socket: Socket): void {
    const stop = (): void => void unsubscribe(STREAM_CREATED, onStream)
    const onStream = (message: unknown): void => {
      const { session } = (message as { stream: Http2Stream }).stream
      const ends = ['localPort', 'remotePort', 'remoteAddress'] as const
      if (!ends.every((end) => session?.socket?.[end] === socket[end])) return
      this.#session = session
      // Taking a subscriber off during a publication could make Node.js skip the next one.
      queueMicrotask(stop)
    }
    subscribe(STREAM_CREATED, onStream)
    socket.once('close', stop)
  }
}
