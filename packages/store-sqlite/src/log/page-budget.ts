import { Buffer } from 'node:buffer'
import type { LogRow, ScannedRow, StoredTimer } from '@wow/kernel'

/** Added to each row's size, so that rows without a payload also fill a page. */
const ROW_BYTES = 32

type AnyRow = Partial<LogRow & ScannedRow & StoredTimer>

/** Counts the bytes that one call returns against its limit. The first row is always allowed. */
export class PageBudget {
  #bytes = 0

  constructor(
    private readonly maxBytes: number,
    private readonly rowBytes = ROW_BYTES,
  ) {}

  get isSpent(): boolean {
    return this.#bytes > 0 && this.#bytes >= this.maxBytes
  }

  count({ events, timers, answer, meta, snapshot, definition }: AnyRow): void {
    this.#bytes += this.rowBytes + bytesOf(events) + bytesOf(timers) + bytesOf(answer) + bytesOf(meta)
    this.#bytes += bytesOf(snapshot?.state) + bytesOf(definition)
  }

  /** Stops the query as soon as the page is full, so that no further row is read. */
  fill<Tuple, Row extends AnyRow>(
    tuples: Iterable<Tuple>,
    toRow: (tuple: Tuple, index: number) => Row,
    maxRows: number,
  ): Row[] {
    const rows: Row[] = []
    for (const tuple of tuples) {
      const row = toRow(tuple, rows.length)
      this.count(row)
      if (rows.push(row) >= maxRows || this.isSpent) break
    }
    return rows
  }
}

function bytesOf(text: string | null | undefined): number {
  return text ? Buffer.byteLength(text) : 0
}
