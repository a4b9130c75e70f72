// Linux lists the POSIX locks that were taken through a descriptor in /proc/self/fdinfo. The byte offsets below are part
// of SQLite's file format.
import { closeSync, openSync, readFileSync, readSync } from 'node:fs'
import { descriptorsOf, unlessClosed } from './descriptors.ts'

const ANY_LOCK = /^lock:/m
/** On the database. It keeps a connection that closes from deleting the WAL. */
const SHARED_LOCK = / 1073741826 1073742335$/m
/** On the `-shm` file. It keeps a connection that opens from resetting that file. */
const IN_USE_LOCK = / READ .* 128$/m
/** On the `-shm` file, during a write transaction. */
const WRITE_LOCK = / WRITE .* 120 \d+$/m

const buffer = Buffer.alloc(4096)

/** The locks that `node:sqlite` holds on a database for as long as it has the file open in WAL mode. */
export class HeldLocks {
  readonly #databaseInfo: number
  readonly #shmInfo: number

  private constructor(databaseDescriptor: number, shmDescriptor: number) {
    this.#databaseInfo = openSync(infoPath(databaseDescriptor), 'r')
    this.#shmInfo = openSync(infoPath(shmDescriptor), 'r')
  }

  /** Call this inside a read transaction, whose own lock shows whether this system lists locks at all. */
  static find(databaseId: string, shmId: string | undefined): HeldLocks | 'lost' | 'not listed' {
    const databases = descriptorsOf(databaseId)
    if (databases.length === 0) return 'not listed'
    // Each copy of SQLite opens the -shm file once. With no descriptor, node:sqlite is using a deleted one.
    const [shm, secondCopy] = descriptorsOf(shmId)
    if (shm === undefined || secondCopy !== undefined) return 'lost'
    const database = databases.find((descriptor) => lists(descriptor, SHARED_LOCK))
    if (database !== undefined) return new HeldLocks(database, shm)
    return lists(shm, ANY_LOCK) ? 'lost' : 'not listed'
  }

  /** A lock that another copy of SQLite has taken over is listed under that copy's descriptor, so it counts as lost. */
  areIntact(writing: boolean): boolean {
    const shm = reread(this.#shmInfo)
    return IN_USE_LOCK.test(shm) && (!writing || WRITE_LOCK.test(shm)) && this.holdsSharedLock()
  }

  holdsSharedLock(): boolean {
    return SHARED_LOCK.test(reread(this.#databaseInfo))
  }

  holdsWriteLock(): boolean {
    return WRITE_LOCK.test(reread(this.#shmInfo))
  }

  close(): void {
    closeSync(this.#databaseInfo)
    closeSync(this.#shmInfo)
  }
}

function lists(descriptor: number, lock: RegExp): boolean {
  return lock.test(unlessClosed(() => readFileSync(infoPath(descriptor), 'latin1')) ?? '')
}

function infoPath(descriptor: number): string {
  return `/proc/self/fdinfo/${descriptor}`
}

function reread(info: number): string {
  return buffer.toString('latin1', 0, readSync(info, buffer, 0, buffer.length, 0))
}
