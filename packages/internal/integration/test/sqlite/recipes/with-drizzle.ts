import type { DatabaseSync } from 'node:sqlite'
import { defineSubscription } from '@wow/kernel'
import { sql } from 'drizzle-orm'
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { account } from './account.ts'
import { drizzleOn } from './drizzle-on.ts'

const table = sqliteTable('deposits', { id: text().primaryKey(), count: integer().notNull() })
const increment = { target: table.id, set: { count: sql`${table.count} + 1` } }

export const deposits = defineSubscription({
  name: 'deposits',
  aggregate: account,
  from: 'start',
  reset: (database: DatabaseSync) => drizzleOn(database).delete(table).run(),
  handle: (events, { transaction }) =>
    transaction((database: DatabaseSync) => {
      const db = drizzleOn(database)
      for (const { type, id } of events)
        if (type === 'deposited') db.insert(table).values({ id, count: 1 }).onConflictDoUpdate(increment).run()
    }),
})
