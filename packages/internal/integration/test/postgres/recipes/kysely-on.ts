import { Kysely, PostgresDialect } from 'kysely'
import type pg from 'pg'

export function kyselyOn<Database>(client: pg.PoolClient): Kysely<Database> {
  const pool = { connect: async () => ({ query: client.query, release() {} }), async end() {}, options: {} }
  return new Kysely({ dialect: new PostgresDialect({ pool }) })
}
