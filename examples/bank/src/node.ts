import { createNode, type KernelOptions, type WowNode } from '@wow/kernel'
import { account } from './account.ts'
import { balancesIn } from './balances.ts'
import type { Database } from './database/database.ts'
import { transfers } from './transfers.ts'

export function bankNode(
  database: Database,
  options: Pick<KernelOptions, 'channel'> & Partial<KernelOptions>,
): Promise<WowNode> {
  return createNode({
    service: 'bank',
    aggregates: [account],
    subscriptions: [balancesIn(database), transfers],
    store: database.store,
    ...options,
  })
}
