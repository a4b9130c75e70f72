import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { migrate } from './file/format.ts'
import { Connection } from './file/connection.ts'
import { sqliteStore } from './index.ts'
import { closeStore, newPath, openStore, query, tablesIn } from './testing/files.ts'
import { append, renewal, SERVICE } from './testing/requests.ts'

/** Opening fails with an error that names the file and the cause, and closes whichever connection it had used. */
async function expectRefusal(path: string, cause: string, parts: ('leases' | 'log')[] = ['leases', 'log']) {
  const exec = vi.spyOn(DatabaseSync.prototype, 'exec')
  onTestFinished(() => exec.mockRestore())
  for (const part of parts) {
    const error = await sqliteStore(path)
      [part].open()
      .then(undefined, (reason: unknown) => reason)
    expect(error).toMatchObject({ name: 'StoreError', unchanged: true, message: expect.stringContaining(cause) })
    expect((error as Error).message).toContain(path)
  }
  expect((exec.mock.contexts as DatabaseSync[]).filter((database) => database.isOpen)).toEqual([])
}

test('the file is not touched before open', () => {
  const path = newPath()
  sqliteStore(path)
  expect(existsSync(path)).toBe(false)
})

test.for([
  ['leases', 'wow_lease'],
  ['log', 'wow_log'],
] as const)('opening the %s creates only their tables', async ([part, prefix]) => {
  const path = newPath()
  const store = sqliteStore(path)
  await store[part].open()
  await store[part].close()
  expect(tablesIn(path)).toContain(`${prefix}_format`)
  expect(tablesIn(path).filter((name) => !String(name).startsWith(prefix))).toEqual([])
})

test("the owner's tables and user_version are left alone", async () => {
  const path = newPath()
  query(path, 'CREATE TABLE notes (text)', "INSERT INTO notes VALUES ('mine')", 'PRAGMA user_version = 42')
  await closeStore(await openStore(path))
  expect(query(path, 'SELECT text FROM notes')).toEqual(['mine'])
  expect(query(path, 'PRAGMA user_version')).toEqual([42])
})

test.for(['x', 'short', 'no database at all\n'.repeat(1000)])('a text file is refused untouched (%#)', async (text) => {
  const path = newPath()
  writeFileSync(path, text)
  await expectRefusal(path, 'file is not a database')
  expect(readFileSync(path, 'utf8')).toBe(text)
  expect(readdirSync(dirname(path))).toEqual(['store.db'])
})

test.for([
  ['leases', 'lease', 'wal'],
  ['log', 'log', 'wal'],
  ['log', 'log', 'delete'],
] as const)('a newer format of the %s is refused untouched (%#)', async ([part, name, journalMode]) => {
  const path = newPath()
  await closeStore(await openStore(path))
  query(path, `UPDATE wow_${name}_format SET version = 99`, `PRAGMA journal_mode = ${journalMode}`)
  const before = readFileSync(path)
  await expectRefusal(path, `its ${name} tables have the newer format 99`, [part])
  expect(readFileSync(path).equals(before)).toBe(true)
  expect(readdirSync(dirname(path))).toEqual(['store.db'])
})

test('a format table without a version is refused', async () => {
  const path = newPath()
  query(path, 'CREATE TABLE wow_log_format (version)')
  await expectRefusal(path, 'wow_log_format should hold a format version', ['log'])
  expect(tablesIn(path)).toEqual(['wow_log_format'])
})

test('a directory, a missing directory and a file in place of one are each named', async () => {
  const path = newPath()
  await expectRefusal(dirname(path), 'it is a directory')
  await expectRefusal(join(path, 'inner.db'), `the directory ${path} does not exist`)
  expect(readdirSync(dirname(path))).toEqual([])
  writeFileSync(path, '')
  await expectRefusal(join(path, 'inner.db'), `${path} is not a directory`)
})

test('a store that failed to open opens once the cause is gone', async () => {
  const path = join(newPath(), 'inner.db')
  const { leases } = sqliteStore(path)
  await expect(leases.open()).rejects.toThrow('does not exist')
  mkdirSync(dirname(path))
  await leases.open()
  expect(await leases.fixPartitions(SERVICE, 8)).toBe(8)
  await leases.close()
})

test.for([
  ['', {}, 'the path must be the name of a file, not ""'],
  [undefined, {}, 'the path must be the name of a file, not undefined'],
  [7, {}, 'the path must be the name of a file, not 7'],
  ['a\0.db', {}, 'the path must be the name of a file'],
  [':memory:', {}, 'memoryStore()'],
  ['a.db', null, 'sqliteStore("a.db"): The options must be an object'],
  ['a.db', { busyTimeout: 1 }, 'sqliteStore("a.db"): unknown option "busyTimeout" (the options are busyTimeoutMs)'],
  ['a.db', { busyTimeoutMs: -1 }, 'options.busyTimeoutMs must be'],
  ['a.db', { busyTimeoutMs: '5' }, 'options.busyTimeoutMs must be'],
  ['a.db', { busyTimeoutMs: NaN }, 'options.busyTimeoutMs must be'],
])('the path %j with the options %j is a TypeError', ([path, options, message]) => {
  const create = () => sqliteStore(path as never, options as never)
  expect(create).toThrow(TypeError)
  expect(create).toThrow(message as string)
})

test('the last close lets a waiting write end, and then lets go of the file', async () => {
  const path = newPath()
  const store = await openStore(path)
  await store.leases.close()
  await store.leases.close()
  await expect(store.leases.renew(renewal('a'))).rejects.toThrow('the lease store is not open')
  const appending = store.log.append([append('a', 1)])
  await store.log.close()
  expect(await appending).toEqual([1])
  // SQLite removes the WAL when the last connection closes.
  expect(readdirSync(dirname(path))).toEqual(['store.db'])
})

test('a log of format 1, which was never released, is refused untouched', async () => {
  const path = newPath()
  query(path, 'CREATE TABLE wow_log_format (version)', 'INSERT INTO wow_log_format VALUES (1)')
  const before = readFileSync(path)
  const refusal = 'its log tables have format 1, which was never released'
  await expectRefusal(path, refusal, ['log'])
  await expect(sqliteStore(path).log.scanner.listKinds(SERVICE)).rejects.toThrow(refusal)
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('migrations run in order from the stored version, all or none', async () => {
  const path = newPath()
  const connection = new Connection({ path, busyTimeoutMs: 1000 })
  onTestFinished(() => connection.close())
  const upTo = (...migrations: string[]) => migrate(connection, { name: 'test', firstVersion: 2, migrations })
  const steps = ['CREATE TABLE t (n); INSERT INTO t VALUES (1)', 'UPDATE t SET n = n + 1', 'UPDATE t SET n = n * 10']
  await upTo(steps[0]!)
  await expect(upTo(...steps, 'DROP TABLE absent')).rejects.toThrow('no such table')
  expect(query(path, 'SELECT version FROM wow_test_format')).toEqual([2])
  await upTo(...steps)
  expect(query(path, 'SELECT n FROM t')).toEqual([20])
  expect(connection.prepare('PRAGMA synchronous').get()).toEqual([2])
  expect(connection.prepare('PRAGMA fullfsync').get()).toEqual([1])
})
