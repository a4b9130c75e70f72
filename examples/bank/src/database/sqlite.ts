import { DatabaseSync } from 'node:sqlite'
import { sqliteStore } from '@wow/store-sqlite'
import { prepare, type Balance, type Database } from './database.ts'

const CREATE = 'CREATE TABLE IF NOT EXISTS balances (id TEXT PRIMARY KEY, balance INTEGER NOT NULL) STRICT'
const ADD = 'INSERT INTO balances VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET balance = balance + excluded.balance'
const LIST = 'SELECT id, balance FROM balances WHERE id > ? ORDER BY id LIMIT ?'
const BUSY_TIMEOUT_MS = 3000

export async function sqliteDatabase(file: string): Promise<Database<DatabaseSync>> {
  function connected<Result>(use: (db: DatabaseSync) => Result): Result {
    const db = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
    try {
      return use(db)
    } finally {
      db.close()
    }
  }

  const store = sqliteStore(file)
  await prepare(store, () => connected((db) => db.exec(CREATE)))
  return {
    store,
    // Synchronous, since the transaction holds the file's only write lock.
    addToBalances(db, changes) {
      const add = db.prepare(ADD)
      for (const [id, change] of changes) add.run(id, change)
    },
    clearBalances: (db) => db.exec('DELETE FROM balances'),
    listBalances: async ({ after, limit }) =>
      connected((db) => db.prepare(LIST).all(after, limit) as unknown as Balance[]),
  }
}
