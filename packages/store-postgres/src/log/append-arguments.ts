// Encodes the arguments of the append routines: plain values for a single row, and one array per column for a batch.
import type { Append, LogRow, Stream } from '@wow/kernel'
import { bigintArray, integerArray, textArray } from '../sql/arrays.ts'
import { ROW_COLUMNS } from './row-columns.ts'
import { streamArguments, streamsArguments } from './stream-arguments.ts'

export function singleRowArguments({ stream, previousToken, rows: [row] }: Append): unknown[] {
  return [...streamArguments(stream), stream.partition, previousToken, ...ROW_COLUMNS.map(({ field }) => row![field])]
}

export function batchArguments(batch: readonly Append[]): Buffer[] {
  const rows: LogRow[] = []
  const appendOfRow: number[] = []
  const firstRows: number[] = []
  batch.forEach((append, index) => {
    firstRows.push(rows.length + 1)
    for (const row of append.rows) {
      rows.push(row)
      appendOfRow.push(index + 1)
    }
  })
  firstRows.push(rows.length + 1)
  const streams = batch.map(({ stream }) => stream)
  const columns = ROW_COLUMNS.map(({ field, type }) => {
    const values = valuesOf(rows, field)
    return type === 'text' ? textArray(values as (string | null)[]) : bigintArray(values as number[])
  })
  return [
    ...streamsArguments(streams),
    integerArray(streams.map(({ partition }) => partition)),
    integerArray(firstInSamePartition(streams)),
    integerArray(firstRows),
    bigintArray(batch.map(({ previousToken }) => previousToken)),
    integerArray(appendOfRow),
    ...columns,
  ]
}

/** For each stream, the number, from 1, of the first stream with the same service, context and partition. */
function firstInSamePartition(streams: readonly Stream[]): number[] {
  const contexts: { service: string; context: string; firsts: Map<number, number> }[] = []
  return streams.map(({ service, context, partition }, index) => {
    let known = contexts.find((it) => it.context === context && it.service === service)
    if (known === undefined) contexts.push((known = { service, context, firsts: new Map() }))
    if (!known.firsts.has(partition)) known.firsts.set(partition, index + 1)
    return known.firsts.get(partition)!
  })
}

/** Most columns are the same in all rows of a batch, and are then sent once. */
function valuesOf(rows: readonly LogRow[], field: keyof LogRow): LogRow[keyof LogRow][] {
  const first = rows[0]![field]
  // The routine looks these up by row.
  const isKey = field === 'position' || field === 'requestId'
  return !isKey && rows.every((row) => row[field] === first) ? [first] : rows.map((row) => row[field])
}
