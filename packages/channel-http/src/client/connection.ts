import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Dispatcher } from 'undici'
import type { Environment } from '../environment.ts'
import { CLOCK_HEADER, FORWARD_PATH, LINES_TYPE, mediaType, SIGNAL_TYPES_HEADER, SIGNALS_PATH } from '../protocol.ts'
import type { Backlog } from './backlog.ts'
import type { Carrier, Link } from './carrier.ts'
import { ClockOffset } from './clock-offset.ts'
import type { Failure, Flight } from './flight.ts'
import { notFromNode } from './not-from-node.ts'
import { PipelineCarrier } from './pipeline-carrier.ts'
import { PostCarrier } from './post-carrier.ts'
import { SignalPost, type SignalBody } from './signal-post.ts'
import { SingleSocketClient } from './single-socket-client.ts'
import { tlsTrouble } from './tls-trouble.ts'

/** Node.js cuts a connection after 1,000 resets in a burst. This leaves room for those of the streams still open. */
const MAX_RESETS = 500

type Body = Iterable<Buffer> | AsyncIterable<string>

type State =
  /** The HEAD is under way. No forward is written before its answer. */
  | { readonly name: 'connecting'; readonly timeout: Deadline }
  | { readonly name: 'ready'; readonly carrier: Carrier }
  /** It takes no new forward, and closes when its streams have finished. */
  | { readonly name: 'draining'; readonly carrier: Carrier }
  | { readonly name: 'closed' }

/** Hears of each change of state once. */
export interface ConnectionOwner {
  readonly peer: { readonly address: string; readonly environment: Environment; readonly backlog: Backlog }
  connectionReady(connection: Connection, places: number): void
  /** It takes no forward any more. Without a failure it was retired, and a new one can take over. */
  connectionLost(connection: Connection, failure: Failure | undefined): void
  connectionClosed(connection: Connection): void
}

/** One socket to a peer, for as long as it lasts. */
export class Connection implements Link {
  readonly clockOffset = new ClockOffset()
  readonly environment: Environment
  readonly backlog: Backlog
  readonly socket: SingleSocketClient
  takesSignalLines = false
  readonly #signalPosts = new Set<SignalPost>()
  #state: State
  #resets = 0

  constructor(private readonly owner: ConnectionOwner) {
    this.environment = owner.peer.environment
    this.backlog = owner.peer.backlog
    const { context, settings, deadlines } = this.environment
    this.socket = new SingleSocketClient(owner.peer.address, this.environment, {
      goAway: () => this.drain({ reason: 'the peer is closing the connection' }),
      closed: (cause) => this.#onBroken(cause),
    })
    const timeout = deadlines.add(context.clock.now() + settings.connectTimeoutMs, () =>
      this.cut({ reason: `the peer did not answer within ${settings.connectTimeoutMs} ms` }),
    )
    this.#state = { name: 'connecting', timeout }
  }

