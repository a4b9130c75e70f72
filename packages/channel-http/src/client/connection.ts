import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import { CLOCK_HEADER, FORWARD_PATH, LINES_TYPE, mediaType, SIGNAL_TYPES_HEADER, SIGNALS_PATH } from '../protocol.ts'
import type { Backlog } from './backlog.ts'
import { notFromNode, reportDenial, type Failure } from './failures.ts'
import type { ForwardSender } from './forward-sender.ts'
import type { PendingForward } from './pending-forward.ts'
import { PipelineSender } from './pipeline.ts'
import { PostSender } from './post-sender.ts'
import { SignalPost, type SignalBody } from './signal-post.ts'
import { SingleSocketClient } from './single-socket-client.ts'
import { tlsProblem } from './tls-problem.ts'

/** Node.js cuts a connection after 1,000 resets in a burst. This leaves room for those of the streams still open. */
const MAX_RESETS = 500

type State =
  /** Waiting for the response to the first request, a HEAD. No forward is written until then. */
  | { readonly name: 'connecting'; readonly timeout: Deadline }
  | { readonly name: 'ready'; readonly sender: ForwardSender }
  /** Takes no new forwards, and closes when its streams have finished. */
  | { readonly name: 'draining'; readonly sender: ForwardSender }
  | { readonly name: 'closed' }

/** Each is called at most once. */
export interface ConnectionEvents {
  onReady(capacity: number): void
  /** The connection takes no more forwards. If there is no failure, it was retired and a new one can take over. */
  onLost(failure: Failure | undefined): void
  onClosed(): void
}

/** One HTTP/2 connection to a peer, from the handshake until it closes. It never reconnects. */
export class Connection {
  readonly socket: SingleSocketClient
  takesSignalLines = false
  readonly #signalPosts = new Set<SignalPost>()
  #state: State
  #resets = 0

  constructor(
    address: string,
    private readonly environment: Environment,
    private readonly backlog: Backlog,
    private readonly events: ConnectionEvents,
  ) {
    const { settings, after } = environment
    this.socket = new SingleSocketClient(address, environment, {
      onGoAway: () => this.drain({ reason: 'the peer is closing the connection' }),
      onClosed: (cause) => this.#onBroken(cause),
    })
    const timeout = after(settings.connectTimeoutMs, () =>
      this.destroy({ reason: `the peer did not answer within ${settings.connectTimeoutMs} ms` }),
    )
    this.#state = { name: 'connecting', timeout }
  }

  handshake(): void {
    const { context } = this.environment
    let issuedAt = 0
    this.socket.head(FORWARD_PATH, {
      onRequestStart: () => (issuedAt = context.clock.now()),
      onResponseStart: (_, status, headers) => {
        if (status < 200) return
        if (status !== 204)
          return this.destroy(reportDenial(context, this.socket.address, status) ?? notFromNode(status))
        this.socket.clockOffset.record(headers[CLOCK_HEADER], issuedAt)
        this.#onHandshake(headers)
      },
      onResponseData: () => {},
      onResponseEnd: () => {},
      onResponseError: (_, cause) => {
        if (this.#state.name === 'connecting') this.#onBroken(cause)
      },
    })
  }

  offer(forward: PendingForward): boolean {
    return this.#state.name === 'ready' && this.#state.sender.offer(forward)
  }

  /** Stops taking forwards, and fails those that are not written yet. */
  drain(failure: Failure): void {
    if (this.#state.name === 'connecting') return this.destroy(failure)
    this.#stopTaking(failure)
    this.failUnwritten(failure)
  }

  /** Stops taking forwards, and lets the accepted ones finish. */
  retire(): void {
    this.#stopTaking(undefined)
  }

  failUnwritten(failure: Failure): void {
    if ('sender' in this.#state) this.#state.sender.failUnwritten(failure)
    for (const post of Array.from(this.#signalPosts)) if (!post.hasStarted) post.end()
  }

  readonly #countReset = (): void => {
    if (++this.#resets === MAX_RESETS) this.retire()
  }

  destroy(failure: Failure): void {
    const state = this.#state
    if (state.name === 'closed') return
    this.#state = { name: 'closed' }
    this.socket.destroy()
    if (state.name !== 'draining') this.events.onLost(failure)
    if (state.name === 'connecting') this.environment.deadlines.cancel(state.timeout)
    else state.sender.fail(failure)
    for (const post of this.#signalPosts) post.end()
    this.events.onClosed()
  }

  postSignals(body: SignalBody, onEnd: (status: number | undefined) => void): SignalPost {
    const post = new SignalPost(this.environment, body, this.#countReset, (status) => {
      this.#signalPosts.delete(post)
      onEnd(status)
      this.#onStreamFinished()
    })
    this.#signalPosts.add(post)
    this.socket.post(SIGNALS_PATH, body.contentType, body.content, post)
    return post
  }

  #onStreamFinished(): void {
    const state = this.#state
    if (state.name === 'ready') this.backlog.flush()
    if (state.name === 'draining' && state.sender.openStreams + this.#signalPosts.size === 0) {
      this.destroy({ reason: 'the connection is closed' })
    }
  }

  #stopTaking(failure: Failure | undefined): void {
    const state = this.#state
    if (state.name !== 'ready') return
    this.#state = { name: 'draining', sender: state.sender }
    for (const post of this.#signalPosts) post.body.end?.()
    this.events.onLost(failure)
    state.sender.endStreams()
    this.#onStreamFinished()
  }

  #onBroken(cause: unknown): void {
    const { context, certificates } = this.environment
    const { address } = this.socket
    const problem = this.#state.name === 'connecting' && tlsProblem(this.socket, certificates !== undefined, cause)
    if (!problem) return this.destroy({ reason: 'the connection failed', cause })
    const message = `The node at ${address} ${problem}`
    context.notify({ level: 'warn', kind: 'peer-handshake-failed', subject: address, message })
    this.destroy({ reason: 'the connection failed', cause: new Error(`it ${problem}`, { cause }) })
  }

  #onHandshake(headers: Record<string, unknown>): void {
    if (this.#state.name !== 'connecting') return
    this.environment.deadlines.cancel(this.#state.timeout)
    const usesLines = (header: string): boolean =>
      this.environment.settings.pipelineDepth > 0 &&
      String(headers[header]).split(',').map(mediaType).includes(LINES_TYPE)
    this.takesSignalLines = usesLines(SIGNAL_TYPES_HEADER)
    const Sender = usesLines('accept-post') ? PipelineSender : PostSender
    const sender = new Sender(this.environment, this.socket, this.backlog, {
      onFinished: () => this.#onStreamFinished(),
      onReset: this.#countReset,
      onOpenFailed: (failure) => this.drain(failure),
      onProxyResponse: () => this.retire(),
    })
    this.#state = { name: 'ready', sender }
    this.events.onReady(sender.capacity)
  }
}
