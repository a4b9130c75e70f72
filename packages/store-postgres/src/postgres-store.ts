import type { LeaseStore } from '@wow/cluster-core'
// oxlint-disable-next-line typescript/ban-ts-comment -- the kernel is an optional peer, so the error may not occur
/** @ts-ignore Without the kernel installed, `log` is untyped and the declarations still check. */
import type { CompleteEventLog } from '@wow/kernel'
import type { PgPool } from './connection/pg.ts'
import { leaseFormat } from './leases/lease-format.ts'
import { PostgresLeaseStore } from './leases/postgres-lease-store.ts'
import { logFormat } from './log/log-format.ts'
import { PostgresEventLog } from './log/postgres-event-log.ts'
import { checkPool, parseSettings, type PostgresStoreOptions } from './settings.ts'
import { migrationScript } from './sql/format.ts'

export interface PostgresStore {
  readonly leases: LeaseStore
  readonly log: CompleteEventLog
}

/** Leases and log in the pool's database, which is not touched before `open`. You must end the pool yourself. */
export function postgresStore(pool: PgPool, options: PostgresStoreOptions = {}): PostgresStore {
  checkPool(pool)
  const settings = parseSettings(options)
  return { leases: new PostgresLeaseStore(pool, settings), log: new PostgresEventLog(pool, settings) }
}

/** For your own migration tool: one statement each for the leases and the log, which creates or upgrades their tables. */
export function migrationSql(options: Pick<PostgresStoreOptions, 'schema'> = {}): { leases: string; log: string } {
  const { schema } = parseSettings(options)
  return { leases: migrationScript(leaseFormat, schema), log: migrationScript(logFormat, schema) }
}
