import type { DatabaseSync, SQLInputValue } from 'node:sqlite'
import { defineSubscription } from '@wow/kernel'
import { Kysely, SqliteDialect, type Compilable } from 'kysely'
import { account } from './account.ts'

// It has no connection, so an execute() fails instead of writing outside the transaction.
const db = new Kysely<{ deposits: { id: string; count: number } }>({
  dialect: new SqliteDialect({ database: () => Promise.reject(new Error('Use run(database, query)')) }),
})

function run<Row>(database: DatabaseSync, query: Compilable<Row>): Row[] {
  const { sql, parameters } = query.compile()
  return database.prepare(sql).all(...(parameters as SQLInputValue[])) as Row[]
}

const countDeposit = (id: string) =>
  db
    .insertInto('deposits')
    .values({ id, count: 1 })
    .onConflict((conflict) => conflict.column('id').doUpdateSet((row) => ({ count: row('count', '+', 1) })))

export const deposits = defineSubscription({
  name: 'deposits',
  aggregate: account,
  from: 'start',
  reset: (database: DatabaseSync) => run(database, db.deleteFrom('deposits')),
  handle: (events, { transaction }) =>
    transaction((database: DatabaseSync) => {
      for (const { type, id } of events) if (type === 'deposited') run(database, countDeposit(id))
    }),
})
