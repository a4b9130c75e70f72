import type { CompleteEventLog } from '@wow/kernel'
import { postgresAvailability, testDatabase } from '@wow/rig'
import { postgresStore, type PostgresStore } from '@wow/store-postgres'
import { eventLogContract, leaseStoreContract } from '@wow/testkit/contracts'
import pg from 'pg'
import { dropSchema, forSuite, newPool, newSchema, PATIENT, suite, uniqueName } from './database.ts'

function contracts(name: string, newStore: () => PostgresStore): void {
  leaseStoreContract(name, () => newStore().leases)
  eventLogContract(name, (): CompleteEventLog => newStore().log)
}

/** Both contract suites, with a new pool and a new schema for each test. */
export function contractsOnNewTables(name: string, url: () => string): void {
  contracts(name, () => postgresStore(newPool(url()), { schema: newSchema(url()), ...PATIENT }))
}

/**
 * Both contract suites on one pool and one schema, where each test is a service of its own. Creating and dropping the
 * tables costs several times as much as a test.
 */
export function contractsOnSharedTables(name: string, url: () => string, config: pg.PoolConfig = {}): void {
  const schema = uniqueName()
  const shared = forSuite(async () => {
    const pool = new pg.Pool({ connectionString: url(), ...config })
    return { pool, stop: () => pool.end().then(() => dropSchema(url(), schema)) }
  })
  contracts(name, () => postgresStore(shared().pool, { schema, ...PATIENT }))
}

/** A suite on DATABASE_URL, or else on a throwaway server. */
export function onTestDatabase(define: (url: () => string) => void): void {
  suite('PostgreSQL', process.env.DATABASE_URL ? {} : postgresAvailability(), () => {
    const database = forSuite(testDatabase)
    define(() => database().url)
  })
}
