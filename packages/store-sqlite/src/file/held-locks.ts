// Linux lists the POSIX locks that were taken through a descriptor in /proc/self/fdinfo. The byte offsets below are part
// of SQLite's file format.
import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from 'node:fs'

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
  readonly #shmPath: string
  readonly #shmDescriptor: string
  readonly #databaseInfo: number
  readonly #shmInfo: number

  private constructor(path: string, databaseDescriptor: string, shmDescriptor: string) {
    this.#shmPath = `${path}-shm`
    this.#shmDescriptor = shmDescriptor
    this.#databaseInfo = openSync(infoPath(databaseDescriptor), 'r')
    this.#shmInfo = openSync(infoPath(shmDescriptor), 'r')
  }

  /** Call this inside a read transaction, whose own lock shows whether this system lists locks at all. */
  static find(path: string): HeldLocks | 'lost' | 'not listed' {
    const descriptors = openDescriptors()
    const shm = descriptors.get(`${path}-shm`) ?? []
    if (shm.length === 0) return descriptors.has(`${path}-shm (deleted)`) ? 'lost' : 'not listed'
    // Each copy of SQLite opens the -shm file once, however many connections it has.
    if (shm.length > 1) return 'lost'
    if (!lists(shm[0]!, ANY_LOCK)) return 'not listed'
    const database = descriptors.get(path)?.find((descriptor) => lists(descriptor, SHARED_LOCK))
    return database === undefined ? 'lost' : new HeldLocks(path, database, shm[0]!)
  }

  /** A lock that another copy of SQLite has taken over is listed under that copy's descriptor, so it counts as lost. */
  areIntact(writing: boolean): boolean {
    const shm = reread(this.#shmInfo)
    return IN_USE_LOCK.test(shm) && (!writing || WRITE_LOCK.test(shm)) && SHARED_LOCK.test(reread(this.#databaseInfo))
  }

  /** Whether another copy of SQLite in this process is inside a write transaction. */
  otherCopyIsWriting(): boolean {
    const shm = openDescriptors().get(this.#shmPath) ?? []
    return shm.some((descriptor) => descriptor !== this.#shmDescriptor && lists(descriptor, WRITE_LOCK))
  }

  close(): void {
    closeSync(this.#databaseInfo)
    closeSync(this.#shmInfo)
  }
}

/** By the path of the file. Empty where there is no /proc. */
function openDescriptors(): Map<string | undefined, string[]> {
  const descriptors = unlessGone(() => readdirSync('/proc/self/fd')) ?? []
  return Map.groupBy(descriptors, (descriptor) => unlessGone(() => readlinkSync(`/proc/self/fd/${descriptor}`)))
}

function lists(descriptor: string, lock: RegExp): boolean {
  return lock.test(unlessGone(() => readFileSync(infoPath(descriptor), 'latin1')) ?? '')
}

function infoPath(descriptor: string): string {
  return `/proc/self/fdinfo/${descriptor}`
}

function reread(info: number): string {
  return buffer.toString('latin1', 0, readSync(info, buffer, 0, buffer.length, 0))
}

/** Another thread may close a descriptor at any moment. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
