// By hand on SQLite: one durable transaction that updates the account and logs the command.
import { DatabaseSync } from 'node:sqlite'
import type { Participant } from '../harness/participant.ts'
import { Deposits } from './deposits.ts'
import { depositSchema, type DurableConfig } from './work.ts'

export async function start(config: DurableConfig): Promise<Participant> {
  const database = new DatabaseSync(config.database)
  database.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE accounts (id TEXT PRIMARY KEY, balance INTEGER NOT NULL, version INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE commands (id TEXT, version INTEGER, request_id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (id, version), UNIQUE (request_id, id))`)
  const [begin, commit] = [database.prepare('BEGIN IMMEDIATE'), database.prepare('COMMIT')]
  const update = database.prepare(`
    INSERT INTO accounts VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET balance = balance + excluded.balance, version = version + 1 RETURNING version`)
  const insert = database.prepare('INSERT INTO commands VALUES (?, ?, ?, ?)')
  const select = database.prepare('SELECT balance FROM accounts WHERE id = ?')
  const deposits = new Deposits(config)

  return {
    async operation() {
      const { id, requestId, body } = deposits.next()
      const checked = depositSchema.parse(body)
      begin.run()
      const { version } = update.get(id, checked.amount)!
      insert.run(id, version!, requestId, JSON.stringify(checked))
      commit.run()
    },
    effects: () => Number(database.prepare('SELECT count(*) AS count FROM commands').get()!.count),
    tally: () => deposits.tally(async (id) => Number(select.get(id)?.balance ?? 0)),
    stop: async () => database.close(),
  }
}
