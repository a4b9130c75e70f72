// Reads what the page routines give: the mark of a spent limit, the page, the offset, `ROW_COLUMNS`, and any extras.
import type { Page, PartitionRow, StoredRow } from '@wow/kernel'
import type { Row } from '../connection/query-runner.ts'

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

export function partitionRowOf(row: Row): PartitionRow {
  return Object.assign(storedRowOf(row), { aggregate: row[17]!, id: row[18]! })
}
