import pg from 'pg'

/** Idle connections do not keep the process alive, so the pool needs no ending. */
export function openPool(url: string, config: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({ connectionString: url, allowExitOnIdle: true, ...config })
  // An idle connection that breaks is reported here, and with no listener would end the process. The pool replaces it.
  return pool.on('error', (error) => console.warn(`An idle database connection broke: ${error.message}`))
}
