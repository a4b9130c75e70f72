import { contractsOnNewTables, onTestDatabase } from '../testing/contracts.ts'

onTestDatabase((url) => contractsOnNewTables('postgresStore', url))
