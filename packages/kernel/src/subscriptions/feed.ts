import { bytesOf } from '../log/rows.ts'
import type { PartitionRow } from '../ports/partition-feed.ts'
import type { Cursor } from './cursor.ts'
import type { SubscriberParts } from './subscriber-parts.ts'

/** Past so many pages, committed rows are left to be read from the log. */
const PAGES_KEPT = 4
const MIN_PAGE_ROWS = 1000

interface Inbox {
  readonly rows: PartitionRow[]
  /** The offset of the last row that came in. */
  reached: number
}

/** The rows that follow each cursor, without a gap: pushed by this node's commits where possible, and else read. */
export class Feed {
  rows = 0
  #bytes = 0
  #isReading = false
  readonly #inboxes = new Map<Cursor, Inbox>()
  /** Both sets go round: whoever has had a turn joins again at the end. */
  readonly #filled = new Set<Cursor>()
  readonly #behind = new Set<Cursor>()
  readonly #pageRows: number

  constructor(private readonly parts: SubscriberParts) {
    this.#pageRows = Math.max(parts.subscription.maxBatchSize, MIN_PAGE_ROWS)
  }

  /** Starts over after the offset. */
  open(cursor: Cursor, offset = cursor.offset): void {
    this.close(cursor)
    this.#inboxes.set(cursor, { rows: [], reached: offset })
    this.learnOf(cursor, 0)
  }

  close(cursor: Cursor): void {
    for (const row of this.#inboxes.get(cursor)?.rows ?? []) this.#count(row, -1)
    this.#inboxes.delete(cursor)
    this.#filled.delete(cursor)
    this.#behind.delete(cursor)
  }

  putBack(cursor: Cursor): void {
    const first = this.#inboxes.get(cursor)?.rows[0]
    if (first) this.open(cursor, first.offset - 1)
  }

  /** The partition has a row at this offset. */
  learnOf(cursor: Cursor, offset: number): void {
    cursor.lastOffset = Math.max(cursor.lastOffset, offset)
    if ((this.#inboxes.get(cursor)?.reached ?? Infinity) < cursor.lastOffset) this.#behind.add(cursor)
  }

  push(cursor: Cursor, rows: readonly PartitionRow[]): void {
    // While a cursor is behind, pushed rows must leave room for its reads.
    if (this.#holdsLessThan(this.#behind.size > 0 ? PAGES_KEPT / 2 : PAGES_KEPT)) this.#add(cursor, rows)
    this.learnOf(cursor, rows.at(-1)!.offset)
  }

  get wantsToRead(): boolean {
    return !this.#isReading && this.#behind.size > 0 && this.#holdsLessThan(PAGES_KEPT / 2)
  }

  /** Reads one page for the cursors that are behind. */
  async read(): Promise<void> {
    const { kernel, key } = this.parts
    const asked = this.#chooseBehind()
    if (asked.length === 0) return
    const requests = asked.map(({ cursor, reached }) => ({ partition: cursor.partition, afterOffset: reached }))
    this.#isReading = true
    try {
      const limits = { maxRows: this.#pageRows, maxBytes: kernel.log.limits.maxBatchBytes }
      const pages = await kernel.log.call('read partitions', () => kernel.log.store.feed!.read(key, requests, limits))
      asked.forEach(({ cursor, reached, lastOffset }, index) => {
        const { rows, more } = pages[index]!
        this.#add(cursor, rows)
        // A log that was restored from a backup may be shorter than it was known to be.
        if (!more && cursor.lastOffset === lastOffset) cursor.lastOffset = rows.at(-1)?.offset ?? reached
      })
    } finally {
      this.#isReading = false
      for (const { cursor } of asked) this.learnOf(cursor, 0)
    }
  }

  /** Offers the free cursors' rows in order, until `wants` declines one. */
  take(wants: (cursor: Cursor, row: PartitionRow) => boolean): void {
    for (const cursor of this.#filled) {
      if (!cursor.isFree) continue
      const { rows } = this.#inboxes.get(cursor)!
      let taken = 0
      while (taken < rows.length && wants(cursor, rows[taken]!)) this.#count(rows[taken++]!, -1)
      rows.splice(0, taken)
      if (taken > 0) this.#filled.delete(cursor)
      if (rows.length > 0) return void this.#filled.add(cursor)
    }
  }

  #chooseBehind(): { cursor: Cursor; reached: number; lastOffset: number }[] {
    const chosen = []
    let expected = 0
    for (const cursor of this.#behind) {
      if (expected >= this.#pageRows) break
      this.#behind.delete(cursor)
      const { reached } = this.#inboxes.get(cursor)!
      if (reached >= cursor.lastOffset) continue
      chosen.push({ cursor, reached, lastOffset: cursor.lastOffset })
      expected += cursor.lastOffset - reached
    }
    return chosen
  }

  #add(cursor: Cursor, rows: readonly PartitionRow[]): void {
    const inbox = this.#inboxes.get(cursor)
    for (const row of rows) {
      if (inbox?.reached !== row.offset - 1) continue
      inbox.reached++
      inbox.rows.push(row)
      this.#count(row, 1)
      this.#filled.add(cursor)
    }
  }

  #holdsLessThan(pages: number): boolean {
    return this.rows < pages * this.#pageRows && this.#bytes < pages * this.parts.kernel.log.limits.maxBatchBytes
  }

  #count(row: PartitionRow, sign: 1 | -1): void {
    this.rows += sign
    this.#bytes += sign * bytesOf(row)
  }
}
