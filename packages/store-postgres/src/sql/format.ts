import { identifier, literal } from './quoting.ts'

/** The tables and routines of the leases or of the log. */
export interface Format {
  readonly name: 'lease' | 'log'
  /** The version that the first migration creates. Earlier ones were never released, and are refused. Default: 1. */
  readonly firstVersion?: number
  /** Each returns the SQL that leads to the next version, given the quoted schema. A released one never changes. */
  readonly migrations: readonly ((schema: string) => string)[]
  /**
   * The routines of the newest version. Every migration recreates them all, so changing one needs a migration, even an
   * empty one. Older nodes may still be running: a routine whose arguments or result change meaning needs a new name.
   */
  readonly routines: (schema: string) => string[]
  /** What a node needs on each table, besides reading the version. */
  readonly privileges: Readonly<Record<string, readonly string[]>>
  /** Ends the error that names missing privileges. Default: advice for a client that only reads. */
  readonly privilegeHint?: string
  /** The sequences on which a node needs `USAGE`. Default: none. */
  readonly sequences?: readonly string[]
}

/** Any fixed number would do. The leases and the log share this lock, since either may create the schema. */
const MIGRATION_LOCK = 0x776f775f6d69

export function versionTable(format: Format): string {
  return `wow_${format.name}_format`
}

export function currentVersion({ firstVersion = 1, migrations }: Format): number {
  return firstVersion + migrations.length - 1
}

export function isUnreleased({ firstVersion = 1 }: Format, version: number): boolean {
  return version > 0 && version < firstVersion
}

/** The error message for tables of an unreleased format. */
export function unreleasedProblem({ name, firstVersion = 1 }: Format, schema: string): string {
  return (
    `the ${name} tables in the schema ${JSON.stringify(schema)} have a format before ${firstVersion}, which was never ` +
    'released and cannot be migrated. Use another schema, or drop the tables if their data is not needed.'
  )
}

/** Asks the catalog itself: `to_regclass` may answer from a cache that is older than a lock just granted. */
export function isInstalledSql(format: Format, schema: string): string {
  return `EXISTS (SELECT FROM pg_catalog.pg_tables
    WHERE schemaname = ${literal(schema)} AND tablename = '${versionTable(format)}')`
}

/** A condition on `pg_proc`. */
export function isOwnRoutineSql(format: Format, schema: string): string {
  return `pronamespace = ${literal(identifier(schema))}::regnamespace
    AND pg_catalog.starts_with(proname, 'wow_${format.name}_')`
}

/** One statement, under a lock that ends with its transaction. It leaves current or newer tables alone. */
export function migrationScript(format: Format, schemaName: string): string {
  const schema = identifier(schemaName)
  const versions = `${schema}.${versionTable(format)}`
  const { firstVersion = 1 } = format
  const steps = format.migrations.map(
    (migration, index) => `
IF (SELECT version FROM ${versions}) = ${index === 0 ? 0 : firstVersion + index - 1} THEN
${migration(schema)}
UPDATE ${versions} SET version = ${firstVersion + index};
END IF;`,
  )
  const body = `
DECLARE _routine regprocedure;
BEGIN
PERFORM pg_catalog.pg_advisory_xact_lock(${MIGRATION_LOCK});
IF NOT EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = ${literal(schemaName)}) THEN
  CREATE SCHEMA ${schema};
END IF;
IF NOT ${isInstalledSql(format, schemaName)} THEN
  CREATE TABLE ${versions} (version integer PRIMARY KEY);
  INSERT INTO ${versions} VALUES (0);
END IF;
IF (SELECT version FROM ${versions}) >= ${currentVersion(format)} THEN RETURN; END IF;
IF (SELECT version > 0 AND version < ${firstVersion} FROM ${versions}) THEN
  RAISE EXCEPTION USING MESSAGE = ${literal(unreleasedProblem(format, schemaName))};
END IF;
FOR _routine IN SELECT oid FROM pg_catalog.pg_proc WHERE ${isOwnRoutineSql(format, schemaName)} LOOP
  EXECUTE 'DROP ROUTINE ' || _routine::text;
END LOOP;${steps.join('')}
${format.routines(schema).join('\n')}
END
`
  return `DO ${literal(body)};\n`
}
