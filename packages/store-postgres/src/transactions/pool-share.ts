import { Queue } from '@wow/cluster-core/toolkit'
import { ConnectionLimit } from '../connection/connection-limit.ts'
import { storeError } from '../connection/failures.ts'
import type { PgPool } from '../connection/pg.ts'
import { MAX_WAITING_CALLS } from '../connection/query-runner.ts'

const shares = new WeakMap<PgPool, PoolShare>()

/** Keeps transactions to half of a pool, so that they cannot starve appends. A pool has one, however many stores use it. */
export class PoolShare {
  static of(pool: PgPool): PoolShare {
    if (!shares.has(pool)) shares.set(pool, new PoolShare(ConnectionLimit.of(pool)))
    return shares.get(pool)!
  }

  readonly #waiting = new Queue<() => void>()
  #taken = 0

  private constructor(private readonly limit: ConnectionLimit) {}

  get #size(): number {
    return Math.max(1, Math.floor(this.limit.capacity / 2))
  }

  /** If it resolves, `giveBack` must follow. */
  async take(timeoutMs: number): Promise<void> {
    if (this.#taken < this.#size && this.#waiting.size === 0) return void this.#taken++
    if (this.#waiting.size >= MAX_WAITING_CALLS) throw this.#refusal(`${MAX_WAITING_CALLS} more are waiting`)
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#waiting.remove(entry)
        reject(this.#refusal(`no turn came within ${timeoutMs} ms`))
      }, timeoutMs)
      const entry = this.#waiting.push(() => {
        clearTimeout(timer)
        resolve()
      })
    })
  }

  giveBack(): void {
    this.#taken--
    while (this.#taken < this.#size && this.#waiting.size > 0) {
      this.#taken++
      this.#waiting.shift()!()
    }
  }

  #refusal(detail: string): Error {
    const problem = `transactions hold their whole share of the pool (${this.#size}), and ${detail}`
    return storeError(problem, { unchanged: true })
  }
}
