import pg from 'pg'

/** They bound the bank's own queries. The store has shorter bounds for its calls. */
const TIMEOUTS = { connectionTimeoutMillis: 15_000, query_timeout: 15_000 }

/** Idle connections do not keep the process alive, so the pool needs no ending. */
export function openPool(url: string, config: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({ connectionString: url, allowExitOnIdle: true, ...TIMEOUTS, ...config })
  // An idle connection that breaks is reported here, and with no listener would end the process. The pool replaces it.
  return pool.on('error', (error) => console.warn(`An idle database connection broke: ${error.message}`))
}
