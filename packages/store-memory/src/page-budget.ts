import { Buffer } from 'node:buffer'
import type { LogRow, Page, PageLimits } from '@wow/kernel'

/** Counts what one call returns against its limits. The byte limit always allows the first row. */
export class PageBudget {
  #bytes = 0

  constructor(private readonly limits: PageLimits) {}

  /** The rows from the index on, as far as the limits allow. They are the stored objects, not copies. */
  take<Row>(
    stored: readonly Row[],
    from: number,
    bytesOf: (row: Row) => number,
    maxRows = this.limits.maxRows,
  ): Page<Row> {
    const end = Math.min(stored.length, from + maxRows)
    let index = from
    while (index < end && (this.#bytes === 0 || this.#bytes < this.limits.maxBytes))
      this.#bytes += bytesOf(stored[index++]!)
    return { rows: stored.slice(from, index), more: index < stored.length }
  }
}

export function eventBytes({ events }: LogRow): number {
  return Buffer.byteLength(events ?? '')
}

export function historyRowBytes(row: LogRow): number {
  return eventBytes(row) + Buffer.byteLength(row.timers ?? '')
}

export function feedRowBytes(row: LogRow): number {
  return eventBytes(row) + Buffer.byteLength(row.meta ?? '')
}

export function wholeRowBytes(row: LogRow): number {
  return historyRowBytes(row) + Buffer.byteLength(row.meta ?? '') + Buffer.byteLength(row.answer ?? '')
}
