import { copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { copyFile as copyInBackground } from 'node:fs/promises'
import { DatabaseSync, type StatementSync } from 'node:sqlite'
import BetterSqlite from 'better-sqlite3'
import type { CompleteEventLog } from '@wow/kernel'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { startChild } from './testing/child.ts'
import { closeStore, newPath, openStore, query } from './testing/files.ts'
import { append, renewal, SERVICE, SUBSCRIPTION, wholePartition } from './testing/requests.ts'

const REFUSAL = { name: 'StoreError', unchanged: true, message: expect.stringMatching(/store\.db: .*node:sqlite/) }
const DELETED = { name: 'StoreError', message: expect.stringMatching(/store\.db: .*deleted or replaced/) }

function openAndCloseSecondCopy(path: string) {
  openSecondCopy(path).close()
}

function copyFile(path: string) {
  copyFileSync(path, `${path}.copy`)
}

function openOwn(path: string) {
  const database = new DatabaseSync(path)
  onTestFinished(() => void (database.isOpen && database.close()))
  database.exec('SELECT * FROM sqlite_schema')
  return database
}

function appendOnceRecovered(log: CompleteEventLog, id: string) {
  return vi.waitFor(() => log.append([append(id, 1)]), 10_000)
}

function openSecondCopy(path: string) {
  const database = new BetterSqlite(path)
  onTestFinished(() => void database.close())
  database.exec('SELECT * FROM sqlite_schema')
  return database
}

async function storeWithOneRow() {
  const path = newPath()
  const store = await openStore(path)
  await store.log.append([append('first', 1)])
  return { path, store, ...store }
}

/** Resolves once another process has stored a row with this id. That process keeps the file open. */
async function appendInAnotherProcess(path: string, id: string) {
  const child = await startChild('append', path, id)
  child.tell()
  await child.next()
  return child
}

async function storedIds(path: string) {
  const { log } = await openStore(path)
  expect(query(path, 'PRAGMA integrity_check')).toEqual(['ok'])
  return (await wholePartition(log)).map(({ id }) => id)
}

/** Runs the work in the middle of one of the store's transactions, as another thread might. */
async function duringCommit(log: CompleteEventLog, work: (database: DatabaseSync) => void) {
  await log.checkpoints.register(SUBSCRIPTION, { partitions: 1, from: 'start' })
  return log.checkpoints.rewind(SUBSCRIPTION, { partitions: 1, stamp: 1 }, { timeoutMs: 10_000, run: work })
}

test('a process that opens and closes the file with better-sqlite3, and is killed, loses no acknowledged row', async () => {
  const path = newPath()
  const child = await startChild('appendAroundSecondCopy', path)
  child.tell()
  const acknowledged = await child.next<string[]>()
  await child.kill()
  expect(acknowledged).toHaveLength(100)
  expect(await storedIds(path)).toEqual(acknowledged)
})

test('the waiting calls of every store on the file succeed after the WAL is deleted', async () => {
  const { path, log, leases } = await storeWithOneRow()
  const [busy, idle] = [await openStore(path), await openStore(path)]
  const calls = [log.append([append('second', 1)]), busy.log.append([append('third', 1)]), leases.renew(renewal('a'))]
  openAndCloseSecondCopy(path)
  await Promise.all([...calls, leases.routes(SERVICE)])
  await closeStore(idle)
  expect((await storedIds(path)).toSorted()).toEqual(['first', 'second', 'third'])
})

test('a read does not answer from a deleted WAL', async () => {
  const { path, log } = await storeWithOneRow()
  openAndCloseSecondCopy(path)
  await appendInAnotherProcess(path, 'newer')
  expect(await wholePartition(log)).toMatchObject([{ id: 'first' }, { id: 'newer' }])
})

test('a commit during which the WAL is deleted is in doubt, and is not repeated', async () => {
  const { path, log } = await storeWithOneRow()
  const deleteWal = vi.fn(() => openAndCloseSecondCopy(path))
  await expect(duringCommit(log, deleteWal)).rejects.toMatchObject({ ...REFUSAL, unchanged: false })
  await log.append([append('second', 1)])
  expect(deleteWal).toHaveBeenCalledOnce()
  expect(await storedIds(path)).toEqual(['first', 'second'])
})

test("a recovery keeps the connection's settings, and the statements and functions of earlier callbacks", async () => {
  const { path, log } = await storeWithOneRow()
  let kept: StatementSync
  await duringCommit(log, (database) => {
    database.function('twice', (value) => 2 * Number(value))
    kept = database.prepare(`
      SELECT CAST(twice(2) AS INTEGER) AS four, *
      FROM pragma_secure_delete, pragma_foreign_keys, pragma_journal_size_limit`)
    kept.setReadBigInts(true)
  })
  openAndCloseSecondCopy(path)
  let row: unknown
  expect(await duringCommit(log, () => void (row = kept.get()))).toBe('committed')
  expect(row).toEqual({ four: 4n, secure_delete: 1n, foreign_keys: 1n, journal_size_limit: 2n ** 25n })
  expect(() => kept.get()).toThrow('only until')
})

test("the store waits for the user's own connection, whose close then spares a newer WAL", async () => {
  const { path, log } = await storeWithOneRow()
  const own = openOwn(path)
  openAndCloseSecondCopy(path)
  await (await appendInAnotherProcess(path, 'newer')).kill()
  await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
  await expect(wholePartition(log)).rejects.toMatchObject(REFUSAL)
  own.close()
  await appendOnceRecovered(log, 'last')
  expect(await storedIds(path)).toEqual(['first', 'newer', 'last'])
})

test("the user's own connection does not checkpoint the deleted WAL while the store waits", async () => {
  const { path, log } = await storeWithOneRow()
  const own = openOwn(path)
  own.exec("CREATE TABLE notes (text); INSERT INTO notes VALUES ('old')")
  openAndCloseSecondCopy(path)
  own.exec("UPDATE notes SET text = 'in the deleted WAL'")
  openSecondCopy(path).exec("UPDATE notes SET text = 'newer'").close()
  await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
  own.close()
  await appendOnceRecovered(log, 'last')
  expect(query(path, 'SELECT text FROM notes')).toEqual(['newer'])
})

test.for([[['-wal']], [['', '-wal', '-shm']], ...(process.platform === 'linux' ? [[['-wal', '-shm']]] : [])])(
  'the store does not go on without its commits after %j is deleted by hand',
  async ([suffixes]) => {
    const { path, log } = await storeWithOneRow()
    for (const suffix of suffixes!) rmSync(path + suffix)
    await expect(log.append([append('second', 1)])).rejects.toMatchObject(DELETED)
    await expect(wholePartition(log)).rejects.toMatchObject({ ...DELETED, unchanged: true })
  },
)

test('closing leaves alone the newer WAL of a process that was killed', async () => {
  const { path, store } = await storeWithOneRow()
  openSecondCopy(path).close()
  await (await appendInAnotherProcess(path, 'newer')).kill()
  await closeStore(store)
  expect(await storedIds(path)).toEqual(['first', 'newer'])
})

test('closing does not copy a deleted WAL over newer data', async () => {
  const { path, store } = await storeWithOneRow()
  query(path, 'CREATE TABLE notes (text)', "INSERT INTO notes VALUES ('old')")
  const own = new DatabaseSync(path)
  own.exec('SELECT * FROM notes')
  openSecondCopy(path).close()
  own.exec("UPDATE notes SET text = 'in the deleted WAL'")
  own.close()
  openSecondCopy(path).exec("UPDATE notes SET text = 'newer'").close()
  await closeStore(store)
  expect(query(path, 'SELECT text FROM notes')).toEqual(['newer'])
  expect(await storedIds(path)).toEqual(['first'])
})

test('the store does not open beside a node:sqlite connection whose WAL was deleted', async () => {
  const path = newPath()
  const own = new DatabaseSync(path)
  onTestFinished(() => own.close())
  own.exec('PRAGMA journal_mode = WAL; CREATE TABLE notes (text)')
  openSecondCopy(path).close()
  await expect(openStore(path)).rejects.toMatchObject(REFUSAL)
})

test('node:sqlite may open, write, back up and close the file at any time', async () => {
  const path = newPath()
  const earlier = new DatabaseSync(path)
  earlier.exec('PRAGMA journal_mode = WAL; CREATE TABLE notes (text)')
  const { log } = await openStore(path)
  earlier.close()
  await log.append([append('first', 1)])
  query(path, "INSERT INTO notes VALUES ('mine')", `VACUUM INTO '${path}.backup'`)
  await closeStore(await openStore(path))
  await log.append([append('second', 1)])
  expect(await storedIds(path)).toEqual(['first', 'second'])
  expect(await storedIds(`${path}.backup`)).toEqual(['first'])
})

describe.runIf(process.platform === 'linux')('while the WAL is still there', () => {
  // Without the locks, any process that closes the file deletes the WAL, even just after a commit was acknowledged.
  test.for([
    ['copying the file', copyFile],
    ['reading the -shm file', (path: string) => void readFileSync(`${path}-shm`)],
    ['opening and closing better-sqlite3', openAndCloseSecondCopy],
  ] as const)('after %s the store takes its locks again, beside another process', async ([, disturb]) => {
    const { path, log } = await storeWithOneRow()
    const other = await appendInAnotherProcess(path, 'other')
    for (const position of [1, 2]) {
      disturb(path)
      await log.append([append('mine', position)])
    }
    other.tell()
    await other.next()
    await other.kill()
    const closer = await startChild('tryLock', path)
    closer.tell()
    expect(await closer.next()).toBe('free')
    expect(existsSync(`${path}-wal`)).toBe(true)
    await log.append([append('mine', 3)])
    expect(await storedIds(path)).toEqual(['first', 'other', 'mine', 'mine', 'other', 'mine'])
  })

  test.for([
    ['better-sqlite3', openSecondCopy],
    ['node:sqlite, after a copy of the file,', (path: string) => [openOwn(path), copyFile(path)][0]!],
  ] as const)('while %s stays open the store fails, and leaves the write lock free', async ([, open]) => {
    const { path, log } = await storeWithOneRow()
    const connection = open(path)
    await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
    await (await appendInAnotherProcess(path, 'other')).kill()
    connection.close()
    await appendOnceRecovered(log, 'last')
    expect(await storedIds(path)).toEqual(['first', 'other', 'last'])
  })

  test('closing right after a copy still moves every commit into the database file', async () => {
    const { path, store } = await storeWithOneRow()
    copyFile(path)
    await closeStore(store)
    copyFile(path)
    expect(await storedIds(`${path}.copy`)).toEqual(['first'])
  })

  test('copies in the background lose no acknowledged row', async () => {
    const { path, log } = await storeWithOneRow()
    for (let position = 1; position <= 50; position++) {
      const copied = copyInBackground(path, `${path}.copy`)
      await vi.waitFor(() => log.append([append('mine', position)]), 10_000)
      await copied
    }
    expect(await storedIds(path)).toHaveLength(51)
  })

  test('the store does not open beside better-sqlite3', async () => {
    const { path, store } = await storeWithOneRow()
    await closeStore(store)
    await appendInAnotherProcess(path, 'other')
    openSecondCopy(path)
    await expect(openStore(path)).rejects.toMatchObject(REFUSAL)
  })

  test('the store neither writes into a transaction of better-sqlite3, nor lets other processes in', async () => {
    const { path, log } = await storeWithOneRow()
    await appendInAnotherProcess(path, 'other')
    const second = openSecondCopy(path).exec('BEGIN IMMEDIATE; CREATE TABLE notes (text)')
    await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
    const writer = await startChild('tryLock', path)
    writer.tell()
    expect(await writer.next()).toBe('database is locked')
    second.exec('COMMIT').close()
    await appendOnceRecovered(log, 'last')
    expect(await storedIds(path)).toEqual(['first', 'other', 'last'])
    expect(query(path, 'SELECT count(*) FROM notes')).toEqual([0])
  })
})
