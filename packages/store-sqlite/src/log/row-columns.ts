import type { HistoryRow, LogRow, PartitionRow, StoredRow } from '@wow/kernel'

/** The columns that hold a `LogRow`, in the order of `RowTuple`. */
export const ROW_COLUMNS =
  'position, version, kind, revision, events, type, request_id, time, writer, fingerprint, meta, trace, answer'

export type HistoryTuple = [position: number, version: number, kind: string, revision: number, events: string | null]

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
]

export type StoredTuple = [...RowTuple, offset: number]

export type PartitionTuple = [...StoredTuple, aggregate: string, id: string]

export function toTuple(row: LogRow): RowTuple {
  return [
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
  ]
}

export function toHistoryRow([position, version, kind, revision, events]: HistoryTuple): HistoryRow {
  return { position, version, kind, revision, events }
}

export function toStoredRow(tuple: [...StoredTuple, ...unknown[]]): StoredRow {
  return {
    position: tuple[0],
    version: tuple[1],
    kind: tuple[2],
    revision: tuple[3],
    events: tuple[4],
    type: tuple[5],
    requestId: tuple[6],
    time: tuple[7],
    writer: tuple[8],
    fingerprint: tuple[9],
    meta: tuple[10],
    trace: tuple[11],
    answer: tuple[12],
    offset: tuple[13],
  }
}

export function toPartitionRow(tuple: PartitionTuple): PartitionRow {
  return Object.assign(toStoredRow(tuple), { aggregate: tuple[14], id: tuple[15] })
}
