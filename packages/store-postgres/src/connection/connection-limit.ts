import { sqlStateOf } from './failures.ts'
import type { PgPool } from './pg.ts'

/** For `max_connections`, and for the limit of a role or a database. */
const TOO_MANY_CONNECTIONS = '53300'
/** PgBouncer uses this code for every refusal: for `max_client_conn`, but also for a wrong password. */
const POOLER_REFUSAL = '08P01'
const PROBE_INTERVAL_MS = 500
const FORGET_AFTER_MS = 5000

const limits = new WeakMap<PgPool, ConnectionLimit>()

/**
 * A pool that is below its `max` opens a connection rather than wait for a busy one. So once the server has refused a
 * connection, calls wait here for an idle one, and only one call at a time may try to open another. All stores on a
 * pool share one limit.
 */
export class ConnectionLimit {
  static of(pool: PgPool): ConnectionLimit {
    if (!limits.has(pool)) limits.set(pool, new ConnectionLimit(pool))
    return limits.get(pool)!
  }

  /** The server's latest refusal. Set while the limit is on. */
  refusal: unknown
  readonly #waiting = new Set<() => void>()
  #refusedAt = 0
  #mayProbe = false
  #timer: NodeJS.Timeout | undefined

  private constructor(private readonly pool: PgPool) {}

  /** How many connections the pool can count on. */
  get capacity(): number {
    return this.refusal === undefined ? (this.pool.options.max ?? 1) : this.pool.totalCount
  }

  /** If the server refused the connection because it has too many, this turns the limit on and returns true. */
  noteFailure(error: unknown): boolean {
    const state = sqlStateOf(error)
    if (state !== TOO_MANY_CONNECTIONS && !(state === POOLER_REFUSAL && this.pool.totalCount > 0)) return false
    if (this.refusal === undefined) {
      this.#timer = setInterval(() => this.#tick(), PROBE_INTERVAL_MS).unref()
      this.pool.on('release', this.#onRelease)
    }
    this.refusal = error
    this.#refusedAt = performance.now()
    this.#mayProbe = false
    return true
  }

  /** Calls `connect` at once or, while the limit is on, when a connection is idle or a new one may be tried. */
  admit(connect: () => void): void {
    if (this.refusal === undefined) return connect()
    this.#waiting.add(connect)
    this.#admitWaiting()
  }

  /** Returns true if `connect` was still waiting. */
  withdraw(connect: () => void): boolean {
    return this.#waiting.delete(connect)
  }

  #admitWaiting(): void {
    for (const connect of this.#waiting) {
      if (this.refusal !== undefined && this.pool.idleCount <= this.pool.waitingCount) {
        if (!this.#mayProbe) return
        this.#mayProbe = false
      }
      this.#waiting.delete(connect)
      connect()
    }
  }

  #tick(): void {
    this.#mayProbe = true
    if (performance.now() - this.#refusedAt >= FORGET_AFTER_MS) {
      this.refusal = undefined
      clearInterval(this.#timer)
      this.pool.off('release', this.#onRelease)
    }
    this.#admitWaiting()
  }

  /** The pool emits `release` before it counts the connection as idle. */
  readonly #onRelease = (): void => queueMicrotask(() => this.#admitWaiting())
}
