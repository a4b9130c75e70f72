import { statSync } from 'node:fs'
import { performance } from 'node:perf_hooks'
import { DatabaseSync } from 'node:sqlite'
import { descriptorsOf, fileId, fileIdAt } from './descriptors.ts'
import { HeldLocks } from './held-locks.ts'

/** An attempt to recover looks at every descriptor of the process, which is too slow for every call. */
const RECOVERY_INTERVAL_MS = 100

const DELETED_FILES =
  'the database or its -wal file was deleted or replaced while in use, so acknowledged commits may be missing. ' +
  'Stop every process that uses it, and check it or restore a backup'

export class LostLocksError extends Error {
  constructor() {
    super(
      'this process lost its locks on the database, which happens when it opens the file with node:fs or with another ' +
        'SQLite library, such as better-sqlite3. The store recovers once the process has closed its other connections ' +
        'to the file, including those of node:sqlite. To avoid this, use only node:sqlite on the file, also for backups',
    )
  }
}

const guardsByFileId = new Map<string, WalGuard>()

/**
 * Closes the stores' connections to a file when they can no longer rely on its WAL, and decides when they may reopen.
 *
 * POSIX locks belong to the process. A second copy of SQLite in it does not see them, and closing any descriptor of a
 * file drops them. The next connection to close then assumes that it is the last one, checkpoints the WAL and deletes it.
 * SQLite does not notice, and goes on committing to the deleted file. It takes the locks again only after all of its
 * connections in the process have closed, so the stores of one file share a guard.
 */
export class WalGuard {
  readonly #databases = new Set<DatabaseSync>()
  /**
   * The last connection to close would copy a deleted WAL over newer data, and delete whichever WAL now has its name.
   * A read-only connection does neither, so this one is closed after all others, including the user's own.
   */
  #lastToClose: DatabaseSync | undefined
  /** A connection whose empty write transaction shares its lock with another copy of SQLite. Ending it unlocks both. */
  #sharingWriteLock: DatabaseSync | undefined
  #locks: HeldLocks | undefined
  #walId: string | undefined
  #shmId: string | undefined
  #walBytes = 0
  #state: 'unstarted' | 'intact' | 'lost' | 'deleted' = 'unstarted'
  #nextRecoveryAt = 0

  private constructor(
    private readonly path: string,
    private readonly id: string,
  ) {}

  static join(database: DatabaseSync): WalGuard {
    const path = database.location()!
    const id = fileIdAt(path)!
    const guard = guardsByFileId.get(id) ?? new WalGuard(path, id)
    guardsByFileId.set(id, guard)
    guard.#databases.add(database)
    return guard
  }

  /** As of the last check. */
  get walBytes(): number {
    return this.#walBytes
  }

