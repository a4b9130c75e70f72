import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { prepare, type Database } from './database.ts'

export async function postgresDatabase(pool: pg.Pool, schema = 'public'): Promise<Database<pg.PoolClient>> {
  const store = postgresStore(pool, { schema })
  const table = `${pg.escapeIdentifier(schema)}.balances`
  // Without the lock, nodes that start together would collide in spite of IF NOT EXISTS.
  const create = `SELECT pg_advisory_xact_lock(hashtext('bank balances'));
    CREATE TABLE IF NOT EXISTS ${table} (id text COLLATE "C" PRIMARY KEY, balance bigint NOT NULL)`
  const add = `INSERT INTO ${table} SELECT * FROM unnest($1::text[], $2::bigint[])
    ON CONFLICT (id) DO UPDATE SET balance = balances.balance + excluded.balance`
  const list = `SELECT id, balance FROM ${table} WHERE id > $1 ORDER BY id LIMIT $2`

  await prepare(store, () => pool.query(create))
  return {
    store,
    addToBalances: (client, changes) => client.query(add, [[...changes.keys()], [...changes.values()]]),
    clearBalances: (client) => client.query(`DELETE FROM ${table}`),
    async listBalances({ after, limit }) {
      const { rows } = await pool.query<{ id: string; balance: string }>(list, [after, limit])
      return rows.map(({ id, balance }) => ({ id, balance: Number(balance) }))
    },
  }
}
