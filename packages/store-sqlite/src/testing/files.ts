import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { onTestFinished } from 'vitest'
import { sqliteStore, type SqliteStore, type SqliteStoreOptions } from '../index.ts'

/** A file that does not exist yet, alone in a directory that lasts for the test. */
export function newPath(): string {
  const directory = mkdtempSync(join(tmpdir(), 'wow-sqlite-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  return join(directory, 'store.db')
}

export async function openStore(path: string, options?: SqliteStoreOptions): Promise<SqliteStore> {
  const store = sqliteStore(path, options)
  onTestFinished(() => closeStore(store))
  await Promise.all([store.leases.open(), store.log.open()])
  return store
}

export async function closeStore({ leases, log }: SqliteStore): Promise<void> {
  await Promise.all([leases.close(), log.close()])
}

/** Runs statements on a connection of its own, as the file's owner might, and returns the last one's first column. */
export function query(path: string, ...statements: string[]): unknown[] {
  const database = new DatabaseSync(path)
  try {
    const results = statements.map((sql) => database.prepare(sql).all())
    return results.at(-1)!.map((row) => Object.values(row)[0])
  } finally {
    database.close()
  }
}

export function tablesIn(path: string): unknown[] {
  return query(path, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
}
