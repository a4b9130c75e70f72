import { ChurnMap, isRecord, parseReply, type Deadline } from '@wow/cluster-core/internal'
import type { Dispatcher } from 'undici'
import { leadingSeq, parseJson, type EncodedJson } from '../framing/json-bytes.ts'
import { LineSplitter, type LineReader } from '../framing/line-splitter.ts'
import { WriteCoalescer } from '../framing/write-coalescer.ts'
import { CLOCK_HEADER, LINES_TYPE } from '../protocol.ts'
import type { Link } from './carrier.ts'
import type { Failure, Flight, FlightHolder } from './flight.ts'
import { notFromNode } from './not-from-node.ts'
import { PulledBody } from './pulled-body.ts'
import { StaggeredAnswers } from './staggered-answers.ts'
import { isRefusedStream } from './stream-errors.ts'

/** Proxies cut requests that never end, and each new one brings a fresh reading of the peer's clock. */
const MAX_AGE_MS = 10_000
/** Lets the peer end a finished pipeline itself, which spares the connection a reset. */
const LINGER_MS = 100

/**
 * - `opening`: no 200 yet. Nothing is written, so a failure leaves no doubt.
 * - `open`: forwards are written while the stream takes data.
 * - `ended`: the request has ended, and replies may still come.
 */
type State = 'opening' | 'open' | 'ended' | 'finished'

/** The sender's end of one stream of lines. */
export class Pipeline implements Dispatcher.DispatchHandler, FlightHolder, LineReader {
  readonly #flights = new ChurnMap<unknown, Flight>()
  readonly #body = new PulledBody(() => this.link.backlog.flush())
  readonly #writer = new WriteCoalescer((text) => this.#body.write(text))
  readonly #splitter: LineSplitter
  readonly #answers: StaggeredAnswers
  #state: State = 'opening'
  #controller: Dispatcher.DispatchController | undefined
  #timer: Deadline | undefined
  #issuedAt = 0
  #lastSeq = 0

  constructor(
    private readonly link: Link,
    private readonly onFinished: () => void,
  ) {
    this.#answers = new StaggeredAnswers(link.environment.context.clock)
    this.#splitter = new LineSplitter(link.environment.context.maxReplyBytes, this)
  }

  get hasEnded(): boolean {
    return this.#state === 'ended' || this.#state === 'finished'
  }

  start(): void {
    this.link.post(LINES_TYPE, this.#body, this)
  }

  offer(flight: Flight): boolean {
    if (this.#state !== 'open' || !this.#body.isWanted) return false
    flight.seq = ++this.#lastSeq
    flight.holder = this
    this.#flights.set(flight.seq, flight)
    this.#writer.add(flight.write(this.link.clockOffset))
    return true
  }

  /** Ends the request. The peer answers what is open, and then ends the response. */
  end(): void {
    if (this.hasEnded) return
    this.#state = 'ended'
    this.#writer.flush()
    this.#body.end()
    this.#resetWhenEmpty()
    this.link.backlog.flush()
  }

  abandon(flight: Flight): void {
    this.#flights.delete(flight.seq)
    this.#resetWhenEmpty()
  }

  fail(failure: Failure): void {
    const state = this.#state
    if (state === 'finished') return
    this.#state = 'finished'
    this.link.environment.deadlines.cancel(this.#timer)
    this.#body.end()
    if (state === 'opening') this.link.backlog.streamRefused()
    if (state === 'open') this.link.backlog.fail(failure)
    for (const flight of this.#flights.values()) this.#take(flight.seq)?.fail(failure)
    this.onFinished()
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    if (this.hasEnded) return controller.abort(new Error('the pipeline is no longer needed'))
    this.#controller = controller
    const { context, settings } = this.link.environment
    this.#issuedAt = context.clock.now()
    this.#after(settings.connectTimeoutMs, () =>
      this.link.drain({ reason: `the peer did not open a pipeline within ${settings.connectTimeoutMs} ms` }),
    )
  }

  onResponseStart(_: unknown, status: number, headers: Record<string, unknown>): void {
    if (status < 200 || this.#state !== 'opening') return
    this.link.clockOffset.record(headers[CLOCK_HEADER], this.#issuedAt)
    if (status === 200) {
      this.#state = 'open'
      this.#after(MAX_AGE_MS, () => this.end())
      this.link.backlog.streamAccepted()
      return this.link.backlog.flush()
    }
    const denial = this.link.denial(status)
    if (denial === undefined) return this.link.drain(notFromNode(status))
    this.link.backlog.fail(denial)
    this.end()
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.#splitter.push(chunk)
  }

  onResponseEnd(): void {
    this.#splitter.endLine()
    if (!this.hasEnded) this.link.countReset()
    this.fail({ reason: 'the peer ended the pipeline' })
  }

  onResponseError(_: unknown, cause: Error): void {
    const failure = { reason: 'the pipeline failed', cause }
    if (this.#state === 'open' || this.#state === 'ended') this.link.countReset()
    else if (this.#state === 'opening' && !isRefusedStream(cause)) this.link.drain(failure)
    this.fail(failure)
  }

  line(json: EncodedJson): void {
    const value = parseJson(json)
    const reply = parseReply(value)
    const seq = isRecord(value) ? value.seq : undefined
    if (reply === undefined || seq === undefined) return this.#badLine(json, 'the answer is cut or not a reply')
    // A reply that finds no flight has come after its grace.
    const flight = this.#take(seq)
    if (flight) this.#answers.add(flight, reply, this.#flights.size)
  }

  longLine(head: Buffer): void {
    this.#badLine(head, `the reply is longer than ${this.link.environment.context.maxReplyBytes} bytes`)
  }

  #badLine(json: EncodedJson, reason: string): void {
    const seq = leadingSeq(json)
    // Whose reply it was shows only when the peer has answered the others and ends the response.
    if (seq === undefined) this.end()
    else this.#take(seq)?.fail({ reason })
  }

  #take(seq: unknown): Flight | undefined {
    const flight = this.#flights.get(seq)
    if (flight) this.abandon(flight)
    return flight
  }

  #resetWhenEmpty(): void {
    if (this.#state !== 'ended' || this.#flights.size > 0) return
    this.#after(LINGER_MS, () => {
      const cause = new Error('the peer left it open')
      this.#controller?.abort(cause)
      this.onResponseError(undefined, cause)
    })
  }

  #after(delayMs: number, action: () => void): void {
    const { deadlines, context } = this.link.environment
    deadlines.cancel(this.#timer)
    this.#timer = deadlines.add(context.clock.now() + delayMs, action)
  }
}
