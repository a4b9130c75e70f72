import type pg from 'pg'
import { contractsOnSharedTables, onTestDatabase } from '../testing/contracts.ts'

const settings = [
  'default_transaction_isolation=serializable',
  'search_path=nowhere',
  'standard_conforming_strings=off',
  'enable_indexscan=off',
]

onTestDatabase((url) =>
  contractsOnSharedTables('postgresStore on a pool with unusual settings', url, {
    options: settings.map((setting) => `-c ${setting}`).join(' '),
    types: { getTypeParser: () => () => 'overridden' },
    binary: true,
  } as pg.PoolConfig),
)
