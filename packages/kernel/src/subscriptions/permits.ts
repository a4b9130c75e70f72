import type { Clock } from '@wow/cluster-core'

/** Work that takes longer may hang, and gives up its permit. */
const OVERDUE_MS = 1000
const MAX_OVERDUE = 12

/** Bounds how much work of one kind runs at once, without letting a few handlers that hang hold up all the rest. */
export class Permits {
  /** Oldest first. */
  readonly #running = new Set<{ readonly overdueAt: number }>()

  constructor(
    private readonly clock: Clock,
    private readonly count: number,
  ) {}

  /** When the next may start, unless one ends sooner. */
  get freeAt(): number {
    if (this.#running.size < this.count) return -Infinity
    if (this.#running.size >= this.count + MAX_OVERDUE) return Infinity
    return [...this.#running].at(-this.count)!.overdueAt
  }

  async use<T>(work: () => Promise<T>): Promise<T> {
    const permit = { overdueAt: this.clock.now() + OVERDUE_MS }
    this.#running.add(permit)
    try {
      return await work()
    } finally {
      this.#running.delete(permit)
    }
  }
}
