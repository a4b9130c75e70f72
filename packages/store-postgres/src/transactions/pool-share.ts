import { Queue } from '@wow/cluster-core/toolkit'
import { storeError } from '../connection/failures.ts'
import type { PgPool } from '../connection/pg.ts'
import { MAX_WAITING_CALLS } from '../connection/query-runner.ts'

const shares = new WeakMap<PgPool, PoolShare>()

/** Keeps transactions to half of a pool, so that they cannot starve appends. A pool has one, however many stores use it. */
export class PoolShare {
  static of(pool: PgPool): PoolShare {
    if (!shares.has(pool)) shares.set(pool, new PoolShare(Math.max(1, Math.floor((pool.options.max ?? 1) / 2))))
    return shares.get(pool)!
  }

  readonly #waiting = new Queue<() => void>()
  #taken = 0

  private constructor(private readonly size: number) {}

  /** If it resolves, `giveBack` must follow. */
  async take(timeoutMs: number): Promise<void> {
    if (this.#taken < this.size) return void this.#taken++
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
    const next = this.#waiting.shift()
    if (next === undefined) this.#taken--
    else next()
  }

  #refusal(detail: string): Error {
    const problem = `transactions hold their whole share of the pool (${this.size}), and ${detail}`
    return storeError(problem, { unchanged: true })
  }
}
