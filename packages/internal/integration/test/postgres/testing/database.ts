import { randomUUID } from 'node:crypto'
import { postgresStore, type PostgresStore, type PostgresStoreOptions } from '@wow/store-postgres'
import pg from 'pg'
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest'

/** For tests whose subject is not a time bound. */
export const PATIENT = { queryTimeoutMs: 20_000, leaseTimeoutMs: 20_000 }

export const SILENT = { debug() {}, info() {}, warn() {}, error() {} }

/** A suite that is skipped, with the reason in its name, where the programs that it needs are missing. */
export function suite(name: string, { skip }: { skip?: string }, define: () => void): void {
  if (skip !== undefined) console.warn(`Skipped "${name}": ${skip}`)
  describe.skipIf(skip !== undefined)(`${name}`, () => {
    define()
  })
}

/** Starts a server for the enclosing suite, and gives the way to reach it from a test. */
export function forSuite<Server extends { stop(): unknown }>(start: () => Promise<Server>): () => Server {
  let server: Server
  beforeAll(async () => void (server = await start()))
  afterAll(async () => void (await server?.stop()))
  return () => server
}

export function uniqueName(): string {
  return `wow_test_${randomUUID().slice(0, 8)}`
}

/** It has no error listener, so that an event which the store does not handle fails the run. */
export function newPool(url: string | undefined, config: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({ ...(url === undefined ? {} : { connectionString: url }), ...config })
  onTestFinished(() => void pool.end())
  return pool
}

/** Runs SQL on a connection of its own, and gives the first column. */
export async function sql(url: string, text: string, values?: unknown[]): Promise<unknown[]> {
  const client = new pg.Client(url)
  await client.connect()
  try {
    const result = await client.query({ text, rowMode: 'array' }, values)
    return [result]
      .flat()
      .at(-1)!
      .rows.map(([first]) => first)
  } finally {
    await client.end()
  }
}

export async function dropSchema(url: string, name: string): Promise<void> {
  await sql(url, `DROP SCHEMA IF EXISTS ${pg.escapeIdentifier(name)} CASCADE`)
}

/** A name for a schema that is dropped after the test. */
export function newSchema(url: string, name = uniqueName()): string {
  onTestFinished(() => dropSchema(url, name))
  return name
}

/** Runs SQL in a transaction that stays open until the returned function is called. */
export async function hold(url: string, text: string): Promise<() => Promise<void>> {
  const client = new pg.Client(url).on('error', () => {})
  await client.connect()
  onTestFinished(() => client.end())
  await client.query(`BEGIN; ${text}`)
  return async () => void (await client.query('ROLLBACK'))
}

/** Holds up inserts, by default appends, in mid-statement or in their commit, past any lock timeout, until the result is called. */
export async function stallInserts(
  url: string,
  schema: string,
  { timing, when = 'true', table = 'wow_log' }: { timing: 'IMMEDIATE' | 'DEFERRED'; when?: string; table?: string },
): Promise<() => Promise<void>> {
  await sql(
    url,
    `CREATE FUNCTION ${schema}.stall() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS
      $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$;
    CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON ${schema}.${table} INITIALLY ${timing}
      FOR EACH ROW WHEN (${when}) EXECUTE FUNCTION ${schema}.stall()`,
  )
  return hold(url, 'SELECT pg_advisory_xact_lock(1)')
}

export async function openStore(pool: pg.Pool, options: PostgresStoreOptions): Promise<PostgresStore> {
  const store = postgresStore(pool, { ...PATIENT, ...options })
  await Promise.all([store.leases.open(), store.log.open()])
  onTestFinished(async () => void (await Promise.all([store.leases.close(), store.log.close()])))
  return store
}

export function changeUrl(
  url: string,
  changes: Partial<Pick<URL, 'port' | 'username' | 'password' | 'pathname'>>,
): string {
  return Object.assign(new URL(url), changes).href
}
