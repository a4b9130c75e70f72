import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { postgresAvailability, testDatabase } from '@wow/rig'
import { memoryStore } from '@wow/store-memory'
import { postgresStore } from '@wow/store-postgres'
import { sqliteStore } from '@wow/store-sqlite'
import { describe, onTestFinished } from 'vitest'
import { forSuite, newPool, newSchema, PATIENT, suite } from '../postgres/testing/database.ts'

export type AnyStore = ReturnType<typeof sqliteStore>

/** Registers the tests once for each store. `newStore` gives an empty one, within a test. */
export function onEachStore(subject: string, register: (newStore: () => AnyStore) => void): void {
  describe(`${subject} in memory`, () => {
    register(() => memoryStore())
  })

  describe(`${subject} on SQLite`, () => {
    register(() => {
      const directory = mkdtempSync(join(tmpdir(), 'wow-store-'))
      onTestFinished(() => rmSync(directory, { recursive: true }))
      return sqliteStore(join(directory, 'store.db'))
    })
  })

  suite(`${subject} on PostgreSQL`, process.env.DATABASE_URL ? {} : postgresAvailability(), () => {
    const server = forSuite(testDatabase)
    register(() => postgresStore(newPool(server().url), { schema: newSchema(server().url), ...PATIENT }))
  })
}
