import type { CompleteEventLog } from '@wow/kernel'
import { pgBouncerAvailability, postgresAvailability, startPgBouncer, testDatabase } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { eventLogContract, leaseStoreContract } from '@wow/testkit/contracts'
import type pg from 'pg'
import { forSuite, newPool, newSchema, PATIENT, suite } from './testing/database.ts'
import { onPinnedVersions } from './testing/versions.ts'

function contracts(name: string, url: () => string, config: pg.PoolConfig = {}) {
  const store = () => postgresStore(newPool(url(), config), { schema: newSchema(url()), ...PATIENT })
  leaseStoreContract(name, () => store().leases)
  eventLogContract(name, (): CompleteEventLog => store().log)
}

suite('PostgreSQL', process.env.DATABASE_URL ? {} : postgresAvailability(), () => {
  const database = forSuite(testDatabase)
  contracts('postgresStore', () => database().url)

  const settings = [
    'default_transaction_isolation=serializable',
    'search_path=nowhere',
    'standard_conforming_strings=off',
    'enable_indexscan=off',
  ]
  contracts('postgresStore on a pool with unusual settings', () => database().url, {
    options: settings.map((setting) => `-c ${setting}`).join(' '),
    types: { getTypeParser: () => () => 'overridden' },
    binary: true,
  } as pg.PoolConfig)

  suite('through PgBouncer', pgBouncerAvailability(), () => {
    const bouncer = forSuite(() => startPgBouncer(database().url))
    contracts('postgresStore', () => bouncer().url)
  })
})

onPinnedVersions('the store', (server) => contracts('postgresStore', () => server().url))
