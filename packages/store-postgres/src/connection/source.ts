import { destroySocket, type PgClient, type PgPool } from './pg.ts'
import { PoolHealth } from './pool-health.ts'
import { QueryRunner } from './query-runner.ts'

/** Where the lease store or the log gets its connections while it is open. */
export interface ConnectionSource {
  readonly runner: QueryRunner
  /** Always the user's pool, even if the runner uses a separate connection. */
  readonly pool: PgPool
  end(): void
}

export function sharedSource(pool: PgPool): ConnectionSource {
  return { runner: new QueryRunner(pool), pool, end() {} }
}

/** One separate connection with the pool's settings, so that a full pool cannot delay its calls. */
export function dedicatedSource(pool: PgPool, timeoutMs: number): ConnectionSource {
  const Pool = pool.constructor as new (options: object) => PgPool
  const own = new Pool({
    ...pool.options,
    // The pool makes the password non-enumerable, so the spread leaves it out.
    password: pool.options.password,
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
  const health = PoolHealth.of(pool)
  return {
    // Lease calls are regular and time out sooner, so they are the first to notice a fault.
    runner: new QueryRunner(own, () => health.invalidateAll()),
    pool,
    end() {
      void own.end()
      if (current !== undefined) destroySocket(current)
    },
  }
}
