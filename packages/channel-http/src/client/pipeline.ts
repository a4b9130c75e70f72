import { ChurnMap, isRecord, parseReply, type Deadline } from '@wow/cluster-core/internal'
import type { Dispatcher } from 'undici'
import type { Environment } from '../environment.ts'
import { leadingSeq, parseJson, type EncodedJson } from '../framing/json-bytes.ts'
import { LineSplitter, type LineReader } from '../framing/line-splitter.ts'
import { WriteCoalescer } from '../framing/write-coalescer.ts'
import { CLOCK_HEADER, FORWARD_PATH, LINES_TYPE } from '../protocol.ts'
import type { Backlog } from './backlog.ts'
import { isRefusedStream, notFromNode, reportDenial, type Failure } from './failures.ts'
import { ForwardSender, type StreamEvents } from './forward-sender.ts'
import type { ForwardRequest, PendingForward } from './pending-forward.ts'
import { PulledBody } from './pulled-body.ts'
import type { SingleSocketClient } from './single-socket-client.ts'
import { StaggeredReplies } from './staggered-replies.ts'

/** Pipelines are replaced regularly: proxies cut endless requests, and each new one reads the peer's clock again. */
const MAX_AGE_MS = 10_000
/** Lets the peer end a finished pipeline itself, which spares the connection a reset. */
const LINGER_MS = 100

/**
 * - `opening`: no 200 yet. Nothing is written, so a failure is certainly unsent.
 * - `open`: forwards are written while the stream takes data.
 * - `ended`: the request has ended, and replies may still come.
 */
type State = 'opening' | 'open' | 'ended' | 'finished'

/** The sender's end of one stream of lines. */
class Pipeline implements Dispatcher.DispatchHandler, ForwardRequest, LineReader {
  readonly #forwards = new ChurnMap<unknown, PendingForward>()
  readonly #body = new PulledBody(() => this.backlog.flush())
  readonly #writer = new WriteCoalescer((text) => this.#body.write(text))
  readonly #splitter: LineSplitter
  readonly #replies: StaggeredReplies
  #state: State = 'opening'
  #controller: Dispatcher.DispatchController | undefined
  #timer: Deadline | undefined
  #issuedAt = 0
  #lastSeq = 0

  constructor(
    private readonly environment: Environment,
    private readonly socket: SingleSocketClient,
    private readonly backlog: Backlog,
    private readonly events: StreamEvents,
  ) {
    this.#replies = new StaggeredReplies(environment.context.clock)
    this.#splitter = new LineSplitter(environment.context.maxReplyBytes, this)
  }

  get hasEnded(): boolean {
    return this.#state === 'ended' || this.#state === 'finished'
  }

