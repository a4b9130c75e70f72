import { Queue } from '@wow/cluster-core/toolkit'
import { ConnectionLimit } from '../connection/connection-limit.ts'
import { storeError } from '../connection/failures.ts'
import type { PgPool } from '../connection/pg.ts'
import { MAX_WAITING_CALLS } from '../connection/query-runner.ts'

const limits = new WeakMap<PgPool, TransactionLimit>()

/** Keeps transactions to half of a pool, so that they cannot starve appends. All stores on a pool share one limit. */
export class TransactionLimit {
  static of(pool: PgPool): TransactionLimit {
    if (!limits.has(pool)) limits.set(pool, new TransactionLimit(ConnectionLimit.of(pool)))
    return limits.get(pool)!
  }

  readonly #waiting = new Queue<() => void>()
  #running = 0

  private constructor(private readonly connections: ConnectionLimit) {}

  get maxRunning(): number {
    return Math.max(1, Math.floor(this.connections.capacity / 2))
  }

  /** If it resolves, `release` must follow. */
  async acquire(timeoutMs: number): Promise<void> {
    if (this.#running < this.maxRunning && this.#waiting.size === 0) return void this.#running++
    if (this.#waiting.size >= MAX_WAITING_CALLS) throw this.#refusal(`${MAX_WAITING_CALLS} more are waiting`)
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#waiting.remove(entry)
        reject(this.#refusal(`none ended within ${timeoutMs} ms`))
      }, timeoutMs)
      const entry = this.#waiting.push(() => {
        clearTimeout(timer)
        resolve()
      })
    })
  }

  release(): void {
    this.#running--
    while (this.#running < this.maxRunning && this.#waiting.size > 0) {
      this.#running++
      this.#waiting.shift()!()
    }
  }

  #refusal(detail: string): Error {
    const problem = `transactions hold their whole share of the pool (${this.maxRunning}), and ${detail}`
    return storeError(problem, { unchanged: true })
  }
}
