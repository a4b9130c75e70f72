import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { CompleteEventLog } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { sqliteStore, type SqliteStore } from '@wow/store-sqlite'
import { eventLogContract, leaseStoreContract } from '@wow/testkit/contracts'
import { onTestFinished } from 'vitest'

function storeOnNewFile(): SqliteStore {
  const directory = mkdtempSync(join(tmpdir(), 'wow-contract-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  return sqliteStore(join(directory, 'store.db'))
}

// A CompleteEventLog has every port, so no suite is skipped.
leaseStoreContract('memoryStore', () => memoryStore().leases)
eventLogContract('memoryStore', (): CompleteEventLog => memoryStore().log)

leaseStoreContract('sqliteStore', () => storeOnNewFile().leases)
eventLogContract('sqliteStore', (): CompleteEventLog => storeOnNewFile().log)
