import type { StoreError } from '@wow/cluster-core'
import { storeError } from './connection/failures.ts'
import type { QueryRunner, Row } from './connection/query-runner.ts'
import type { Settings } from './settings.ts'
import {
  currentVersion,
  isInstalledSql,
  isOwnRoutineSql,
  isUnreleased,
  migrationScript,
  unreleasedProblem,
  versionTable,
  type Format,
} from './sql/format.ts'
import { identifier, literal } from './sql/quoting.ts'

type Read = (text: string) => Promise<Row[]>

/** Creating the tables may have to wait for other nodes that do the same. */
const CREATION_TIMEOUT_MS = 10_000
/** An upgrade may read the whole log to build an index. */
const UPGRADE_TIMEOUT_MS = 3_600_000

function refusal(problem: string): StoreError {
  return storeError(problem, { unchanged: true })
}

/** Checks the database, migrates the tables if that is needed and allowed, and checks the user's privileges. */
export async function prepareTables(runner: QueryRunner, format: Format, settings: Settings): Promise<void> {
  const { schema, queryTimeoutMs } = settings
  const read: Read = (text) => runner.run({ text, effect: 'read' }, queryTimeoutMs)
  const tables = `the ${format.name} tables in the schema ${JSON.stringify(schema)}`
  const current = currentVersion(format)
  await checkDatabase(read, settings)
  let version = await readVersion(read, format, schema)
  if (version < current && settings.migrate) {
    const creationMs = Math.max(queryTimeoutMs, CREATION_TIMEOUT_MS)
    const timeoutMs = version === 0 ? creationMs : Math.max(queryTimeoutMs, UPGRADE_TIMEOUT_MS)
    // Commands queue behind a migration that waits for a lock, so that wait stays short in an upgrade too.
    await migrate(runner, migrationScript(format, schema), { lockTimeoutMs: Math.floor(creationMs * 0.9), timeoutMs })
    version = await readVersion(read, format, schema)
  }
  if (version > current) {
    throw refusal(`${tables} have the newer format ${version}, not ${current}. Upgrade @wow/store-postgres.`)
  }
  if (version < current) {
    const state = version === 0 ? 'are missing' : `have the older format ${version}, not ${current}`
    const remedy = settings.readOnly ? 'start a node first' : 'set migrate: true'
    throw refusal(`${tables} ${state}. Apply the SQL from migrationSql(), or ${remedy}.`)
  }
  const missing = await missingPrivileges(read, format, settings)
  if (missing.length === 0) return
  const hint = settings.readOnly
    ? ''
    : `. ${format.privilegeHint ?? 'A client that only reads can set readOnly: true.'}`
  throw refusal(`the pool's user lacks privileges on ${tables}: ${missing.join(', ')}${hint}`)
}

async function checkDatabase(read: Read, settings: Settings): Promise<void> {
  const [row] = await read(`SELECT pg_catalog.current_setting('server_encoding'),
    pg_catalog.pg_is_in_recovery()::text, pg_catalog.current_setting('transaction_read_only')`)
  const [encoding, isReplica, readOnly] = row!
  if (encoding !== 'UTF8') throw refusal(`the database has the encoding ${encoding}, and the store needs UTF8`)
  if (isReplica === 'true') throw refusal('the server is a read-only replica, and the store needs the primary')
  if (readOnly === 'on' && !settings.readOnly)
    throw refusal('the connection is read-only (default_transaction_read_only is on)')
}

/** 0 if the tables are missing. */
export async function readVersion(read: Read, format: Format, schema: string): Promise<number> {
  const [installed] = await read(`SELECT (${isInstalledSql(format, schema)})::text`)
  if (installed![0] !== 'true') return 0
  const rows = await read(`SELECT version::text FROM ${identifier(schema)}.${versionTable(format)}`)
  if (rows.length !== 1) throw refusal(`${versionTable(format)} should hold one version, but has ${rows.length} rows`)
  const version = Number(rows[0]![0])
  if (isUnreleased(format, version)) throw refusal(unreleasedProblem(format, schema))
  return version
}

/** Statements sent as one text are one transaction, which the server ends without hearing from the client again. */
async function migrate(
  runner: QueryRunner,
  script: string,
  { lockTimeoutMs, timeoutMs }: { lockTimeoutMs: number; timeoutMs: number },
): Promise<void> {
  const text = `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = ${Math.floor(timeoutMs)};
    SET LOCAL lock_timeout = ${lockTimeoutMs}; SET LOCAL search_path = pg_catalog, pg_temp; ${script}`
  await runner.run({ text, effect: 'repeatable-write' }, timeoutMs)
}

async function missingPrivileges(read: Read, format: Format, { schema, readOnly }: Settings): Promise<string[]> {
  const needs = Object.entries(format.privileges).flatMap(([table, privileges]) =>
    (readOnly ? ['SELECT'] : privileges).map((privilege) => `('${table}', '${privilege}')`),
  )
  const sequences = readOnly ? [] : (format.sequences ?? [])
  const inSchema = `${literal(`${identifier(schema)}.`)} || name`
  const rows = await read(`SELECT privilege || ' on ' || name FROM (VALUES ${needs.join()}) AS need (name, privilege)
    WHERE NOT pg_catalog.has_table_privilege(${inSchema}, privilege)
    UNION ALL SELECT 'USAGE on ' || name FROM pg_catalog.unnest('{${sequences.join()}}'::text[]) AS name
    WHERE NOT pg_catalog.has_sequence_privilege(${inSchema}, 'USAGE')
    UNION ALL SELECT 'EXECUTE on ' || proname FROM pg_catalog.pg_proc
    WHERE ${isOwnRoutineSql(format, schema)} AND NOT pg_catalog.has_function_privilege(oid, 'EXECUTE')
    ORDER BY 1`)
  return rows.map(([need]) => need!)
}
