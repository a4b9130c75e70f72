import type { DatabaseSync, SQLInputValue } from 'node:sqlite'
import { BetterSQLiteSession } from 'drizzle-orm/better-sqlite3/session'
import { BaseSQLiteDatabase, SQLiteSyncDialect } from 'drizzle-orm/sqlite-core'

export function drizzleOn(database: DatabaseSync): BaseSQLiteDatabase<'sync', unknown> {
  function prepare(sql: string) {
    const statement = database.prepare(sql)
    const returning = (arrays: boolean) => {
      statement.setReturnArrays(arrays)
      return statement
    }
    return {
      run: (...values: SQLInputValue[]) => statement.run(...values),
      get: (...values: SQLInputValue[]) => returning(false).get(...values),
      all: (...values: SQLInputValue[]) => returning(false).all(...values),
      raw: () => returning(true),
    }
  }
  function transaction(work: (tx: unknown) => unknown) {
    const beginning = (behavior: string) => (tx: unknown) => {
      database.exec(`BEGIN ${behavior}`)
      try {
        const result = work(tx)
        database.exec('COMMIT')
        return result
      } catch (error) {
        if (database.isTransaction) database.exec('ROLLBACK')
        throw error
      }
    }
    return { deferred: beginning('DEFERRED'), immediate: beginning('IMMEDIATE'), exclusive: beginning('EXCLUSIVE') }
  }
  const dialect = new SQLiteSyncDialect()
  const session = new BetterSQLiteSession({ prepare, transaction } as never, dialect, undefined)
  return new BaseSQLiteDatabase('sync', dialect, session as never, undefined)
}
