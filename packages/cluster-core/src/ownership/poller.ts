import type { Deadline, DeadlineQueue } from '../time/deadline-queue.ts'

export interface PollPace {
  /** The pause before the next poll, unless one is requested. */
  readonly pauseMs: number
  /** The shortest pause, even if a poll is requested. */
  readonly minPauseMs: number
}

/** Runs one poll at a time, at the pace that the last one set. Requests for an early poll share it. */
export class Poller {
  #next: Deadline | undefined
  #requested: PromiseWithResolvers<void> | undefined
  #running: Promise<void> | undefined
  #notBefore = -Infinity
  #stopped = false

  constructor(
    private readonly deadlines: DeadlineQueue,
    private readonly poll: () => Promise<PollPace>,
  ) {}

  /** Resolves after a poll that started after this call. */
  request(): Promise<void> {
    if (this.#stopped) return Promise.resolve()
    if (this.#requested === undefined) {
      this.#requested = Promise.withResolvers()
      if (this.#running === undefined) this.#schedule(this.#notBefore)
    }
    return this.#requested.promise
  }

  async stop(): Promise<void> {
    this.#stopped = true
    this.deadlines.cancel(this.#next)
    this.#requested?.resolve()
    await this.#running
  }

  #schedule(at: number): void {
    this.deadlines.cancel(this.#next)
    this.#next = this.deadlines.add(at, () => void (this.#running = this.#run()))
  }

  async #run(): Promise<void> {
    const requested = this.#requested
    this.#requested = undefined
    const { pauseMs, minPauseMs } = await this.poll()
    const now = this.deadlines.clock.now()
    this.#running = undefined
    this.#notBefore = now + Math.min(minPauseMs, pauseMs)
    if (!this.#stopped) this.#schedule(this.#requested ? this.#notBefore : now + pauseMs)
    requested?.resolve()
  }
}
