import { destroySocket, type PgClient, type PgPool } from './pg.ts'
import { PoolWatch } from './pool-watch.ts'
import { QueryRunner } from './query-runner.ts'

/** Where one half of the store gets its connections while it is open. */
export interface Source {
  readonly runner: QueryRunner
  /** The user's pool, also where the runner has a connection of its own. */
  readonly pool: PgPool
  end(): void
}

export function sharedSource(pool: PgPool): Source {
  return { runner: new QueryRunner(pool), pool, end() {} }
}

/** One connection beside the pool and set up like the pool's, which nothing in the pool can keep waiting. */
export function dedicatedSource(pool: PgPool & { readonly Client?: unknown }, timeoutMs: number): Source {
  const Pool = pool.constructor as new (options: object) => PgPool
  const own = new Pool({
    ...pool.options,
    // The pool hides it from enumeration.
    password: pool.options.password,
    Client: pool.Client,
    max: 1,
    min: 0,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: timeoutMs,
  })
  let current: PgClient | undefined
  own.on('connect', (client) => {
    current = client
    // The user's listeners may set a role or other session state.
    pool.emit('connect', client)
  })
  const shared = PoolWatch.of(pool)
  return {
    // Lease calls are regular and time out sooner, so they are the first to notice a fault.
    runner: new QueryRunner(own, () => shared.distrustAll()),
    pool,
    end() {
      void own.end()
      if (current !== undefined) destroySocket(current)
    },
  }
}
