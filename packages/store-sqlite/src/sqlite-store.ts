import type { DatabaseSync } from 'node:sqlite'
import type { LeaseStore } from '@wow/cluster-core'
// oxlint-disable-next-line typescript/ban-ts-comment -- the kernel is an optional peer, so the error may not occur
/** @ts-ignore Without the kernel installed, `log` is untyped and the declarations still check. */
import type { CompleteEventLog } from '@wow/kernel'
import { SharedFile } from './file/shared-file.ts'
import { SqliteLeaseStore } from './leases/sqlite-lease-store.ts'
import { SqliteEventLog } from './log/sqlite-event-log.ts'
import { parseSettings, type SqliteStoreOptions } from './settings.ts'

declare module '@wow/kernel' {
  interface StoreConnections {
    sqlite: DatabaseSync
  }
}

export interface SqliteStore {
  readonly leases: LeaseStore
  readonly log: CompleteEventLog
}

/** Leases and log in one file, which the processes of one machine share. The file is not touched before `open`. */
export function sqliteStore(path: string, options: SqliteStoreOptions = {}): SqliteStore {
  const file = new SharedFile(parseSettings(path, options))
  return { leases: new SqliteLeaseStore(file), log: new SqliteEventLog(file) }
}
