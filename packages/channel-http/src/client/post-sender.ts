import { ChurnMap, parseReply } from '@wow/cluster-core/internal'
import type { Dispatcher } from 'undici'
import type { Environment } from '../environment.ts'
import { BoundedBytes } from '../framing/bounded-bytes.ts'
import { parseJson } from '../framing/json-bytes.ts'
import { CLOCK_HEADER, FORWARD_PATH, JSON_TYPE } from '../protocol.ts'
import type { Backlog } from './backlog.ts'
import { isNeverProcessed, isRefusedStream, reportDenial, type Failure } from './failures.ts'
import { ForwardSender, type StreamEvents } from './forward-sender.ts'
import type { ForwardRequest, PendingForward } from './pending-forward.ts'
import type { SingleSocketClient } from './single-socket-client.ts'

/** Node.js counts unsent bodies against the session's memory, and resets streams when that runs out. */
const SLICE_BYTES = 64 * 1024

/** One POST for each forward. */
export class PostSender extends ForwardSender {
  readonly capacity = this.environment.settings.streams
  readonly #posts = new ChurnMap<Post, Post>()

  get openStreams(): number {
    return this.#posts.size
  }

  offer(forward: PendingForward): boolean {
    if (this.#posts.size >= this.capacity) return false
    const post = new Post(forward, this.environment, this.socket, this.backlog, this.events, this.#remove)
    this.#posts.set(post, post)
    forward.request = post
    this.socket.post(FORWARD_PATH, JSON_TYPE, post.body(), post)
    return true
  }

  override failUnwritten(failure: Failure): void {
    for (const post of this.#posts.values()) if (!post.hasStarted) post.fail(failure)
  }

  fail(failure: Failure): void {
    for (const post of this.#posts.values()) post.fail(failure)
  }

  readonly #remove = (post: Post): void => {
    this.#posts.delete(post)
    this.events.onFinished()
  }
}

/** One forward's request. Past the peer's stream limit undici queues it, and writes it only after `onRequestStart`. */
class Post implements Dispatcher.DispatchHandler, ForwardRequest {
  readonly #reply: BoundedBytes
  #controller: Dispatcher.DispatchController | undefined
  #issuedAt = 0
  #status: number | undefined
  #denial: Failure | undefined
  #isUploaded = false
  #isFinished = false

  constructor(
    private readonly forward: PendingForward,
    private readonly environment: Environment,
    private readonly socket: SingleSocketClient,
    private readonly backlog: Backlog,
    private readonly events: Pick<StreamEvents, 'onReset' | 'onProxyResponse'>,
    private readonly onFinished: (post: Post) => void,
  ) {
    this.#reply = new BoundedBytes(environment.context.maxReplyBytes)
  }

  get hasStarted(): boolean {
    return this.#controller !== undefined
  }

  /** Stops early if the response has already arrived. */
  *body(): Iterable<Buffer> {
    if (this.#status !== undefined) return
    const bytes = Buffer.from(this.forward.write(this.socket.clockOffset))
    for (let start = 0; start < bytes.length && this.#status === undefined; start += SLICE_BYTES) {
      this.#isUploaded = start + SLICE_BYTES >= bytes.length
      yield bytes.subarray(start, start + SLICE_BYTES)
    }
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    this.#issuedAt = this.environment.context.clock.now()
    if (!this.forward.checkDeadline()) this.abandon()
  }

  onResponseStart(_: unknown, status: number, headers: Record<string, unknown>): void {
    if (status < 200) return
    this.#status = status
    this.socket.clockOffset.record(headers[CLOCK_HEADER], this.#issuedAt)
    this.backlog.streamAccepted()
    this.#denial = reportDenial(this.environment.context, this.socket.address, status)
    // A truncated body is invalid JSON, so it cannot have run. A complete one may have, even if a proxy says 503.
    if (this.#denial || !this.#isUploaded) this.forward.markUnwritten()
    const isFromProxy = status !== 200 && headers[CLOCK_HEADER] === undefined
    if (isFromProxy && !this.#denial) this.events.onProxyResponse()
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#reply.add(chunk)
    if (this.#reply.isTooLong) controller.abort(new Error(`the reply is longer than ${this.#reply.maxBytes} bytes`))
  }

  onResponseEnd(): void {
    if (this.#status !== 200) {
      this.events.onReset()
      return this.fail({ reason: `the peer answered with status ${this.#status}` })
    }
    const reply = parseReply(parseJson(this.#reply.take()))
    if (reply === undefined) return this.fail({ reason: 'the response is empty, truncated or not a reply' })
    this.forward.resolve(reply)
    this.#finish()
  }

  onResponseError(_: unknown, cause: Error): void {
    if (this.#isFinished) return
    if (this.#status === undefined && isRefusedStream(cause)) {
      this.forward.markUnwritten()
      this.forward.request = undefined
      this.backlog.streamRefused(this.forward)
      return this.#finish()
    }
    if (this.#status === undefined && isNeverProcessed(cause)) this.forward.markUnwritten()
    this.events.onReset()
    this.fail({ reason: 'the request failed', cause })
  }

  /** Keeps the request from being sent if its stream is not open yet, and otherwise resets the stream. */
  abandon(): void {
    this.#controller?.abort(new Error('the forward has run out of time'))
  }

  fail(failure: Failure): void {
    this.forward.fail(this.#denial ?? failure)
    this.#finish()
  }

  #finish(): void {
    if (this.#isFinished) return
    this.#isFinished = true
    this.onFinished(this)
  }
}
