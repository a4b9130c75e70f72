import { quote } from '@wow/cluster-core/toolkit'
import type { Connection } from './connection.ts'
import { unchangedError } from './file-errors.ts'

/** The stored form of a set of tables. */
export interface Format {
  /** Its version is in the table `wow_<name>_format`, since `user_version` belongs to the file's owner. */
  readonly name: string
  /** The SQL at index n leads from version n to n + 1. A released one never changes. */
  readonly migrations: readonly string[]
}

/** Brings the tables up to date. Until their version is known to be usable, the file is only read. */
export async function migrate(connection: Connection, format: Format): Promise<void> {
  const latest = format.migrations.length
  const found = await connection.read(() => usableVersion(connection, format))
  await connection.configure()
  if (found === latest) return
  await connection.write('urgent', () => {
    // Another process may have got here first.
    for (const sql of format.migrations.slice(usableVersion(connection, format))) connection.exec(sql)
    const table = versionTable(format)
    connection.exec(`
      CREATE TABLE IF NOT EXISTS ${table} (version INTEGER NOT NULL) STRICT;
      DELETE FROM ${table};
      INSERT INTO ${table} VALUES (${latest})`)
  })
}

function versionTable({ name }: Format): string {
  return `wow_${name}_format`
}

function usableVersion(connection: Connection, format: Format): number {
  const { path } = connection.settings
  const table = versionTable(format)
  if (connection.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(table) === undefined) return 0
  const version = connection.prepare<[unknown]>(`SELECT version FROM ${table}`).get()?.[0]
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw unchangedError(path, `${table} should hold a format version, not ${quote(version)}`)
  }
  const latest = format.migrations.length
  if (version <= latest) return version
  const problem = `its ${format.name} tables have the newer format ${version}, and this code knows formats up to ${latest}`
  throw unchangedError(path, `${problem}; upgrade @wow/store-sqlite`)
}
