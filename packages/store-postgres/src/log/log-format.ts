import { checkpointRoutines } from '../checkpoints/checkpoint-routines.ts'
import type { Format } from '../sql/format.ts'
import { transactionRoutines } from '../transactions/transaction-sql.ts'
import { appendRoutines } from './append-routines.ts'
import { eraseRoutines } from './erase-routines.ts'
import { guardRoutines } from './erasure-guard.ts'
import { logMigrations } from './log-migrations.ts'
import { pageRoutines } from './page-routines.ts'
import { queryRoutines } from './query-routines.ts'

const ROUTINES = [
  appendRoutines,
  queryRoutines,
  pageRoutines,
  guardRoutines,
  eraseRoutines,
  checkpointRoutines,
  transactionRoutines,
]
const READ_AND_WRITE = ['SELECT', 'INSERT', 'UPDATE']

export const logFormat: Format = {
  name: 'log',
  firstVersion: 4,
  migrations: logMigrations,
  routines: (schema) => ROUTINES.flatMap((routines) => routines(schema)),
  privileges: {
    wow_log: READ_AND_WRITE,
    wow_log_types: READ_AND_WRITE,
    wow_log_partitions: READ_AND_WRITE,
    wow_log_snapshots: [...READ_AND_WRITE, 'DELETE'],
    wow_log_subscriptions: ['SELECT', 'INSERT'],
    wow_log_checkpoints: READ_AND_WRITE,
    wow_log_set_aside: [...READ_AND_WRITE, 'DELETE'],
  },
}
