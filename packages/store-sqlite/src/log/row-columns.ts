import type { HistoryRow, LogRow, StoredRow } from '@wow/kernel'

/** The token of a row that was stored before rows had one. The rows of one commit share their time. */
export const DERIVED_TOKEN = '-1 - time * 1024 - position % 1024'
export const TOKEN = `coalesce(token, ${DERIVED_TOKEN})`

const AFTER_TOKEN = 'position, version, kind, revision, events'
const AFTER_HISTORY = 'type, request_id, time, writer, fingerprint, meta, trace, answer, cause'

/** What to select for a `HistoryTuple`, and for a `RowTuple`. */
export const HISTORY_FIELDS = `${TOKEN}, ${AFTER_TOKEN}`
export const ROW_FIELDS = `${HISTORY_FIELDS}, ${AFTER_HISTORY}`

/** The columns that a `RowTuple` is inserted into. */
export const ROW_COLUMNS = `token, ${AFTER_TOKEN}, ${AFTER_HISTORY}`

export type HistoryTuple = [
  token: number,
  position: number,
  version: number,
  kind: string,
  revision: number,
  events: string | null,
]

export type RowTuple = [
  ...HistoryTuple,
  type: string,
  requestId: string,
  time: number,
  writer: string,
  fingerprint: string | null,
  meta: string | null,
  trace: string | null,
  answer: string | null,
  cause: string | null,
]

export type StoredTuple = [...RowTuple, offset: number]

export function toTuple(row: LogRow): RowTuple {
  return [
    row.token,
    row.position,
    row.version,
    row.kind,
    row.revision,
    row.events,
    row.type,
    row.requestId,
    row.time,
    row.writer,
    row.fingerprint,
    row.meta,
    row.trace,
    row.answer,
    row.cause,
  ]
}

export function toHistoryRow([token, position, version, kind, revision, events]: [
  ...HistoryTuple,
  ...unknown[],
]): HistoryRow {
  return { token, position, version, kind, revision, events }
}

export function toStoredRow(tuple: [...StoredTuple, ...unknown[]]): StoredRow {
  return {
    token: tuple[0],
    position: tuple[1],
    version: tuple[2],
    kind: tuple[3],
    revision: tuple[4],
    events: tuple[5],
    type: tuple[6],
    requestId: tuple[7],
    time: tuple[8],
    writer: tuple[9],
    fingerprint: tuple[10],
    meta: tuple[11],
    trace: tuple[12],
    answer: tuple[13],
    cause: tuple[14],
    offset: tuple[15],
  }
}
