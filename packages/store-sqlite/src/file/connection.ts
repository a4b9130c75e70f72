import { performance } from 'node:perf_hooks'
import type { DatabaseSync, SQLInputValue } from 'node:sqlite'
import type { Settings } from '../settings.ts'
import { retryWhileBusy } from './busy-retry.ts'
import { CallbackDatabase } from './callback-database.ts'
import { uncertainCommitError, unchangedError } from './file-errors.ts'
import { openDatabase } from './open-database.ts'
import { checkpointUnderWriteLock } from './wal-checkpoint.ts'
import { LostLocksError, WalGuard } from './wal-guard.ts'
import { WriteQueue, type Priority } from './write-queue.ts'
import { WriteTurns } from './write-turns.ts'

/** Large, so that a checkpoint copies a busy index page once for many commits. */
export const WAL_LIMIT_BYTES = 32 * 2 ** 20
const CACHE_KIB = 16 * 2 ** 10

/** A prepared statement whose rows are tuples, which cost less to build than objects. */
export interface Statement<Row extends unknown[] = []> {
  run(...parameters: SQLInputValue[]): { changes: number; lastInsertRowid: number }
  get(...parameters: SQLInputValue[]): Row | undefined
  all(...parameters: SQLInputValue[]): Row[]
  iterate(...parameters: SQLInputValue[]): Iterable<Row>
}

export function prepareOn<Row extends unknown[]>(database: DatabaseSync, sql: string): Statement<Row> {
  const statement = database.prepare(sql)
  statement.setReturnArrays(true)
  return statement as unknown as Statement<Row>
}

/** Runs synchronous transactions on the file, and waits for its locks without blocking the event loop. */
export class Connection {
  readonly callbackDatabase: CallbackDatabase
  readonly #database: DatabaseSync
  readonly #guard: WalGuard
  readonly #turns = new WriteTurns()
  readonly #writes: WriteQueue
  readonly #unsettled = new Set<Promise<unknown>>()
  #dataVersion: Statement<[number]> | undefined
  #lastDataVersion = 0
  #generation = 0
  #configuredGeneration: number | undefined

  constructor(readonly settings: Settings) {
    this.#database = openDatabase(settings.path)
    this.callbackDatabase = new CallbackDatabase(this.#database, () => this.#generation)
    this.#guard = WalGuard.join(this.#database)
    this.#writes = new WriteQueue(settings, () => this.#turns.pauseMs(performance.now()))
  }

  /** Rises when the connection reopens, which invalidates its statements and whatever was cached from them. */
  get generation(): number {
    return this.#generation
  }

  /** Preparing may have to read the schema, so it belongs inside `read` or `write`. */
  prepare<Row extends unknown[] = []>(sql: string): Statement<Row> {
    return prepareOn(this.#database, sql)
  }

  exec(sql: string): void {
    this.#database.exec(sql)
  }

  /** Call this before the first write. The journal mode is stored in the file; the other settings are per connection. */
  configure(): Promise<void> {
    return this.#retry(() => this.#configure())
  }

  /** Runs the work on one snapshot, without waiting for queued writes. */
  read<T>(work: () => T): Promise<T> {
    return this.#retry(() => {
      this.exec('BEGIN')
      try {
        return work()
      } finally {
        this.#rollBackIfOpen()
        this.#guard.check()
      }
    })
  }

  /** Runs the work under the file's write lock, and resolves once it is durable. */
  write<T>(priority: Priority, work: () => T): Promise<T> {
    return this.#track(this.#writes.add(priority, () => this.#withRecovery(() => this.#transact(work))))
  }

  /** First waits for the calls in progress, which `busyTimeoutMs` bounds. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#unsettled)
    try {
      this.#withRecovery(() => this.#guard.check())
    } catch {
      // Without a recovery there is no last checkpoint, and the WAL stays for whoever opens the file next.
    }
    this.#guard.leave(this.#database)
  }

  #configure(): void {
    const [mode] = this.prepare<[string]>('PRAGMA journal_mode = WAL').all()[0]!
    if (mode !== 'wal') throw unchangedError(this.settings.path, 'its file system does not support WAL mode')
    // secure_delete is always on: an erasure could not reach what earlier writes had moved or replaced without it.
    this.exec(`
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON;
      PRAGMA secure_delete = ON;
      PRAGMA cache_size = -${CACHE_KIB};
      PRAGMA wal_autocheckpoint = 0;
      PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES}`)
    // A connection that has just switched to WAL mode opens the WAL at its next read.
    this.exec('PRAGMA schema_version')
    this.#guard.start()
    this.#configuredGeneration = this.#generation
  }

  /** Retries once if the locks were lost. A commit is never retried, since it may have taken effect. */
  #withRecovery<T>(attempt: () => T): T {
    try {
      this.#reopenIfClosed()
      return attempt()
    } catch (error) {
      if (!(error instanceof LostLocksError)) throw error
      this.#reopenIfClosed()
      return attempt()
    }
  }

  #reopenIfClosed(): void {
    this.#guard.recover()
    if (!this.#database.isOpen) {
      this.#database.open()
      this.#generation++
      this.#dataVersion = undefined
    }
    if (this.#configuredGeneration !== undefined && this.#configuredGeneration < this.#generation) this.#configure()
  }

  #transact<T>(work: () => T): T {
    this.exec('BEGIN IMMEDIATE')
    this.#guard.checkWriteLock(this.#database)
    try {
      this.#turns.locked(performance.now(), this.#othersWrote())
      const result = work()
      this.#commit()
      this.#checkpointIfDue()
      return result
    } finally {
      this.#turns.released(performance.now())
      this.#rollBackIfOpen()
    }
  }

  #commit(): void {
    try {
      this.exec('COMMIT')
      this.#guard.check()
    } catch (error) {
      throw uncertainCommitError(this.settings.path, error)
    }
  }

  /** Some errors make SQLite roll back by itself. */
  #rollBackIfOpen(): void {
    try {
      if (this.#database.isOpen && this.#database.isTransaction) this.exec('ROLLBACK')
    } catch {
      // The original error is more useful than this one. An open transaction cannot commit later, since every BEGIN now fails.
    }
  }

  #othersWrote(): boolean {
    const before = this.#lastDataVersion
    this.#dataVersion ??= this.prepare('PRAGMA data_version')
    this.#lastDataVersion = this.#dataVersion.get()![0]
    return this.#lastDataVersion !== before
  }

  /** After a checkpoint, the next write restarts the WAL and truncates its file to the limit. */
  #checkpointIfDue(): void {
    try {
      if (this.#guard.walBytes > WAL_LIMIT_BYTES) checkpointUnderWriteLock(this.#database)
    } catch {
      // The commit has succeeded anyway, and the next commit tries the checkpoint again.
    }
  }

  #retry<T>(attempt: () => T): Promise<T> {
    return this.#track(retryWhileBusy(this.settings, () => this.#withRecovery(attempt)))
  }

  #track<T>(call: Promise<T>): Promise<T> {
    const forget = () => this.#unsettled.delete(call)
    this.#unsettled.add(call)
    call.then(forget, forget)
    return call
  }
}
