// The subscription that the benchmarks run. It adds up each account's deposits, in memory or in a table.
import { setTimeout as sleep } from 'node:timers/promises'
import { defineSubscription, type Subscription, type WowNode } from '@wow/kernel'
import type pg from 'pg'
import type { Account } from '../durable/account.ts'
import { Totals } from './totals.ts'

export type HandlerKind = 'plain' | 'transaction'

const CREATE = 'CREATE TABLE IF NOT EXISTS totals (id text COLLATE "C" PRIMARY KEY, amount bigint NOT NULL)'
const ADD = `INSERT INTO totals SELECT * FROM unnest($1::text[], $2::bigint[])
  ON CONFLICT (id) DO UPDATE SET amount = totals.amount + excluded.amount`

export type FollowerOptions = Partial<Pick<Subscription, 'name' | 'ordered'>>

export interface Follower {
  readonly subscription: Subscription
  /** How many events this process has handled. */
  events(): number
  /** Over all processes, this adds up to the whole read model. */
  amount(): Promise<number>
}

export function plainFollower(aggregate: Account, options: FollowerOptions, totals: Totals = new Totals()): Follower {
  return {
    subscription: defineSubscription({
      name: 'totals',
      aggregate,
      from: 'start',
      ...options,
      handle(events) {
        for (const { id, data } of events) totals.add(id, data.amount)
      },
    }),
    events: () => totals.events,
    amount: async () => totals.amount,
  }
}

/** The first process alone reads the table back. */
export async function transactionFollower(
  aggregate: Account,
  pool: pg.Pool,
  index: number,
  options: FollowerOptions = {},
): Promise<Follower> {
  await pool.query(CREATE)
  let handled = 0
  return {
    subscription: defineSubscription({
      name: 'totals',
      aggregate,
      from: 'start',
      ...options,
      async handle(events, context) {
        const changes = new Totals()
        for (const { id, data } of events) changes.add(id, data.amount)
        const values = [[...changes.byAccount.keys()], [...changes.byAccount.values()]]
        context.transaction((client: pg.PoolClient) => client.query({ name: 'add', text: ADD, values }))
        handled += events.length
      },
    }),
    events: () => handled,
    amount: async () => (index > 0 ? 0 : Number((await pool.query('SELECT sum(amount) FROM totals')).rows[0].sum)),
  }
}

/** Until the stored checkpoints have passed every row, and this node knows it. */
export async function untilCaughtUp(node: WowNode, { subscription }: Follower): Promise<void> {
  while (lagOf(node) > 0 || (await node.subscription(subscription).status()).lag > 0) await sleep(20)
}

export function orderText(ordered: boolean): string {
  return ordered ? 'in order' : 'unordered'
}

export function lagOf(node: WowNode): number {
  return node.status().subscriptions.reduce((rows, { lag }) => rows + lag, 0)
}
