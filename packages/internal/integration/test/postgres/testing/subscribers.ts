import { defineSubscription, type Append, type SubscriptionDefinition } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import type pg from 'pg'
import { deposited, never, testAccount } from '../../kernel/testing/account.ts'
import { newPool } from './database.ts'
import { startNode } from './nodes.ts'
import { append, PERSISTENT, stream } from './requests.ts'

const { aggregate } = testAccount()
type Definition = SubscriptionDefinition<typeof aggregate.events>
export type Handling = Pick<Definition, 'handle'> & Partial<Omit<Definition, 'handle'>>

/** A node with one subscription on accounts. */
export async function startSubscriber(url: string, schema: string, handling: Handling, config: pg.PoolConfig = {}) {
  const subscription = defineSubscription({ name: 'model', aggregate, from: 'start', retryDelayMs: 1, ...handling })
  const store = postgresStore(newPool(url, config), { schema })
  const node = await startNode({
    aggregates: [aggregate],
    subscriptions: [subscription],
    store,
    leaseTtlMs: 2000,
    renewIntervalMs: 200,
  })
  const deposit = (id: string, options: { meta?: Record<string, string>; waitFor?: (typeof subscription)[] } = {}) =>
    node.ref(aggregate, id).send('deposit', { amount: 1 }, { ...PERSISTENT, ...options })
  return {
    node,
    control: node.subscription(subscription),
    deposit,
    depositAndWait: (id: string, meta: Record<string, string> = {}) => deposit(id, { meta, waitFor: [subscription] }),
    /** From now on its leases run out, and it can get no others. */
    loseLeases: () => void Object.assign(store.leases, { renew: never, acquire: never }),
  }
}

/** What a writer that is no node appends. */
export function deposits(id: string, partition: number, ...positions: number[]): Append {
  const blank = append(stream(id, partition), ...positions)
  return { ...blank, rows: blank.rows.map((row) => ({ ...row, events: JSON.stringify(deposited(1)) })) }
}
