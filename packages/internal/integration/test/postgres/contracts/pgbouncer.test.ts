import { pgBouncerAvailability, startPgBouncer } from '@wow/rig'
import { contractsOnSharedTables, onTestDatabase } from '../testing/contracts.ts'
import { forSuite, suite } from '../testing/database.ts'

onTestDatabase((url) =>
  suite('through PgBouncer', pgBouncerAvailability(), () => {
    const bouncer = forSuite(() => startPgBouncer(url()))
    contractsOnSharedTables('postgresStore', () => bouncer().url)
  }),
)
