import { isRecord } from '@wow/cluster-core/internal'
import { durationOption, parseOptions } from '@wow/cluster-core/toolkit'
import { z } from 'zod'

export interface PostgresStoreOptions {
  /** Where the tables are, whatever the `search_path`. It is created if it is missing. Default: `public`. */
  readonly schema?: string | undefined
  /** With false, opening only checks the version of the tables; `migrationSql` makes them. Default: true, unless `readOnly`. */
  readonly migrate?: boolean | undefined
  /** For a client whose role may only read: the store refuses every write, and needs no privilege for one. Default: false. */
  readonly readOnly?: boolean | undefined
  /** The timeout of a call to the log, including the wait for a connection. Default: 3,000. */
  readonly queryTimeoutMs?: number | undefined
  /** The timeout of a lease call. Default: the least of 1,500, `queryTimeoutMs` and half of the node's `leaseTtlMs`. */
  readonly leaseTimeoutMs?: number | undefined
}

export type Settings = { readonly [Name in keyof PostgresStoreOptions]-?: NonNullable<PostgresStoreOptions[Name]> } & {
  readonly isLeaseTimeoutGiven: boolean
}

/** PostgreSQL would cut a longer name short, so that two names could mean one schema. */
const MAX_SCHEMA_BYTES = 63
export const MAX_TIMEOUT_MS = 2 ** 31 - 1

const optionsSchema = z
  .strictObject({
    schema: z.string().refine(isSchemaName, `must be a name of 1 to ${MAX_SCHEMA_BYTES} bytes`).default('public'),
    migrate: z.boolean().nullish(),
    readOnly: z.boolean().nullish(),
    queryTimeoutMs: durationOption.min(1).nullish(),
    leaseTimeoutMs: durationOption.min(1).nullish(),
  })
  .refine(({ readOnly, migrate }) => !(readOnly && migrate), {
    path: ['migrate'],
    error: 'cannot be true with options.readOnly',
  })

/** The message never shows the value, which may be a connection string. */
export function checkPool(pool: unknown): void {
  if (!isRecord(pool) || typeof pool.connect !== 'function' || !isRecord(pool.options)) {
    throw new TypeError('postgresStore: the first argument must be a pool, such as new pg.Pool({ connectionString })')
  }
}

export function parseSettings(options: unknown): Settings {
  const given = parseOptions('postgresStore', optionsSchema, options)
  const readOnly = given.readOnly ?? false
  const queryTimeoutMs = given.queryTimeoutMs ?? 3000
  const leaseTimeoutMs = given.leaseTimeoutMs ?? Math.min(1500, queryTimeoutMs)
  const isLeaseTimeoutGiven = typeof given.leaseTimeoutMs === 'number'
  const migrate = given.migrate ?? !readOnly
  return { schema: given.schema, migrate, readOnly, queryTimeoutMs, leaseTimeoutMs, isLeaseTimeoutGiven }
}

function isSchemaName(name: string): boolean {
  return name !== '' && name.isWellFormed() && !name.includes('\0') && Buffer.byteLength(name) <= MAX_SCHEMA_BYTES
}
