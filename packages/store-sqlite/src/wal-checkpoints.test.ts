// Before SQLite 3.51.3, a checkpoint that runs while another connection commits can lose that commit.
import { statSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WAL_LIMIT_BYTES } from './file/connection.ts'
import { closeStore, newPath, openStore } from './testing/files.ts'
import { append } from './testing/requests.ts'

const FILLS_THE_WAL = [append('large', 1, { events: `["${'e'.repeat(WAL_LIMIT_BYTES)}"]` })]

/** Calls the listener after each statement of the store that matches. */
function afterStatement(pattern: RegExp, listener: () => void) {
  const { exec } = DatabaseSync.prototype
  const spy = vi.spyOn(DatabaseSync.prototype, 'exec').mockImplementation(function (this: DatabaseSync, sql) {
    exec.call(this, sql)
    if (pattern.test(sql)) listener()
  })
  onTestFinished(() => spy.mockRestore())
  return spy
}

async function storeAndOtherWriter() {
  const path = newPath()
  const store = await openStore(path)
  const other = new DatabaseSync(path)
  onTestFinished(() => other.close())
  return { path, store, other, sizeBefore: statSync(path).size }
}

test('a checkpoint is put off while another connection holds the write lock', async () => {
  const { path, store, other, sizeBefore } = await storeAndOtherWriter()
  const spy = afterStatement(/^COMMIT/, () => other.exec('BEGIN IMMEDIATE'))
  await store.log.append(FILLS_THE_WAL)
  expect(statSync(path).size).toBe(sizeBefore)
  spy.mockRestore()
  other.exec('ROLLBACK')
  await store.log.append([append('small', 1)])
  expect(statSync(path).size).toBeGreaterThan(WAL_LIMIT_BYTES)
  await store.log.append([append('small', 2)])
  expect(statSync(`${path}-wal`).size).toBeLessThanOrEqual(WAL_LIMIT_BYTES)
})

test('closing runs no checkpoint while another connection holds the write lock', async () => {
  const { path, store, other, sizeBefore } = await storeAndOtherWriter()
  other.exec('BEGIN IMMEDIATE')
  await closeStore(store)
  expect(statSync(path).size).toBe(sizeBefore)
})
