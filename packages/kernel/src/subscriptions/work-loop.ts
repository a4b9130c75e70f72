import {
  backoffMs,
  detached,
  nextTurn,
  type Backoff,
  type Deadline,
  type DeadlineQueue,
} from '@wow/cluster-core/internal'

const PAUSES: Backoff = { firstMs: 10, maxMs: 2000 }

export interface Worker {
  /** Starts whatever can start now. Returns when to be called again, if nothing happens before. */
  step(now: number): number
  onError(error: unknown): void
}

/** Calls a step after each thing that happens, at most once in a turn of the event loop, and pauses after failures. */
export class WorkLoop {
  readonly #work = new Set<Promise<void>>()
  #isRunning = false
  #stepIsDue = false
  #alarm: Deadline | undefined
  #failures = 0
  #pausedUntil = -Infinity

  constructor(
    private readonly deadlines: DeadlineQueue,
    private readonly worker: Worker,
  ) {}

  start(): void {
    this.#isRunning = true
    this.wake()
  }

  wake(): void {
    if (this.#stepIsDue || !this.#isRunning) return
    this.#stepIsDue = true
    const step = nextTurn(this.deadlines.clock).then(() => {
      this.#work.delete(step)
      this.#stepIsDue = false
      if (!this.#isRunning) return
      const now = this.deadlines.clock.now()
      this.#wakeAt(now < this.#pausedUntil ? this.#pausedUntil : detached(() => this.worker.step(now)))
    })
    this.#work.add(step)
  }

  /** Its end is a reason for a step. The promise never rejects. */
  track(work: Promise<void>): Promise<void> {
    const tracked = work
      .catch((error: unknown) => {
        this.worker.onError(error)
        this.failed()
      })
      .then(() => {
        this.#work.delete(tracked)
        this.wake()
      })
    this.#work.add(tracked)
    return tracked
  }

  failed(): void {
    const { clock } = this.deadlines
    this.#pausedUntil = clock.now() + backoffMs(clock, ++this.#failures, PAUSES)
  }

  succeeded(): void {
    this.#failures = 0
  }

  /** Waits while the condition holds and some work could change that, but not past the given time. */
  async waitWhile(condition: () => boolean, until: number): Promise<void> {
    while (this.deadlines.clock.now() < until && this.#work.size > 0 && condition())
      await this.deadlines.within(until, Promise.race(this.#work))
  }

  /** Resolves when the work under way has ended. */
  async stop(): Promise<void> {
    this.#isRunning = false
    this.deadlines.cancel(this.#alarm)
    await Promise.all(this.#work)
  }

  #wakeAt(at: number): void {
    if (this.#alarm?.at === at && this.#alarm.index >= 0) return
    this.deadlines.cancel(this.#alarm)
    if (at < Infinity) this.#alarm = this.deadlines.add(at, () => this.wake())
  }
}
