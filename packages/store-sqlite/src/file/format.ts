import { quote } from '@wow/cluster-core/toolkit'
import type { Connection } from './connection.ts'

/** The tables of the leases or of the log. */
export interface Format {
  /** Its version is in the table `wow_<name>_format`, since `user_version` belongs to the file's owner. */
  readonly name: string
  /** The version that the first migration creates. Earlier ones were never released, and are refused. */
  readonly firstVersion: number
  /** Each is the SQL that leads to the next version. A released one never changes. */
  readonly migrations: readonly string[]
}

/** Brings the tables up to date. Until their version is known to be usable, the file is only read. */
export async function migrate(connection: Connection, format: Format): Promise<void> {
  const latest = currentVersion(format)
  const found = await connection.read(() => readVersion(connection, format))
  await connection.configure()
  if (found === latest) return
  await connection.write('urgent', () => {
    // Another process may have got here first.
    const version = readVersion(connection, format)
    const applied = version === 0 ? 0 : version - format.firstVersion + 1
    for (const sql of format.migrations.slice(applied)) connection.exec(sql)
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

function currentVersion({ firstVersion, migrations }: Format): number {
  return firstVersion + migrations.length - 1
}

/** Returns 0 if the tables are missing, and throws if this code cannot use their version. */
export function readVersion(file: Pick<Connection, 'prepare'>, format: Format): number {
  const table = versionTable(format)
  if (file.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(table) === undefined) return 0
  const version = file.prepare<[unknown]>(`SELECT version FROM ${table}`).get()?.[0]
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw new Error(`${table} should hold a format version, not ${quote(version)}`)
  }
  if (version < format.firstVersion) {
    throw new Error(
      `its ${format.name} tables have format ${version}, which was never released and cannot be migrated. ` +
        'Use another file, or drop the tables if their data is not needed',
    )
  }
  const latest = currentVersion(format)
  if (version <= latest) return version
  const problem = `its ${format.name} tables have the newer format ${version}, and this code knows formats up to ${latest}`
  throw new Error(`${problem}; upgrade @wow/store-sqlite`)
}