  greet(): void {
    const { context, credentials } = this.environment
    let issuedAt = 0
    this.socket.client.dispatch(
      { method: 'HEAD', path: FORWARD_PATH, headers: credentials.headers },
      {
        onRequestStart: () => (issuedAt = context.clock.now()),
        onResponseStart: (_, status, headers) => {
          if (status < 200) return
          if (status !== 204) return this.cut(notFromNode(status))
          this.clockOffset.record(headers[CLOCK_HEADER], issuedAt)
          this.#onGreeted(headers)
        },
        onResponseData: () => {},
        onResponseEnd: () => {},
        onResponseError: (_, cause) => {
          if (this.#state.name === 'connecting') this.#onBroken(cause)
        },
      },
    )
  }

  offer(flight: Flight): boolean {
    return this.#state.name === 'ready' && this.#state.carrier.offer(flight)
  }

  /** Takes no new forward, and fails those that it has not written. */
  drain(failure: Failure): void {
    if (this.#state.name === 'connecting') return this.cut(failure)
    this.#stopTaking(failure)
    this.withdrawUnwritten(failure)
  }

  /** Takes no new forward, and carries those that it has to their end. */
  retire(): void {
    this.#stopTaking(undefined)
  }

  withdrawUnwritten(failure: Failure): void {
    if ('carrier' in this.#state) this.#state.carrier.withdrawUnwritten(failure)
    for (const post of Array.from(this.#signalPosts)) if (!post.hasStarted) post.end()
  }

  countReset(): void {
    if (++this.#resets === MAX_RESETS) this.retire()
  }

  cut(failure: Failure): void {
    const state = this.#state
    if (state.name === 'closed') return
    this.#state = { name: 'closed' }
    this.socket.destroy()
    if (state.name !== 'draining') this.owner.connectionLost(this, failure)
    if (state.name === 'connecting') this.environment.deadlines.cancel(state.timeout)
    else state.carrier.fail(failure)
    for (const post of this.#signalPosts) post.end()
    this.owner.connectionClosed(this)
  }

  post(contentType: string, body: Body, handler: Dispatcher.DispatchHandler): void {
    this.#post({ path: FORWARD_PATH, contentType, body }, handler)
  }

  postSignals(body: SignalBody, onEnd: (status: number | undefined) => void): SignalPost {
    const post = new SignalPost(this, body, (status) => {
      this.#signalPosts.delete(post)
      onEnd(status)
      this.streamFinished()
    })
    this.#signalPosts.add(post)
    this.#post({ path: SIGNALS_PATH, contentType: body.contentType, body: body.content }, post)
    return post
  }

  denial(status: number): Failure | undefined {
    if (status !== 401 && status !== 403) return undefined
    const { address } = this.owner.peer
    const hint = status === 401 ? 'the nodes do not share a secret' : 'it belongs to another service'
    const advice = status === 401 ? 'Give all nodes and clients the same one' : 'Give each node an address of its own'
    const message = `The node at ${address} refuses forwards with status ${status}: ${hint}. ${advice}`
    this.environment.context.notify({ level: 'warn', kind: 'peer-denied', subject: address, message })
    return { reason: `the peer answered with status ${status}, so ${hint}` }
  }

  streamFinished(): void {
    const state = this.#state
    if (state.name === 'ready') this.backlog.flush()
    if (state.name === 'draining' && state.carrier.openStreams + this.#signalPosts.size === 0) {
      this.cut({ reason: 'the connection is closed' })
    }
  }

  #post(
    request: { path: string; contentType: string; body: Body | Buffer },
    handler: Dispatcher.DispatchHandler,
  ): void {
    const { path, contentType, body } = request
    const headers = { ...this.environment.credentials.headers, 'content-type': contentType }
    // undici takes iterables, though its type does not say so.
    const options = { method: 'POST', path, headers, body } as unknown as Dispatcher.DispatchOptions
    this.socket.client.dispatch(options, handler)
  }

  #stopTaking(failure: Failure | undefined): void {
    const state = this.#state
    if (state.name !== 'ready') return
    this.#state = { name: 'draining', carrier: state.carrier }
    for (const post of this.#signalPosts) post.body.end?.()
    this.owner.connectionLost(this, failure)
    state.carrier.endStreams()
    this.streamFinished()
  }

  #onBroken(cause: unknown): void {
    const { context, certificates } = this.environment
    const { address } = this.owner.peer
    const trouble =
      this.#state.name === 'connecting' &&
      tlsTrouble({ usesTls: certificates !== undefined, socket: this.socket, cause })
    if (!trouble) return this.cut({ reason: 'the connection failed', cause })
    const message = `The node at ${address} ${trouble}`
    context.notify({ level: 'warn', kind: 'peer-handshake-failed', subject: address, message })
    this.cut({ reason: 'the connection failed', cause: new Error(`it ${trouble}`, { cause }) })
  }

  #onGreeted(headers: Record<string, unknown>): void {
    if (this.#state.name !== 'connecting') return
    this.environment.deadlines.cancel(this.#state.timeout)
    const agreesOnLines = (header: string): boolean =>
      this.environment.settings.pipelineDepth > 0 &&
      String(headers[header]).split(',').map(mediaType).includes(LINES_TYPE)
    this.takesSignalLines = agreesOnLines(SIGNAL_TYPES_HEADER)
    const carrier = agreesOnLines('accept-post') ? new PipelineCarrier(this) : new PostCarrier(this)
    this.#state = { name: 'ready', carrier }
    this.owner.connectionReady(this, carrier.places)
  }
}
