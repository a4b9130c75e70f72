import { errorText, Queue, type Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import { MAX_SIGNAL_BATCH_BYTES, SIGNAL_STREAMS } from '../protocol.ts'
import type { Connection } from './connection.ts'
import type { Connections } from './connections.ts'
import { reportDenial } from './failures.ts'
import { SignalLines, signalList, type SignalPost } from './signal-post.ts'

export const MAX_QUEUED_SIGNALS = 16_384
export const MAX_QUEUED_SIGNAL_BYTES = 2 * 1024 * 1024
/** Each degraded write signals the partition's owner. If that is dead, not every signal should cause a connect. */
export const REDIAL_PAUSE_MS = 250
const CLOSING_FLUSH_MS = 500

/** Queues and sends the signals to one peer. They share the forwards' connection, but have their own streams. */
export class SignalSender {
  readonly #queue = new Queue<string>()
  readonly #posts = new Set<SignalPost>()
  #lines: SignalLines | undefined
  #queuedBytes = 0
  #isScheduled = false
  #hasOverflowed = false
  #isClosed = false
  #redialPause: Deadline | undefined
  #onFlushed: (() => void) | undefined

  /** `dial` must lead to a call of `flush` or `onUnreachable`. */
  constructor(
    private readonly address: string,
    private readonly environment: Environment,
    private readonly connections: Pick<Connections, 'ready'>,
    private readonly isPeerInUse: () => boolean,
    private readonly dial: () => void,
    private readonly onIdle: () => void,
  ) {}

  get isIdle(): boolean {
    return this.isFlushed && this.#redialPause === undefined
  }

  get isFlushed(): boolean {
    return this.#queue.size === 0 && this.#posts.size === 0
  }

  send(signal: object): void {
    if (this.#isClosed) return
    try {
      this.#enqueue(JSON.stringify(signal))
    } catch (error) {
      this.#warn(`a signal cannot be sent (${errorText(error)})`)
    }
    if (this.#isScheduled) return
    this.#isScheduled = true
    process.nextTick(() => {
      this.#isScheduled = false
      this.flush()
    })
  }

  /** Sends what the free streams can take. The rest stays queued. */
  flush(): void {
    while (this.#queue.size > 0 && (this.#lines?.isOpen ? this.#lines.isWanted : this.#posts.size < SIGNAL_STREAMS)) {
      const connection = this.connections.ready
      if (connection === undefined) return this.#redialPause ? undefined : this.dial()
      if (this.#lines?.isOpen) this.#lines.add(this.#takeBatch())
      else this.#post(connection)
    }
    this.#afterQueueChange()
  }

  /** Drops the queued signals, and pauses dialing. */
  onUnreachable(): void {
    if (this.#queue.size === 0) return
    this.#redialPause ??= this.environment.after(REDIAL_PAUSE_MS, () => {
      this.#redialPause = undefined
      this.flush()
    })
    this.#dropQueue()
    this.#afterQueueChange()
  }

  /** Waits briefly, until `deadline` at most, for all signals to be sent. Call only while `isFlushed` is false. */
  async finish(deadline: number): Promise<void> {
    const { deadlines, context } = this.environment
    const flushed = new Promise<void>((resolve) => (this.#onFlushed = resolve))
    this.#afterQueueChange()
    await deadlines.within(Math.min(deadline, context.clock.now() + CLOSING_FLUSH_MS), flushed)
  }

  /** Drops the queued signals and all later ones. */
  close(): void {
    this.#isClosed = true
    this.environment.deadlines.cancel(this.#redialPause)
    this.#redialPause = undefined
    this.#dropQueue()
    for (const post of this.#posts) post.abandon()
  }

  #enqueue(json: string): void {
    const bytes = Buffer.byteLength(json)
    if (bytes + '[]'.length > MAX_SIGNAL_BATCH_BYTES) {
      return this.#warn(`a signal of ${bytes} bytes does not fit a batch of ${MAX_SIGNAL_BATCH_BYTES}`)
    }
    if (this.#queue.size < MAX_QUEUED_SIGNALS && this.#queuedBytes + bytes <= MAX_QUEUED_SIGNAL_BYTES) {
      this.#queue.push(json)
      this.#queuedBytes += bytes
    } else if (!this.#hasOverflowed) {
      this.#hasOverflowed = true
      this.#warn(`their queue is full, with ${this.#queue.size} signals of ${this.#queuedBytes} bytes in all`)
    }
  }

  #post(connection: Connection): void {
    const batch = this.#takeBatch()
    this.#lines = connection.takesSignalLines ? new SignalLines(this.environment, batch, () => this.flush()) : undefined
    const post = connection.postSignals(this.#lines ?? signalList(batch), (status) => {
      this.#posts.delete(post)
      const isTaken = status === undefined || status === 204
      if (!isTaken && !reportDenial(this.environment.context, this.address, status))
        this.#warn(`it answers them with status ${status}`)
      this.flush()
    })
    this.#posts.add(post)
  }

  #takeBatch(): string[] {
    const batch: string[] = []
    // The opening bracket, and then each signal with the comma or bracket that follows it.
    let batchBytes = 1
    while (this.#queue.size > 0) {
      const bytes = Buffer.byteLength(this.#queue.peek()!)
      batchBytes += bytes + 1
      if (batchBytes > MAX_SIGNAL_BATCH_BYTES) break
      batch.push(this.#queue.shift()!)
      this.#queuedBytes -= bytes
    }
    return batch
  }

  #dropQueue(): void {
    while (this.#queue.size > 0) this.#queue.shift()
    this.#queuedBytes = 0
  }

  #afterQueueChange(): void {
    if (this.#queue.size === 0) this.#hasOverflowed = false
    if (this.#queue.size === 0 && (this.#onFlushed || !this.isPeerInUse())) this.#lines?.end()
    if (this.isFlushed) this.#onFlushed?.()
    if (this.isIdle) this.onIdle()
  }

  #warn(cause: string): void {
    const { address, environment } = this
    const message = `Signals to the node at ${address} are dropped, so waits may take longer: ${cause}`
    environment.context.notify({ level: 'warn', kind: 'signals-dropped', subject: address, message })
  }
}
