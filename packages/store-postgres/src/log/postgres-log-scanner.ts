import type { AggregateKind, LogScanner, Page, PageLimits, ScannedRow } from '@wow/kernel'
import { storeError } from '../connection/failures.ts'
import type { PgPool } from '../connection/pg.ts'
import { QueryRunner, type Row } from '../connection/query-runner.ts'
import { readVersion } from '../prepare-tables.ts'
import type { Settings } from '../settings.ts'
import { identifier } from '../sql/quoting.ts'
import { logFormat } from './log-format.ts'
import { DERIVED_TOKEN, ROW_BYTES, TOKEN } from './row-columns.ts'

const FIRST_FORMAT_WITH_TOKENS = 5

/** Queries the tables directly, since the routines are those of whichever version last migrated them. */
export class PostgresLogScanner implements LogScanner {
  readonly #schema: string

  constructor(
    private readonly pool: PgPool,
    private readonly settings: Settings,
  ) {
    this.#schema = identifier(settings.schema)
  }

  async listKinds(service: string): Promise<AggregateKind[]> {
    await this.#format()
    const sql = `SELECT context, aggregate FROM ${this.#schema}.wow_log_types AS kind WHERE service = $1 AND (
      SELECT true FROM ${this.#schema}.wow_log WHERE type_key = kind.type_key AND position > 0 ORDER BY id, position LIMIT 1)`
    return (await this.#query(sql, [service])).map(([context, aggregate]) => ({
      service,
      context: context!,
      aggregate: aggregate!,
    }))
  }

  async scan(
    { service, context, aggregate }: AggregateKind,
    after: Pick<ScannedRow, 'id' | 'position'>,
    { maxRows, maxBytes }: PageLimits,
  ): Promise<Page<ScannedRow>> {
    const token = (await this.#format()) < FIRST_FORMAT_WITH_TOKENS ? DERIVED_TOKEN : TOKEN
    const bytes = `${ROW_BYTES} + coalesce(octet_length(events), 0) + coalesce(octet_length(state), 0)`
    const sql = `
SELECT id, position::text, token::text, version::text, revision::text, kind, events, tag, state FROM (
  SELECT page.*, tag, state, sum(${bytes}) OVER (ORDER BY page.id, page.position) - (${bytes}) AS bytes_before FROM (
    SELECT type_key, id, position, ${token} AS token, version, revision, kind, events FROM ${this.#schema}.wow_log AS log
    WHERE type_key = (
      SELECT type_key FROM ${this.#schema}.wow_log_types WHERE service = $1 AND context = $2 AND aggregate = $3
    ) AND (id, position) > ($4, $5) AND position > 0 ORDER BY id, position LIMIT $6
  ) AS page LEFT JOIN ${this.#schema}.wow_log_snapshots USING (type_key, id, position)
) AS weighed WHERE bytes_before < $7 ORDER BY weighed.id, weighed.position`
    const found = await this.#query(sql, [service, context, aggregate, after.id, after.position, maxRows, maxBytes])
    return { rows: found.map(scannedRowOf), more: found.length > 0 }
  }

  async #format(): Promise<number> {
    const { schema } = this.settings
    const format = await readVersion((text) => this.#query(text, []), logFormat, schema)
    if (format > 0 && format <= logFormat.migrations.length) return format
    const problem =
      format === 0 ? 'holds no Wow log' : `has the newer log format ${format}. Upgrade @wow/store-postgres.`
    throw storeError(`the schema ${JSON.stringify(schema)} ${problem}`, { unchanged: true })
  }

  #query(text: string, values: unknown[]): Promise<Row[]> {
    return new QueryRunner(this.pool).run({ text, values, effect: 'read' }, this.settings.queryTimeoutMs)
  }
}

function scannedRowOf([id, position, token, version, revision, kind, events = null, tag, state]: Row): ScannedRow {
  return {
    id: id!,
    position: Number(position),
    token: Number(token),
    version: Number(version),
    revision: Number(revision),
    kind: kind!,
    events,
    snapshot: tag === null ? undefined : { tag: tag!, state: state! },
  }
}
