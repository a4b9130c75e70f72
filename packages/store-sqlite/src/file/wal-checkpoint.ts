import { DatabaseSync } from 'node:sqlite'

/**
 * Copies the WAL into the database while nobody can write, or throws SQLite's busy error. That matters twice:
 *
 * - Under steady load from several processes, a checkpoint that lets others write never reaches the end of the WAL,
 *   which then grows without bound.
 * - Before SQLite 3.51.3, a checkpoint can lose a commit that restarts the WAL at the same moment
 *   (https://sqlite.org/wal.html#walresetbug).
 *
 * A RESTART checkpoint takes the write lock itself, but runs without it when it is busy. So a second connection holds
 * the lock: a connection cannot checkpoint inside its own transaction.
 */
export function checkpointUnderWriteLock(database: DatabaseSync): void {
  const lockHolder = new DatabaseSync(database.location()!, { timeout: 0 })
  try {
    lockHolder.exec('BEGIN IMMEDIATE')
    database.exec('PRAGMA wal_checkpoint(PASSIVE)')
  } finally {
    lockHolder.close()
  }
}
