import { changeRoutines } from '../checkpoints/change-routines.ts'
import { lifecycleRoutines } from '../checkpoints/lifecycle-routines.ts'
import { progressRoutines } from '../checkpoints/progress-routines.ts'
import { eraseRoutines } from '../optional-ports/erasure.ts'
import { feedRoutine } from '../optional-ports/feed.ts'
import { historyRoutines } from '../optional-ports/history.ts'
import { restoreRoutines } from '../optional-ports/restorer.ts'
import { snapshotRoutines } from '../optional-ports/snapshots.ts'
import { timerRoutines } from '../optional-ports/timer-routines.ts'
import { dueRoutine } from '../retention/due-routine.ts'
import { retentionLookupRoutines } from '../retention/lookup-routines.ts'
import { sweepRoutine } from '../retention/sweep-routine.ts'
import type { Format } from '../sql/format.ts'
import { transactionRoutines } from '../transactions/transaction-sql.ts'
import { appendRoutines } from './append-routines.ts'
import { guardRoutine } from './erasure-guard.ts'
import { createFormat4, migrateToFormat5 } from './log-migrations.ts'
import { ORDER_SEQUENCE, orderRoutine, settledOrderRoutine } from './order-numbers.ts'
import { readRoutines } from './read-routines.ts'

/** The routines of the log itself, and then those of each optional port. */
const ROUTINES = [
  orderRoutine,
  settledOrderRoutine,
  appendRoutines,
  readRoutines,
  guardRoutine,
  snapshotRoutines,
  eraseRoutines,
  historyRoutines,
  feedRoutine,
  timerRoutines,
  lifecycleRoutines,
  changeRoutines,
  progressRoutines,
  transactionRoutines,
  retentionLookupRoutines,
  dueRoutine,
  sweepRoutine,
  restoreRoutines,
]
const READ_AND_WRITE = ['SELECT', 'INSERT', 'UPDATE']

export const logFormat: Format = {
  name: 'log',
  firstVersion: 4,
  migrations: [createFormat4, migrateToFormat5],
  routines: (schema) => ROUTINES.flatMap((routines) => routines(schema)),
  sequences: [ORDER_SEQUENCE],
  // Retention and dropping a subscription need more, but a node runs without those.
  privileges: {
    wow_log: READ_AND_WRITE,
    wow_log_types: READ_AND_WRITE,
    wow_log_partitions: READ_AND_WRITE,
    wow_log_snapshots: [...READ_AND_WRITE, 'DELETE'],
    wow_log_timers: [...READ_AND_WRITE, 'DELETE'],
    wow_log_subscriptions: ['SELECT', 'INSERT'],
    wow_log_checkpoints: READ_AND_WRITE,
    wow_log_set_aside: [...READ_AND_WRITE, 'DELETE'],
    wow_log_trimmed_types: ['SELECT'],
  },
}

/** The same tables, with the privileges that a sweep needs too. */
export const logFormatWithRetention: Format = {
  ...logFormat,
  privilegeHint: 'Retention is set on an aggregate, so this node must be able to delete rows.',
  privileges: {
    ...logFormat.privileges,
    wow_log: [...READ_AND_WRITE, 'DELETE'],
    wow_log_revisits: [...READ_AND_WRITE, 'DELETE'],
    wow_log_sweep_cursors: READ_AND_WRITE,
    wow_log_trimmed_types: ['SELECT', 'INSERT'],
  },
}
