import { destroySocket, ignoreError, type PgClient, type PgPool } from './pg.ts'

/** Private fields of `pg`, which has no public way to reach a client that is still connecting. */
interface PoolInternals {
  readonly _clients?: readonly (PgClient & { readonly _connecting?: boolean })[]
}

const healthByPool = new WeakMap<PgPool, PoolHealth>()

/** Tracks which of a pool's connections may be broken. All stores on a pool share one instance. */
export class PoolHealth {
  static of(pool: PgPool): PoolHealth {
    if (!healthByPool.has(pool)) healthByPool.set(pool, new PoolHealth(pool))
    return healthByPool.get(pool)!
  }

  /** The connections made since the last fault. Undefined before the first fault, when all are trusted. */
  #trusted: WeakSet<PgClient> | undefined
  readonly #connectingSince = new WeakMap<PgClient, number>()

  private constructor(private readonly pool: PgPool) {
    // These listeners stay after the store closes, because the connections that it opened stay in the pool.
    pool.on('error', ignoreError)
    pool.on('connect', (client) => this.#trusted?.add(client))
  }

  /** A fault on one connection has probably hit the others too, and trying each of them would cost a timeout. */
  invalidateAll(): void {
    this.#trusted = new WeakSet()
  }

  trusts(client: PgClient): boolean {
    return this.#trusted?.has(client) ?? true
  }

  /** By default a pool never gives up on connecting, so an outage can fill it with attempts that never finish. */
  endStuckConnects(timeoutMs: number): void {
    if (this.pool.options.connectionTimeoutMillis) return
    for (const client of (this.pool as PoolInternals)._clients ?? []) {
      if (!client._connecting) continue
      const since = this.#connectingSince.get(client)
      if (since === undefined) this.#connectingSince.set(client, performance.now())
      else if (performance.now() - since >= timeoutMs) destroySocket(client)
    }
  }
}
