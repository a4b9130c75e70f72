import { defineSubscription } from '@wow/kernel'
import type pg from 'pg'
import { account } from './account.ts'
import { kyselyOn } from './kysely-on.ts'

interface Database {
  activity: { account: string }
}

export const activity = defineSubscription({
  name: 'activity',
  aggregate: account,
  from: 'start',
  reset: (client: pg.PoolClient) => kyselyOn<Database>(client).deleteFrom('activity').execute(),
  handle: (events, { transaction }) =>
    transaction(async (client: pg.PoolClient) => {
      const rows = events.map(({ id }) => ({ account: id }))
      await kyselyOn<Database>(client).insertInto('activity').values(rows).execute()
    }),
})
