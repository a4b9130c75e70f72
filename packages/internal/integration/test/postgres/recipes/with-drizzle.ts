import { defineSubscription } from '@wow/kernel'
import { drizzle } from 'drizzle-orm/node-postgres'
import { pgTable, text } from 'drizzle-orm/pg-core'
import type pg from 'pg'
import { account } from './account.ts'

const table = pgTable('activity', { account: text() })

export const activity = defineSubscription({
  name: 'activity',
  aggregate: account,
  from: 'start',
  reset: (client: pg.PoolClient) => drizzle({ client }).delete(table),
  handle: (events, { transaction }) =>
    transaction(async (client: pg.PoolClient) => {
      const db = drizzle({ client })
      await db.insert(table).values(events.map(({ id }) => ({ account: id })))
    }),
})
