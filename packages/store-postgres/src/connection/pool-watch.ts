import { destroySocket, ignoreError, type PgClient, type PgPool } from './pg.ts'

/** `pg` has no public way to reach a connection that is still being made. */
interface PoolInternals {
  readonly _clients?: readonly (PgClient & { readonly _connecting?: boolean })[]
}

const watches = new WeakMap<PgPool, PoolWatch>()

/** Knows which of a pool's connections cannot be trusted. A pool has one, however many stores use it. */
export class PoolWatch {
  static of(pool: PgPool): PoolWatch {
    if (!watches.has(pool)) watches.set(pool, new PoolWatch(pool))
    return watches.get(pool)!
  }

  /** The connections made since the last fault. Before the first fault, all are trusted. */
  #trusted: WeakSet<PgClient> | undefined
  readonly #connectingSince = new WeakMap<PgClient, number>()

  private constructor(private readonly pool: PgPool) {
    // These stay after a close, as do the idle connections that the store made the pool open.
    pool.on('error', ignoreError)
    pool.on('connect', (client) => this.#trusted?.add(client))
  }

  /** What silenced or broke one connection has likely hit the others, and trying each would cost a timeout each. */
  distrustAll(): void {
    this.#trusted = new WeakSet()
  }

  trusts(client: PgClient): boolean {
    return this.#trusted?.has(client) ?? true
  }

  /** By default a pool waits for ever for a new connection, so an outage can fill it with ones that never come. */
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
