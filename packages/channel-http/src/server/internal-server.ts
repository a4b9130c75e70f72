import { once } from 'node:events'
import {
  createSecureServer,
  createServer,
  type Http2SecureServer,
  type Http2Server,
  type ServerHttp2Session,
} from 'node:http2'
import type { AddressInfo, Socket } from 'node:net'
import type { ChannelReceiver } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import { formatAddress } from '../address.ts'
import type { Environment } from '../environment.ts'
import { MAX_STREAMS, SPARE_STREAMS } from '../protocol.ts'
import { AuthenticationTimeout } from './authentication-timeout.ts'
import { BodyBudget, BudgetShare } from './body-budget.ts'
import { Exchange } from './exchange.ts'
import { route } from './routes.ts'
import { OpenForwards } from './served-pipeline.ts'

/**
 * Node.js stops reading a connection while a write to it is pending. With windows larger than the sockets' buffers,
 * two ends that both write could wait for each other for ever.
 */
const WINDOW_BYTES = 256 * 1024
/** Past this Node.js resets new streams. Its default of 10 MB is less than one large reply. Our limits apply first. */
const SESSION_MEMORY_MB = 4096
/**
 * Twice what any sender uses. Node.js counts a finished stream for a moment longer than the sender does, and at the
 * limit it resets new ones with ENHANCE_YOUR_CALM, which would make their outcome unknown.
 */
const STREAM_LIMIT = 2 * (MAX_STREAMS + SPARE_STREAMS)
/** TCP keep-alive closes the connections of machines that have vanished. */
const KEEP_ALIVE_MS = 60_000

/** The listening end of a channel. */
export class InternalServer {
  /** Resolves, once it listens, with the `host:port` to advertise. */
  readonly address: Promise<string>
  readonly #server: Http2Server | Http2SecureServer
  readonly #sessions = new Set<ServerHttp2Session>()
  readonly #sockets = new Set<Socket>()
  readonly #authenticationTimeout: AuthenticationTimeout
  readonly #bodyBudget: BodyBudget
  #isClosing = false

  constructor(
    private readonly environment: Environment,
    private readonly receiver: ChannelReceiver,
  ) {
    const { certificates, settings, context } = environment
    this.#authenticationTimeout = new AuthenticationTimeout(environment)
    this.#bodyBudget = new BodyBudget(context.maxInFlightBytes ?? context.maxForwardBytes)
    const options = {
      maxSessionMemory: SESSION_MEMORY_MB,
      settings: { maxConcurrentStreams: STREAM_LIMIT, initialWindowSize: WINDOW_BYTES },
    }
    this.#server = certificates
      ? createSecureServer({ ...options, ...certificates.serverOptions, handshakeTimeout: settings.connectTimeoutMs })
      : createServer(options)
    this.#server.maxConnections = settings.maxConnections
    this.#server.on('drop', () => {
      const message = `The internal port refuses new connections, since ${settings.maxConnections} are open. Share one client in each process, or raise maxConnections.`
      context.notify({ level: 'warn', kind: 'accept-failed', message })
    })
    // Prepended, because without TLS Node.js emits the session from its own listener, and we need the socket first.
    this.#server.prependListener('connection', (socket: Socket) => this.#onSocket(socket))
    this.#server.on('session', (session: ServerHttp2Session) => this.#onSession(session))
    this.address = this.#listen()
  }

  /** Affects only new connections. */
  reloadCertificates(): void {
    const server = this.#server as Http2SecureServer
    server.setSecureContext(this.environment.certificates!.serverOptions)
  }

  /**
   * Sends each peer a GOAWAY, which tells it which requests were accepted and makes it end its pipeline. Lines already
   * on their way are still read and answered. Connections still open at `deadline` are destroyed.
   */
  async close(deadline: number): Promise<void> {
    await Promise.allSettled([this.address])
    if (!this.#server.listening) return
    const closed = new Promise((resolve) => this.#server.close(resolve))
    this.#isClosing = true
    for (const session of this.#sessions) session.close()
    this.#destroyStuckHandshakes()
    await this.environment.deadlines.within(deadline, closed)
    for (const socket of this.#sockets) socket.destroy()
    await closed
  }

  async #listen(): Promise<string> {
    const { settings, context } = this.environment
    const { host, port, advertise } = settings
    try {
      await once(this.#server.listen(port, host), 'listening')
    } catch (cause) {
      throw new Error(`httpChannel cannot listen on ${formatAddress(host, port)}: ${errorText(cause)}`, { cause })
    }
    this.#server.on('error', (error) => {
      const message = `The internal port could not accept a connection: ${errorText(error)}`
      context.notify({ level: 'error', kind: 'accept-failed', message, error })
    })
    return formatAddress(advertise.host, advertise.port ?? (this.#server.address() as AddressInfo).port)
  }

  /** A socket that is stuck in its TLS handshake has no session to close, and must not hold up a stop. */
  #destroyStuckHandshakes(): void {
    if (this.#isClosing && this.#sessions.size === 0) for (const socket of this.#sockets) socket.destroy()
  }

  #onSocket(socket: Socket): void {
    socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS)
    this.#authenticationTimeout.watchSocket(socket)
    this.#sockets.add(socket)
    socket.on('close', () => this.#sockets.delete(socket))
  }

  #onSession(session: ServerHttp2Session): void {
    const openForwards = new OpenForwards()
    const budgetShare = new BudgetShare(this.#bodyBudget)
    this.#authenticationTimeout.watchSession(session)
    this.#sessions.add(session)
    session.setLocalWindowSize(WINDOW_BYTES)
    session.on('close', () => {
      budgetShare.close()
      this.#sessions.delete(session)
      this.#destroyStuckHandshakes()
    })
    session.on('stream', (stream, headers) => {
      route(new Exchange(stream, headers, this.environment, budgetShare), this.receiver, openForwards)
    })
    if (this.#isClosing) session.close()
  }
}
