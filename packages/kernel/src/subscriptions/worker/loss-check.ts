// Finds out that the database has lost rows which a worker still holds.
//
// A save would show that too, but a failing or slow handler saves nothing. Meanwhile the lost rows hide those that have taken
// their offsets. A loss takes a partition's newest rows, so a read checks for it by starting one row early.
import type { Clock } from '@wow/cluster-core'
import { bytesOf } from '../../log/rows.ts'
import type { FeedPage, FeedRow } from '../../ports/partition-feed.ts'

/** A row is not checked until it is this old, since a failover takes longer. A busy partition has a newer row by then, so it is never checked. */
const TRUSTED_MS = 500
/** How much of a page may go to rows that are read again. */
const SHARE_OF_PAGE = 1 / 8

interface LastRow extends Pick<FeedRow, 'offset' | 'token'> {
  readonly slot: number
  readonly bytes: number
  readonly arrivedAt: number
  checkedAt: number
}

export class LossCheck {
  /** Both are by slot. */
  readonly #lastRows = new Map<number, LastRow>()
  readonly #rereading = new Map<number, LastRow>()
  #mayHaveFilledPage = false

  constructor(
    private readonly clock: Pick<Clock, 'now'>,
    private readonly savedOffsetOf: (slot: number) => number,
  ) {}

  noteLastRow(slot: number, row: FeedRow): void {
    const { offset, token } = row
    this.#lastRows.set(slot, { slot, offset, token, bytes: bytesOf(row), arrivedAt: this.clock.now(), checkedAt: 0 })
  }

  forget(slot: number): void {
    this.#lastRows.delete(slot)
    this.#rereading.delete(slot)
  }

  /** The slot's last row must be checked before another is added after it. */
  isDue(slot: number): boolean {
    const last = this.#lastRows.get(slot)
    return last !== undefined && this.#isUnsaved(last) && this.clock.now() >= last.arrivedAt + TRUSTED_MS
  }

  /** Chooses the rows to read again, in turn. After a large one, the next read is for new rows only. */
  beginRead(pageBytes: number): void {
    const due = this.#mayHaveFilledPage ? [] : [...this.#lastRows.values()].filter(({ slot }) => this.isDue(slot))
    let bytes = 0
    this.#rereading.clear()
    for (const last of due.sort((a, b) => a.checkedAt - b.checkedAt)) {
      if (bytes >= SHARE_OF_PAGE * pageBytes) break
      bytes += last.bytes
      this.#rereading.set(last.slot, last)
    }
    this.#mayHaveFilledPage = bytes > 2 * SHARE_OF_PAGE * pageBytes
  }

  /** How many rows of the slot this read gets again: 0 or 1. */
  overlapFor(slot: number): number {
    return Number(this.#rereading.has(slot))
  }

  /** Gives the offset of the row that was to be read again, if the page shows that it is gone. */
  findLoss(slot: number, { rows, rest, afterOffset }: FeedPage & { readonly afterOffset: number }): number | undefined {
    const last = this.#rereading.get(slot)
    if (last === undefined || afterOffset >= last.offset || !this.#isUnsaved(last)) return undefined
    const found = rows.find(({ offset }) => offset >= last.offset)
    // A full page may end before that row.
    if (found === undefined && rest !== undefined && rest.lastOffset >= last.offset) return undefined
    if (found?.token !== last.token) return last.offset
    last.checkedAt = this.clock.now()
    return undefined
  }

  /** A save checks the rows that it passes, and retention may delete them afterwards. */
  #isUnsaved({ slot, offset }: LastRow): boolean {
    return offset > this.savedOffsetOf(slot)
  }
}
