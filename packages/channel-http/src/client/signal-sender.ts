import { errorText, Queue, type Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import { MAX_SIGNAL_BATCH_BYTES, SIGNAL_STREAMS } from '../protocol.ts'
import type { Connection } from './connection.ts'
import { SignalLines } from './signal-lines.ts'
import { signalList, type SignalPost } from './signal-post.ts'

export const MAX_QUEUED_SIGNALS = 16_384
export const MAX_QUEUED_SIGNAL_BYTES = 2 * 1024 * 1024
/** Each write beside a dead owner signals that owner, and must not cost a connect of its own. */
export const REDIAL_PAUSE_MS = 250
const CLOSING_FLUSH_MS = 500

export interface SignalSenderOwner {
  readonly address: string
  readonly environment: Environment
  /** Absent unless the peer is connected and not silent. */
  readonly connection: Connection | undefined
  /** False once it has left the cluster. */
  readonly isInUse: boolean
  /** Leads to `flush` or `unreachable`. */
  dial(): void
  signalsIdle(): void
}

/** The signals to one peer. They share its connection with the forwards, but neither their places nor their streams. */
export class HttpSignalSender {
  readonly #queue = new Queue<string>()
  readonly #posts = new Set<SignalPost>()
  #lines: SignalLines | undefined
  #queuedBytes = 0
  #isScheduled = false
  #hasOverflowed = false
  #isClosed = false
  #redialPause: Deadline | undefined
  #onFlushed: (() => void) | undefined

  constructor(private readonly peer: SignalSenderOwner) {}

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
      this.#warn(`one cannot be sent (${errorText(error)})`)
    }
    if (this.#isScheduled) return
    this.#isScheduled = true
    process.nextTick(() => {
      this.#isScheduled = false
      this.flush()
    })
  }

  /** Sends what the free streams can take. The rest gathers until one takes more. */
  flush(): void {
    while (this.#queue.size > 0 && (this.#lines?.isOpen ? this.#lines.isWanted : this.#posts.size < SIGNAL_STREAMS)) {
      const { connection } = this.peer
      if (connection === undefined) return this.#redialPause ? undefined : this.peer.dial()
      if (this.#lines?.isOpen) this.#lines.add(this.#takeBatch())
      else this.#post(connection)
    }
    this.#reportRest()
  }

  /** There is no way to the peer, so what waits for one is dropped. */
  unreachable(): void {
    if (this.#queue.size === 0) return
    const { deadlines, context } = this.peer.environment
    this.#redialPause ??= deadlines.add(context.clock.now() + REDIAL_PAUSE_MS, () => {
      this.#redialPause = undefined
      this.flush()
    })
    this.#dropQueue()
    this.#reportRest()
  }

  /** Waits briefly, and until `cutAt` at most, for what is queued or under way. Only while it is not flushed. */
  async finish(cutAt: number): Promise<void> {
    const { deadlines, context } = this.peer.environment
    const flushed = new Promise<void>((resolve) => (this.#onFlushed = resolve))
    this.#reportRest()
    await deadlines.within(Math.min(cutAt, context.clock.now() + CLOSING_FLUSH_MS), flushed)
  }

  /** Drops all that it has, and all that comes. */
  close(): void {
    this.#isClosed = true
    this.peer.environment.deadlines.cancel(this.#redialPause)
    this.#redialPause = undefined
    this.#dropQueue()
    for (const post of this.#posts) post.abandon()
  }

  #enqueue(json: string): void {
    const bytes = Buffer.byteLength(json)
    if (bytes + '[]'.length > MAX_SIGNAL_BATCH_BYTES) {
      return this.#warn(`one of ${bytes} bytes does not fit a batch of ${MAX_SIGNAL_BATCH_BYTES}`)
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
    this.#lines = connection.takesSignalLines
      ? new SignalLines(this.peer.environment, batch, () => this.flush())
      : undefined
    const post = connection.postSignals(this.#lines ?? signalList(batch), (status) => {
      this.#posts.delete(post)
      const isTaken = status === undefined || status === 204
      if (!isTaken && !connection.denial(status)) this.#warn(`it answers them with status ${status}`)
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

  #reportRest(): void {
    if (this.#queue.size === 0) this.#hasOverflowed = false
    if (this.#queue.size === 0 && (this.#onFlushed || !this.peer.isInUse)) this.#lines?.end()
    if (this.isFlushed) this.#onFlushed?.()
    if (this.isIdle) this.peer.signalsIdle()
  }

  #warn(cause: string): void {
    const { address, environment } = this.peer
    const message = `Signals to the node at ${address} are dropped, so waits may take longer: ${cause}`
    environment.context.notify({ level: 'warn', kind: 'signals-dropped', subject: address, message })
  }
}
