import { copyFileSync, readFileSync, rmSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import BetterSqlite from 'better-sqlite3'
import type { EventLog } from '@wow/kernel'
import { describe, expect, onTestFinished, test } from 'vitest'
import { startChild } from './testing/child.ts'
import { closeStore, newPath, openStore, query } from './testing/files.ts'
import { append, renewal, SERVICE, SUBSCRIPTION, wholePartition } from './testing/requests.ts'

const REFUSAL = { name: 'StoreError', unchanged: true, message: expect.stringMatching(/store\.db: .*node:sqlite/) }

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
async function duringCommit(log: EventLog, work: () => void) {
  await log.checkpoints.register(SUBSCRIPTION, { partitions: 1, from: 'start' })
  return log.checkpoints.rewind(SUBSCRIPTION, { timeoutMs: 10_000, run: work })
}

test('a process that opens and closes the file with better-sqlite3, and is killed, loses no acknowledged row', async () => {
  const path = newPath()
  const child = await startChild('appendAroundSecondCopy', path)
  child.tell()
  const acknowledged = await child.next<string[]>()
  await child.kill()
  expect(acknowledged).toContain('row-0')
  expect(await storedIds(path)).toEqual(acknowledged)
})

test('once the WAL is deleted every call is refused, until the store is opened again', async () => {
  const { path, store, log, leases } = await storeWithOneRow()
  openSecondCopy(path).close()
  await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
  await expect(leases.renew(renewal('a'))).rejects.toMatchObject(REFUSAL)
  await expect(leases.routes(SERVICE)).rejects.toMatchObject(REFUSAL)
  await closeStore(store)
  await log.open()
  await log.append([append('second', 1)])
  expect(await storedIds(path)).toEqual(['first', 'second'])
})

test('a read does not answer from a deleted WAL', async () => {
  const { path, log } = await storeWithOneRow()
  openSecondCopy(path).close()
  await appendInAnotherProcess(path, 'newer')
  await expect(wholePartition(log)).rejects.toMatchObject(REFUSAL)
})

test.for([
  ['better-sqlite3', (path: string) => void openSecondCopy(path).close()],
  ['hand', (path: string) => rmSync(`${path}-wal`)],
] as const)('a commit during which the WAL is deleted by %s is in doubt', async ([, deleteWal]) => {
  const { path, log } = await storeWithOneRow()
  await expect(duringCommit(log, () => deleteWal(path))).rejects.toMatchObject({ ...REFUSAL, unchanged: false })
})

test('closing leaves alone the newer WAL of a process that was killed', async () => {
  const { path, store } = await storeWithOneRow()
  openSecondCopy(path).close()
  await (await appendInAnotherProcess(path, 'newer')).kill()
  await closeStore(store)
  expect(await storedIds(path)).toEqual(['first', 'newer'])
})

test('closing does not copy a deleted WAL over newer data', async () => {
  const { path, store, log } = await storeWithOneRow()
  query(path, 'CREATE TABLE notes (text)', "INSERT INTO notes VALUES ('old')")
  const own = new DatabaseSync(path)
  own.exec('SELECT * FROM notes')
  openSecondCopy(path).close()
  own.exec("UPDATE notes SET text = 'in the deleted WAL'")
  own.close()
  openSecondCopy(path).exec("UPDATE notes SET text = 'newer'").close()
  await log.append([append('refused', 1)]).catch(() => {})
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
    ['copying the file', (path: string) => copyFileSync(path, `${path}.copy`)],
    ['reading the -shm file', (path: string) => void readFileSync(`${path}-shm`)],
    ['a better-sqlite3 connection that stays open', (path: string) => void openSecondCopy(path)],
  ] as const)('%s stops the store, which lets go of the write lock', async ([, disturb]) => {
    const { path, log } = await storeWithOneRow()
    disturb(path)
    await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
    await (await appendInAnotherProcess(path, 'other')).kill()
    expect(query(path, 'SELECT count(*) FROM wow_log')).toEqual([2])
  })

  test('only the process that lost its locks stops', async () => {
    const { path, log } = await storeWithOneRow()
    const other = await appendInAnotherProcess(path, 'other')
    openSecondCopy(path).close()
    await expect(log.append([append('refused', 1)])).rejects.toMatchObject(REFUSAL)
    other.tell()
    await other.next()
    await other.kill()
    expect(await storedIds(path)).toEqual(['first', 'other', 'other'])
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
    await log.close()
    const reader = openSecondCopy(path)
    expect(reader.prepare('SELECT count(*) FROM wow_log').pluck().get()).toBe(2)
    expect(reader.pragma('integrity_check', { simple: true })).toBe('ok')
  })
})