  /** Call this once a connection has read in WAL mode. Until then every check passes. */
  start(): void {
    if (this.#state !== 'unstarted') return
    const reader = this.#openLastToClose()
    reader.exec('BEGIN')
    try {
      reader.exec('PRAGMA schema_version')
      this.#walId = fileIdAt(`${this.path}-wal`)
      this.#shmId = fileIdAt(`${this.path}-shm`)
      const locks = HeldLocks.find(this.id, this.#shmId)
      if (locks instanceof HeldLocks) this.#locks = locks
      this.#state = locks === 'lost' ? 'lost' : 'intact'
    } finally {
      if (reader.isTransaction) reader.exec('ROLLBACK')
    }
    this.check()
  }

  /** Lost locks never come back by themselves, so a check that passes covers everything done before it. */
  check(): void {
    if (!this.#isIntact()) this.#closeAndThrow()
  }

  /** Call this at the start of a write transaction, when a failure has surely changed nothing. */
  checkWriteLock(database: DatabaseSync): void {
    if (this.#locks?.areIntact(true) ?? this.#isIntact()) return
    if (this.#locks?.holdsWriteLock() === false) this.#sharingWriteLock = database
    else endEmptyTransaction(database)
    this.#closeAndThrow()
  }

  /** Returns if nothing was lost, or if the connections are all closed and may reopen. Otherwise it throws. */
  recover(): void {
    if (this.#state === 'unstarted' || this.#state === 'intact') return
    if (this.#state === 'deleted' || performance.now() < this.#nextRecoveryAt) this.#closeAndThrow()
    if (this.#wasDeletedByHand()) this.#state = 'deleted'
    else if (this.#releaseFile()) this.#state = 'unstarted'
    else this.#nextRecoveryAt = performance.now() + RECOVERY_INTERVAL_MS
    if (this.#state !== 'unstarted') this.#closeAndThrow()
  }

  /** Closes the connection. If it is the file's last and its WAL is intact, SQLite checkpoints and deletes the WAL. */
  leave(database: DatabaseSync): void {
    this.#databases.delete(database)
    const last = this.#databases.size === 0
    if (last) guardsByFileId.delete(this.id)
    if (last && this.#isIntact()) this.#closeLastToClose()
    this.#close(database)
    if (last) this.#closeLastToClose()
  }

  #isIntact(): boolean {
    if (this.#state !== 'intact') return this.#state === 'unstarted'
    const wal = statSync(`${this.path}-wal`, { bigint: true, throwIfNoEntry: false })
    if (wal === undefined || fileId(wal) !== this.#walId) return false
    this.#walBytes = Number(wal.size)
    return this.#locks?.areIntact(false) ?? true
  }

  /** Closes at once what it can, because Node.js might close the read-only connection first when the process exits. */
  #closeAndThrow(): never {
    if (this.#state === 'intact') this.#state = this.#wasDeletedByHand() ? 'deleted' : 'lost'
    for (const database of this.#databases) if (database.isOpen && !database.isTransaction) database.close()
    throw this.#state === 'deleted' ? new Error(DELETED_FILES) : new LostLocksError()
  }

  /**
   * If the files were deleted by hand, no checkpoint has saved the WAL's commits, and reopening would hide their loss.
   * SQLite itself deletes the -shm file before the WAL, and neither while the shared lock is held.
   */
  #wasDeletedByHand(): boolean {
    if (fileIdAt(this.path) !== this.id) return true
    if (fileIdAt(`${this.path}-wal`) === this.#walId) return false
    const shmRemains = this.#shmId !== undefined && fileIdAt(`${this.path}-shm`) === this.#shmId
    return shmRemains || this.#locks?.holdsSharedLock() === true
  }

  /** Tries to make `node:sqlite` forget the locks that it believes it holds. */
  #releaseFile(): boolean {
    // Each copy of SQLite opens the -shm file once. Closing our descriptors would drop a second copy's locks.
    if (descriptorsOf(this.#shmId, fileIdAt(`${this.path}-shm`)).length > 1) return false
    if (this.#sharingWriteLock) this.#close(this.#sharingWriteLock)
    // A transaction callback of one store may be calling another store.
    if ([...this.#databases].some((database) => database.isOpen && database.isTransaction)) return false
    for (const database of this.#databases) this.#close(database)
    this.#closeLastToClose()
    if (descriptorsOf(this.#shmId).length === 0) return true
    try {
      this.#openLastToClose().exec('PRAGMA schema_version')
    } catch {
      // The user's connection keeps the index of a deleted WAL alive. The read may fail, but the file is now held open.
    }
    return false
  }

  #close(database: DatabaseSync): void {
    if (database === this.#sharingWriteLock) {
      this.#sharingWriteLock = undefined
      endEmptyTransaction(database)
    }
    if (database.isOpen) database.close()
  }

  #openLastToClose(): DatabaseSync {
    return (this.#lastToClose ??= new DatabaseSync(this.path, { readOnly: true }))
  }

  #closeLastToClose(): void {
    this.#locks?.close()
    this.#lastToClose?.close()
    this.#locks = this.#lastToClose = undefined
  }
}

/** A rollback would edit the WAL index, which this connection may no longer have locked. */
function endEmptyTransaction(database: DatabaseSync): void {
  database.exec('COMMIT')
}
