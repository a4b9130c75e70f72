import type { CompleteEventLog } from '@wow/kernel'
import type { LeaseStore } from '@wow/cluster-core'
import { testAccount } from '../../kernel/testing/account.ts'
import { SILENT } from './database.ts'
import { startNode } from './nodes.ts'

/** A node with accounts, on real sockets. `errors` gives the text of what it has logged as an error. */
export async function startBankNode(store: { leases: LeaseStore; log: CompleteEventLog }) {
  const { aggregate } = testAccount()
  const logged: unknown[] = []
  const node = await startNode({
    aggregates: [aggregate],
    store,
    logger: { ...SILENT, error: (...entry: unknown[]) => void logged.push(entry) },
  })
  return { account: (id = 'alice') => node.ref(aggregate, id), errors: () => JSON.stringify(logged) }
}
