import type { LogRow } from '@wow/kernel'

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

export function toRow(tuple: RowTuple): LogRow {
  const [position, version, kind, revision, events, type, requestId, time, writer, fingerprint, meta, trace, answer] =
    tuple
  return { position, version, kind, revision, events, type, requestId, time, writer, fingerprint, meta, trace, answer }
}
