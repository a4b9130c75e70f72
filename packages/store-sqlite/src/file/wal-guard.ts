import { existsSync, statSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { HeldLocks } from './held-locks.ts'

const ABANDON_RETRY_MS = 100

const LOST_WAL =
  'the store has stopped, because its -wal file was deleted or this process lost its locks on the database. ' +
  'That happens when the process also opens the file with another SQLite library, such as better-sqlite3, or with ' +
  'node:fs. Use only node:sqlite on this file, also for backups, and restart the process'

/**
 * Stops a connection that can no longer rely on its WAL.
 *
 * POSIX locks belong to the process. A second copy of SQLite in it does not see them, and closing any descriptor of a
 * file drops them. The next connection to close then takes itself for the last one and deletes the WAL. SQLite does not
 * notice, and goes on committing to the deleted file.
 */
export class WalGuard {
  readonly #database: DatabaseSync
  readonly #path: string
  readonly #walPath: string
  #keeper: DatabaseSync | undefined
  #locks: HeldLocks | undefined
  #walInode: number | undefined
  #walBytes = 0
  #stopped = false
  #abandonTimer: NodeJS.Timeout | undefined

  constructor(database: DatabaseSync) {
    this.#database = database
    this.#path = database.location()!
    this.#walPath = `${this.#path}-wal`
  }

  get stopped(): boolean {
    return this.#stopped
  }

  /** As of the last check. */
  get walBytes(): number {
    return this.#walBytes
  }

  /** Call this once the connection has read in WAL mode. Until then every check passes. */
  start(): void {
    if (this.#walInode !== undefined) return
    const keeper = (this.#keeper ??= new DatabaseSync(this.#path, { readOnly: true }))
    let locks: ReturnType<typeof HeldLocks.find>
    keeper.exec('BEGIN')
    try {
      keeper.exec('PRAGMA schema_version')
      locks = HeldLocks.find(this.#path)
    } finally {
      if (keeper.isTransaction) keeper.exec('ROLLBACK')
    }
    if (locks instanceof HeldLocks) this.#locks = locks
    this.#walInode = statSync(this.#walPath, { throwIfNoEntry: false })?.ino
    if (locks === 'lost' || this.#walInode === undefined || !existsSync(`${this.#path}-shm`)) this.#stop()
    this.check()
  }

  throwIfStopped(): void {
    if (this.#stopped) throw new Error(LOST_WAL)
  }

  /** Lost locks never come back, so a check that passes vouches for all that the connection did before it. */
  check(): void {
    if (!this.#stopped && !this.#isIntact()) this.#stop()
    this.throwIfStopped()
  }

  /** Call this at the start of a write transaction, so that a loss found here leaves no doubt. */
  checkWriteLock(): void {
    if (!(this.#locks?.areIntact(true) ?? this.#isIntact())) this.#stop()
    this.throwIfStopped()
  }

  /** Closes the connection. If it is the file's last and its WAL is intact, SQLite checkpoints and deletes the WAL. */
  close(): void {
    if (this.#stopped || !this.#isIntact()) return this.#abandon()
    this.#locks?.close()
    this.#keeper?.close()
    this.#database.close()
  }

  #isIntact(): boolean {
    if (this.#walInode === undefined) return true
    // The inode number cannot be reused while SQLite has the deleted file open.
    const wal = statSync(this.#walPath, { throwIfNoEntry: false })
    if (wal?.ino !== this.#walInode) return false
    this.#walBytes = wal.size
    return this.#locks?.areIntact(false) ?? true
  }

  /** Does not wait for `close`, because Node.js would close the connection in the usual way when the process exits. */
  #stop(): void {
    this.#stopped = true
    if (!this.#locks?.otherCopyIsWriting()) return this.#abandon()
    // Letting go now would release the other copy's write lock too, and let other processes into its transaction.
    this.#abandonTimer = setTimeout(() => this.#stop(), ABANDON_RETRY_MS).unref()
  }

  /**
   * A usual close would copy the deleted WAL over newer data, and delete whichever WAL now has its name. SQLite does
   * neither while another connection is open, nor on a read-only connection. So the read-only keeper closes last.
   */
  #abandon(): void {
    clearTimeout(this.#abandonTimer)
    if (!this.#database.isOpen) return
    // The transaction is empty. A rollback would edit the WAL index, which this connection may no longer have locked.
    if (this.#database.isTransaction) this.#database.exec('COMMIT')
    this.#locks?.close()
    this.#database.close()
    this.#keeper?.close()
  }
}
