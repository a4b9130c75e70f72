import { httpChannel } from '@wow/channel-http'
import { createNode, type SomeAggregate, type Subscription, type WowNode } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import type pg from 'pg'
import { defineAccount, type Account } from '../durable/account.ts'
import { check, repeat } from '../durable/work.ts'
import { depositAt, NOTE } from './backlog.ts'

export const PARTITIONS = 256
export const account: Account = defineAccount(0)

export function startNode(
  pool: pg.Pool,
  subscriptions: readonly Subscription[] = [],
  aggregates: readonly SomeAggregate[] = [account],
): Promise<WowNode> {
  const store = postgresStore(pool)
  return createNode({
    service: 'bench',
    partitions: PARTITIONS,
    aggregates,
    subscriptions,
    store,
    channel: httpChannel(),
  })
}

/** Sends the backlog's deposit with that number. */
export async function sendDeposit(node: WowNode, number: number, note: string = NOTE): Promise<void> {
  const { id, amount } = depositAt(number)
  const result = await node.ref(account, id).send('deposit', { amount, note }, { requestId: `request-${number}` })
  check(result.status === 'committed', result)
}

/** Logs the backlog's first deposits, on a node without subscriptions. */
export async function logDeposits(pool: pg.Pool, count: number, note: string = NOTE): Promise<void> {
  const node = await startNode(pool)
  await repeat(count, 256, (number) => sendDeposit(node, number, note))
  await node.stop()
}

/** Whether each subscription runs for every partition, on one of the nodes. */
export function runEverywhere(nodes: readonly WowNode[], subscriptions: number): boolean {
  const statuses = nodes.flatMap((node) => node.status().subscriptions)
  return statuses.reduce((sum, { partitions }) => sum + partitions, 0) === subscriptions * PARTITIONS
}
