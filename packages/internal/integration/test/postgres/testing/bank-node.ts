import { httpChannel } from '@wow/channel-http'
import { createNode, type CompleteEventLog } from '@wow/kernel'
import type { LeaseStore } from '@wow/cluster-core'
import { onTestFinished } from 'vitest'
import { testAccount } from '../../kernel/testing/account.ts'
import { SILENT } from './database.ts'
import { SERVICE } from './requests.ts'

/** A node with accounts, on real sockets. `errors` gives the text of what it has logged as an error. */
export async function startBankNode(store: { leases: LeaseStore; log: CompleteEventLog }) {
  const { aggregate } = testAccount()
  const logged: unknown[] = []
  const node = await createNode({
    service: SERVICE,
    aggregates: [aggregate],
    store,
    channel: httpChannel(),
    partitions: 8,
    logger: { ...SILENT, error: (...entry: unknown[]) => void logged.push(entry) },
  })
  onTestFinished(() => node.stop())
  return { account: (id = 'alice') => node.ref(aggregate, id), errors: () => JSON.stringify(logged) }
}
