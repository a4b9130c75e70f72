import { isRecord, quote, unknownOptionText } from '@wow/cluster-core/internal'

export interface PostgresStoreOptions {
  /** Where the tables are, whatever the `search_path`. It is created if it is missing. Default: `public`. */
  readonly schema?: string | undefined
  /** With false, opening only checks the version of the tables; `migrationSql` makes them. Default: true, unless `readOnly`. */
  readonly migrate?: boolean | undefined
  /** For a client whose role may only read: the store refuses every write, and needs no privilege for one. Default: false. */
  readonly readOnly?: boolean | undefined
  /** The bound on a call to the log, the wait for the pool included. Default: 3,000. */
  readonly queryTimeoutMs?: number | undefined
  /** The same for a lease call. Keep it under half of `leaseTtlMs`. Default: 1,500, or `queryTimeoutMs` if less. */
  readonly leaseTimeoutMs?: number | undefined
}

export type Settings = { readonly [Name in keyof PostgresStoreOptions]-?: NonNullable<PostgresStoreOptions[Name]> }

const OPTION_NAMES = ['schema', 'migrate', 'readOnly', 'queryTimeoutMs', 'leaseTimeoutMs']
/** PostgreSQL would cut a longer name short, so that two names could mean one schema. */
const MAX_SCHEMA_BYTES = 63
export const MAX_TIMEOUT_MS = 2 ** 31 - 1

function mistake(problem: string): TypeError {
  return new TypeError(`postgresStore: ${problem}`)
}

/** The message never shows the value, which may be a connection string. */
export function checkPool(pool: unknown): void {
  if (!isRecord(pool) || typeof pool.connect !== 'function' || !isRecord(pool.options)) {
    throw mistake('the first argument must be a pool, such as new pg.Pool({ connectionString })')
  }
}

export function parseSettings(options: unknown): Settings {
  if (!isRecord(options)) throw mistake('options must be an object')
  const strays = Object.keys(options).filter((key) => !OPTION_NAMES.includes(key))
  if (strays.length > 0) throw mistake(strays.map((key) => unknownOptionText(key, OPTION_NAMES)).join('; '))
  const { schema = 'public' } = options
  if (!isSchemaName(schema)) {
    throw mistake(`options.schema must be a name of 1 to ${MAX_SCHEMA_BYTES} bytes, not ${quote(schema)}`)
  }
  const readOnly = flag('readOnly', options.readOnly ?? false)
  const migrate = flag('migrate', options.migrate ?? !readOnly)
  if (readOnly && migrate) throw mistake('options.migrate cannot be true with options.readOnly')
  const queryTimeoutMs = timeout('queryTimeoutMs', options.queryTimeoutMs ?? 3000)
  const leaseTimeoutMs = timeout('leaseTimeoutMs', options.leaseTimeoutMs ?? Math.min(1500, queryTimeoutMs))
  return { schema, migrate, readOnly, queryTimeoutMs, leaseTimeoutMs }
}

function isSchemaName(name: unknown): name is string {
  if (typeof name !== 'string' || !name.isWellFormed() || name.includes('\0')) return false
  return name !== '' && Buffer.byteLength(name) <= MAX_SCHEMA_BYTES
}

function flag(name: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value
  throw mistake(`options.${name} must be true or false, not ${quote(value)}`)
}

function timeout(name: string, value: unknown): number {
  if (typeof value === 'number' && value >= 1 && value <= MAX_TIMEOUT_MS) return value
  throw mistake(`options.${name} must be a number from 1 to ${MAX_TIMEOUT_MS}, not ${quote(value)}`)
}
