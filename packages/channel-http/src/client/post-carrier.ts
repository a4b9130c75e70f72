import { ChurnMap, parseReply } from '@wow/cluster-core/internal'
import type { Dispatcher } from 'undici'
import { BoundedBytes } from '../framing/bounded-bytes.ts'
import { parseJson } from '../framing/json-bytes.ts'
import { CLOCK_HEADER, JSON_TYPE } from '../protocol.ts'
import type { Carrier, Link } from './carrier.ts'
import type { Failure, Flight, FlightHolder } from './flight.ts'
import { isRefusedStream, isTurnedAway } from './stream-errors.ts'

/** Node.js counts unsent bodies against the session's memory, and resets streams when that runs out. */
const SLICE_BYTES = 64 * 1024

/** One POST for each forward. */
export class PostCarrier implements Carrier {
  readonly places: number
  readonly #posts = new ChurnMap<Post, Post>()

  constructor(private readonly link: Link) {
    this.places = link.environment.settings.streams
  }

  get openStreams(): number {
    return this.#posts.size
  }

  offer(flight: Flight): boolean {
    if (this.#posts.size >= this.places) return false
    const post = new Post(flight, this.link, this.#posts)
    this.#posts.set(post, post)
    flight.holder = post
    this.link.post(JSON_TYPE, post.body(), post)
    return true
  }

  /** Each ends with its one forward. */
  endStreams(): void {}

  withdrawUnwritten(failure: Failure): void {
    for (const post of this.#posts.values()) if (!post.hasStarted) post.fail(failure)
  }

  fail(failure: Failure): void {
    for (const post of this.#posts.values()) post.fail(failure)
  }
}

/** undici queues a request past the peer's stream limit. It is written, if ever, right after `onRequestStart`. */
class Post implements Dispatcher.DispatchHandler, FlightHolder {
  readonly #reply: BoundedBytes
  #controller: Dispatcher.DispatchController | undefined
  #issuedAt = 0
  #status: number | undefined
  #denial: Failure | undefined
  #isUploaded = false

  constructor(
    private readonly flight: Flight,
    private readonly link: Link,
    private readonly open: ChurnMap<Post, Post>,
  ) {
    this.#reply = new BoundedBytes(link.environment.context.maxReplyBytes)
  }

  get hasStarted(): boolean {
    return this.#controller !== undefined
  }

  /** Stops at a response, which needs no more of the body. */
  *body(): Iterable<Buffer> {
    if (this.#status !== undefined) return
    const bytes = Buffer.from(this.flight.write(this.link.clockOffset))
    for (let start = 0; start < bytes.length && this.#status === undefined; start += SLICE_BYTES) {
      this.#isUploaded = start + SLICE_BYTES >= bytes.length
      yield bytes.subarray(start, start + SLICE_BYTES)
    }
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    this.#issuedAt = this.link.environment.context.clock.now()
    if (!this.flight.checkDeadline()) this.abandon()
  }

  onResponseStart(_: unknown, status: number, headers: Record<string, unknown>): void {
    if (status < 200) return
    this.#status = status
    this.link.clockOffset.record(headers[CLOCK_HEADER], this.#issuedAt)
    this.link.backlog.streamAccepted()
    this.#denial = this.link.denial(status)
    // A body without its end is not JSON, so it cannot run. A whole one may have run, even if a proxy says 503.
    if (this.#denial || !this.#isUploaded) this.flight.unwrite()
    const isFromProxy = status !== 200 && headers[CLOCK_HEADER] === undefined
    if (isFromProxy && !this.#denial) this.link.retire()
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#reply.add(chunk)
    if (this.#reply.isTooLong) controller.abort(new Error(`the reply is longer than ${this.#reply.maxBytes} bytes`))
  }

  onResponseEnd(): void {
    if (this.#status !== 200) {
      this.link.countReset()
      return this.fail({ reason: `the peer answered with status ${this.#status}` })
    }
    const reply = parseReply(parseJson(this.#reply.take()))
    if (reply === undefined) return this.fail({ reason: 'the answer is empty, cut or not a reply' })
    this.flight.answer(reply)
    this.#finish()
  }

  onResponseError(_: unknown, cause: Error): void {
    if (!this.open.get(this)) return
    if (this.#status === undefined && isRefusedStream(cause)) {
      this.flight.unwrite()
      this.flight.holder = undefined
      this.link.backlog.streamRefused(this.flight)
      return this.#finish()
    }
    if (this.#status === undefined && isTurnedAway(cause)) this.flight.unwrite()
    this.link.countReset()
    this.fail({ reason: 'the request failed', cause })
  }

  /** Before the stream is open this keeps the request off the wire. After that it resets the stream. */
  abandon(): void {
    this.#controller?.abort(new Error('the forward has run out of time'))
  }

  fail(failure: Failure): void {
    this.flight.fail(this.#denial ?? failure)
    this.#finish()
  }

  #finish(): void {
    if (!this.open.get(this)) return
    this.open.delete(this)
    this.link.streamFinished()
  }
}
