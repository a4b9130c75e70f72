import { Queue } from '@wow/cluster-core/internal'

/** Keeps background work to a few calls at a time, which leaves the store's other connections to commands. */
export class CallLimiter {
  readonly #waiting = new Queue<() => void>()
  #open = 0

  constructor(private readonly maxOpen: number) {}

  /** Runs the task when its turn comes. An urgent one goes to the front. */
  async inTurn<T>(task: () => Promise<T>, isUrgent = false): Promise<T> {
    if (this.#open < this.maxOpen) this.#open++
    else await new Promise<void>((start) => this.#waiting[isUrgent ? 'unshift' : 'push'](start))
    try {
      return await task()
    } finally {
      const startNext = this.#waiting.shift()
      if (startNext) startNext()
      else this.#open--
    }
  }
}
