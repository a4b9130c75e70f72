// Pages of whole rows, for the history and the feed. The columns are plain text: JSON would cost more on both sides.
import type { Page, StoredRow } from '@wow/kernel'
import type { Row } from '../connection/query-runner.ts'
import { createReader, textTable, type Routine } from '../sql/routines.ts'
import { ROW_BYTES, ROW_COLUMNS, selected } from './row-columns.ts'

const STORED = ['partition_offset', ...ROW_COLUMNS.map(({ name }) => name)]
const PAYLOAD_BYTES = ['events', 'answer', 'meta'].map((name) => `coalesce(octet_length(_row_${name}), 0)`).join(' + ')

interface PageQuery {
  /** The number of the page, from 0. */
  readonly page: string
  readonly where: string
  readonly orderBy: string
  /** Names and expressions of text columns that follow the stored ones. */
  readonly extra?: Readonly<Record<string, string>>
}

function outputsOf({ extra = {} }: PageQuery): string[] {
  return ['page', ...STORED, ...Object.keys(extra)].map((name) => `_row_${name}`)
}

/** The loop's cursor reads little past the row that reaches a limit. That row is marked, and ends the call. */
export function returnPage(schema: string, query: PageQuery): string {
  const stored = ['partition_offset', ...ROW_COLUMNS.map(selected)]
  const values = [query.page, ...stored].map((value) => `(${value})::text`).concat(Object.values(query.extra ?? {}))
  return `
  FOR ${outputsOf(query).join(', ')} IN
    SELECT ${values.join(', ')} FROM ${schema}.wow_log AS log
    WHERE ${query.where} ORDER BY log.${query.orderBy} LIMIT _max_rows
  LOOP
    _max_rows := _max_rows - 1;
    _max_bytes := _max_bytes - (${PAYLOAD_BYTES} + ${ROW_BYTES});
    IF _max_rows <= 0 OR _max_bytes <= 0 THEN
      _spent := 'spent';
      RETURN NEXT;
      RETURN;
    END IF;
    RETURN NEXT;
  END LOOP;`
}

export function createPager(schema: string, query: PageQuery, routine: Routine): string {
  const parameters = { ...routine.parameters, _max_rows: 'bigint', _max_bytes: 'bigint' }
  return createReader(schema, { ...routine, parameters, indexOrder: true }, textTable(['_spent', ...outputsOf(query)]))
}

/** Each row has these columns: the mark of a reached limit, the page number, the offset, `ROW_COLUMNS` and any extras. */
export function toPages<Item>(found: readonly Row[], count: number, itemOf: (row: Row) => Item): Page<Item>[] {
  const pages = Array.from({ length: count }, (): Item[] => [])
  for (const row of found) pages[Number(row[1])]!.push(itemOf(row))
  const [spent, lastPage] = found.at(-1) ?? []
  const firstUnfinished = spent ? Number(lastPage) : Infinity
  return pages.map((rows, index) => ({ rows, more: index >= firstUnfinished }))
}

export function storedRowOf(row: Row): StoredRow {
  return {
    offset: Number(row[2]),
    position: Number(row[3]),
    version: Number(row[4]),
    time: Number(row[5]),
    revision: Number(row[6]),
    requestId: row[7]!,
    kind: row[8]!,
    type: row[9]!,
    writer: row[10]!,
    fingerprint: row[11] ?? null,
    meta: row[12] ?? null,
    trace: row[13] ?? null,
    answer: row[14] ?? null,
    events: row[15] ?? null,
    token: Number(row[16]),
  }
}
