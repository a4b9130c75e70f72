import { identifier, literal } from './quoting.ts'

/** The stored form of one half of the store. */
export interface Format {
  readonly name: 'lease' | 'log'
  /** Version n is the result of the first n. Each gets the quoted schema. A released one never changes. */
  readonly migrations: readonly ((schema: string) => string)[]
  /** What a node needs on each table, besides reading the version. */
  readonly privileges: Readonly<Record<string, readonly string[]>>
}

/** Any fixed number would do. Both halves share it, since either may create the schema. */
const MIGRATION_LOCK = 0x776f775f6d69

export function versionTable(format: Format): string {
  return `wow_${format.name}_format`
}

/** Asks the catalog itself: `to_regclass` may answer from a cache that is older than a lock just granted. */
export function isInstalledSql(format: Format, schema: string): string {
  return `EXISTS (SELECT FROM pg_catalog.pg_tables
    WHERE schemaname = ${literal(schema)} AND tablename = '${versionTable(format)}')`
}

/** One statement, under a lock that ends with its transaction. It changes nothing that is current or newer. */
export function migrationScript(format: Format, schemaName: string): string {
  const schema = identifier(schemaName)
  const versions = `${schema}.${versionTable(format)}`
  const steps = format.migrations.map(
    (migration, index) => `
IF (SELECT version FROM ${versions}) = ${index} THEN
${migration(schema)}
UPDATE ${versions} SET version = ${index + 1};
END IF;`,
  )
  const body = `
BEGIN
PERFORM pg_catalog.pg_advisory_xact_lock(${MIGRATION_LOCK});
IF NOT EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = ${literal(schemaName)}) THEN
  CREATE SCHEMA ${schema};
END IF;
IF NOT ${isInstalledSql(format, schemaName)} THEN
  CREATE TABLE ${versions} (version integer PRIMARY KEY);
  INSERT INTO ${versions} VALUES (0);
END IF;${steps.join('')}
END
`
  return `DO ${literal(body)};\n`
}
