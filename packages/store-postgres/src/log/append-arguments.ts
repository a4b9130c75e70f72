// How an append reaches its routine: a lone row as plain values, and a batch as one array for each column.
import type { Append, LogRow } from '@wow/kernel'
import { bigintArray, integerArray, textArray } from '../sql/arrays.ts'
import { ROW_COLUMNS } from './row-columns.ts'
import { streamArguments, streamsArguments } from './stream-arguments.ts'

export function loneRowArguments({ stream, previousToken, rows: [row] }: Append): unknown[] {
  return [...streamArguments(stream), stream.partition, previousToken, ...ROW_COLUMNS.map(({ field }) => row![field])]
}

export function batchArguments(batch: readonly Append[]): Buffer[] {
  const rows: LogRow[] = []
  const appendIndexes: number[] = []
  const firstRows: number[] = []
  batch.forEach((append, index) => {
    firstRows.push(rows.length + 1)
    for (const row of append.rows) {
      rows.push(row)
      appendIndexes.push(index)
    }
  })
  const streams = appendIndexes.map((index) => batch[index]!.stream)
  const columns = ROW_COLUMNS.map(({ field, type }) => {
    const values = rows.map((row) => row[field])
    return type === 'text' ? textArray(values as (string | null)[]) : bigintArray(values as number[])
  })
  const partitions = streams.map(({ partition }) => partition)
  const checks = [integerArray(firstRows), bigintArray(batch.map(({ previousToken }) => previousToken))]
  return [...streamsArguments(streams), integerArray(partitions), integerArray(appendIndexes), ...checks, ...columns]
}
