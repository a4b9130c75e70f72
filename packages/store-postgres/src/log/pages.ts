// Pages of whole rows. The columns are plain text: JSON would cost more on both sides.
import type { Page, StoredRow } from '@wow/kernel'
import type { Row } from '../connection/query-runner.ts'
import { createReader, textTable, type Routine } from '../sql/routines.ts'
import { ROW_BYTES, ROW_COLUMNS, selected } from './row-columns.ts'

const STORED = ['partition_offset', ...ROW_COLUMNS.map(({ name }) => name)]
const PAYLOAD_BYTES = ['events', 'timers', 'answer', 'meta']
  .map((name) => `coalesce(octet_length(_row_${name}), 0)`)
  .join(' + ')

interface PageQuery {
  readonly where: string
  readonly orderBy: string
  /** Names and expressions of columns that follow the stored ones. */
  readonly extra?: Readonly<Record<string, string>>
}

/**
 * A function that runs the routine's body and then returns the page. The loop's cursor reads little past the row that
 * reaches a limit. That row is marked, and ends the call.
 */
export function createPager(schema: string, { where, orderBy, extra = {} }: PageQuery, routine: Routine): string {
  const outputs = [...STORED, ...Object.keys(extra)].map((name) => `_row_${name}`)
  const values = ['partition_offset', ...ROW_COLUMNS.map(selected), ...Object.values(extra)]
  const parameters = { ...routine.parameters, _max_rows: 'bigint', _max_bytes: 'bigint' }
  const body = `${routine.body}
  FOR ${outputs.join(', ')} IN
    SELECT ${values.map((value) => `(${value})::text`).join(', ')} FROM ${schema}.wow_log AS log
    WHERE ${where} ORDER BY ${orderBy} LIMIT _max_rows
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
  return createReader(schema, { ...routine, parameters, body, indexOrder: true }, textTable(['_spent', ...outputs]))
}

/** Each row has these columns: the mark of a reached limit, the offset, `ROW_COLUMNS` and any extras. */
export function toPage<Item>(found: readonly Row[], itemOf: (row: Row) => Item): Page<Item> {
  return { rows: found.map(itemOf), more: Boolean(found.at(-1)?.[0]) }
}

export function extrasOf(row: Row): Row {
  return row.slice(1 + STORED.length)
}

export function storedRowOf(row: Row): StoredRow {
  return {
    offset: Number(row[1]),
    position: Number(row[2]),
    version: Number(row[3]),
    time: Number(row[4]),
    revision: Number(row[5]),
    requestId: row[6]!,
    kind: row[7]!,
    type: row[8]!,
    writer: row[9]!,
    fingerprint: row[10] ?? null,
    meta: row[11] ?? null,
    trace: row[12] ?? null,
    answer: row[13] ?? null,
    events: row[14] ?? null,
    token: Number(row[15]),
    cause: row[16] ?? null,
    timers: row[17] ?? null,
  }
}
