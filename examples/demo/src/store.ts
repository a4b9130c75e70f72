// The one place that knows which store the demo runs on.
import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Store } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'

export const SERVICE = 'bank'
export const PARTITIONS = 256

/** Where a throwaway store is. It is JSON, so that it can be handed to a process. */
export interface StoreLocation {
  readonly file: string
}

export function newStoreLocation(): StoreLocation {
  return { file: join(mkdtempSync(join(tmpdir(), 'wow-demo-')), 'bank.db') }
}

export function storeAt({ file }: StoreLocation): Store {
  return sqliteStore(file)
}

export function describeStore({ file }: StoreLocation): string {
  return `the SQLite file ${file}`
}

export function discardStore({ file }: StoreLocation): Promise<void> {
  return rm(dirname(file), { recursive: true, force: true, maxRetries: 3 })
}
