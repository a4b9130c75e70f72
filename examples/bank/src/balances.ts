import { defineSubscription, type Subscription, type TransactionConnection } from '@wow/kernel'
import { account, EFFECTS } from './account.ts'
import type { Database } from './database/database.ts'

/** Keeps the table of balances. Each change commits together with the checkpoint, so it is added exactly once. */
export function balancesIn<Connection extends TransactionConnection>(database: Database<Connection>): Subscription {
  return defineSubscription({
    name: 'balances',
    aggregate: account,
    from: 'start',
    handle(events, context) {
      const changes = new Map<string, number>()
      for (const { id, type, data } of events) {
        changes.set(id, (changes.get(id) ?? 0) + EFFECTS[type].balance * data.amount)
      }
      context.transaction((connection: Connection) => database.addToBalances(connection, changes))
    },
    reset: database.clearBalances,
  })
}