  start(): void {
    this.socket.post(FORWARD_PATH, LINES_TYPE, this.#body, this)
  }

  offer(forward: PendingForward): boolean {
    if (this.#state !== 'open' || !this.#body.isWanted) return false
    forward.seq = ++this.#lastSeq
    forward.request = this
    this.#forwards.set(forward.seq, forward)
    this.#writer.add(forward.write(this.socket.clockOffset))
    return true
  }

  /** Ends the request. The peer answers what is open, and then ends the response. */
  end(): void {
    if (this.hasEnded) return
    this.#state = 'ended'
    this.#writer.flush()
    this.#body.end()
    this.#resetWhenEmpty()
    this.backlog.flush()
  }

  abandon(forward: PendingForward): void {
    this.#forwards.delete(forward.seq)
    this.#resetWhenEmpty()
  }

  fail(failure: Failure): void {
    const state = this.#state
    if (state === 'finished') return
    this.#state = 'finished'
    this.environment.deadlines.cancel(this.#timer)
    this.#body.end()
    if (state === 'opening') this.backlog.streamRefused()
    if (state === 'open') this.backlog.fail(failure)
    for (const forward of this.#forwards.values()) this.#take(forward.seq)?.fail(failure)
    this.events.onFinished()
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    if (this.hasEnded) return controller.abort(new Error('the pipeline is no longer needed'))
    this.#controller = controller
    const { context, settings } = this.environment
    this.#issuedAt = context.clock.now()
    this.#after(settings.connectTimeoutMs, () =>
      this.events.onOpenFailed({ reason: `the peer did not open a pipeline within ${settings.connectTimeoutMs} ms` }),
    )
  }

  onResponseStart(_: unknown, status: number, headers: Record<string, unknown>): void {
    if (status < 200 || this.#state !== 'opening') return
    this.socket.clockOffset.record(headers[CLOCK_HEADER], this.#issuedAt)
    if (status === 200) {
      this.#state = 'open'
      this.#after(MAX_AGE_MS, () => this.end())
      this.backlog.streamAccepted()
      return this.backlog.flush()
    }
    const denial = reportDenial(this.environment.context, this.socket.address, status)
    if (denial === undefined) return this.events.onOpenFailed(notFromNode(status))
    this.backlog.fail(denial)
    this.end()
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.#splitter.push(chunk)
  }

  onResponseEnd(): void {
    this.#splitter.endLine()
    if (!this.hasEnded) this.events.onReset()
    this.fail({ reason: 'the peer ended the pipeline' })
  }

  onResponseError(_: unknown, cause: Error): void {
    const failure = { reason: 'the pipeline failed', cause }
    if (this.#state === 'open' || this.#state === 'ended') this.events.onReset()
    else if (this.#state === 'opening' && !isRefusedStream(cause)) this.events.onOpenFailed(failure)
    this.fail(failure)
  }

  line(json: EncodedJson): void {
    const value = parseJson(json)
    const reply = parseReply(value)
    const seq = isRecord(value) ? value.seq : undefined
    if (reply === undefined || seq === undefined) return this.#badLine(json, 'the response is truncated or not a reply')
    // If the forward is no longer here, it has already timed out.
    const forward = this.#take(seq)
    if (forward) this.#replies.add(forward, reply, this.#forwards.size)
  }

  longLine(head: Buffer): void {
    this.#badLine(head, `the reply is longer than ${this.environment.context.maxReplyBytes} bytes`)
  }

  #badLine(json: EncodedJson, reason: string): void {
    const seq = leadingSeq(json)
    // Without a seq, the affected forward is unknown. End the pipeline: it fails once the others have replies.
    if (seq === undefined) this.end()
    else this.#take(seq)?.fail({ reason })
  }

  #take(seq: unknown): PendingForward | undefined {
    const forward = this.#forwards.get(seq)
    if (forward) this.abandon(forward)
    return forward
  }

  #resetWhenEmpty(): void {
    if (this.#state !== 'ended' || this.#forwards.size > 0) return
    this.#after(LINGER_MS, () => {
      const cause = new Error('the peer left it open')
      this.#controller?.abort(cause)
      this.onResponseError(undefined, cause)
    })
  }

  #after(delayMs: number, action: () => void): void {
    this.environment.deadlines.cancel(this.#timer)
    this.#timer = this.environment.after(delayMs, action)
  }
}

/** Sends forwards as lines, on one stream at a time. An ended pipeline is kept until its replies have arrived. */
export class PipelineSender extends ForwardSender {
  readonly capacity = this.environment.settings.pipelineDepth
  readonly #pipelines = new Set<Pipeline>()
  #current: Pipeline | undefined

  get openStreams(): number {
    return this.#pipelines.size
  }

  offer(forward: PendingForward): boolean {
    if (this.#current?.hasEnded === false) return this.#current.offer(forward)
    if (this.#pipelines.size < this.environment.settings.streams) this.#start()
    return false
  }

  override endStreams(): void {
    this.#current?.end()
  }

  fail(failure: Failure): void {
    for (const pipeline of this.#pipelines) pipeline.fail(failure)
  }

  #start(): void {
    const onFinished = (): void => {
      this.#pipelines.delete(pipeline)
      this.events.onFinished()
    }
    const pipeline = new Pipeline(this.environment, this.socket, this.backlog, { ...this.events, onFinished })
    this.#pipelines.add(pipeline)
    this.#current = pipeline
    pipeline.start()
  }
}
