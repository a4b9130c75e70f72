// Finds out that the database has lost rows which a worker still holds.
//
// A save would show that too, but a failing or slow handler saves nothing. Meanwhile the lost rows hide those that have taken
// their offsets. A loss takes a partition's newest rows, so a read checks for it by starting one row early.
import type { Clock } from '@wow/cluster-core'
import { bytesOf } from '../../log/rows.ts'
import type { FeedPage, FeedRow } from '../../ports/partition-feed.ts'

/** No failover is as quick as this. A busy partition has a newer row by then, so it pays nothing for the check. */
const TRUSTED_MS = 500

interface LastRow extends Pick<FeedRow, 'offset' | 'token'> {
  readonly bytes: number
  readonly arrivedAt: number
}

export class LossCheck {
  /** Both are by slot. */
  readonly #lastRows = new Map<number, LastRow>()
  readonly #rereading = new Map<number, LastRow>()
  #bytesLeft = 0

  constructor(
    private readonly clock: Pick<Clock, 'now'>,
    private readonly savedOffsetOf: (slot: number) => number,
  ) {}

  noteLastRow(slot: number, row: FeedRow): void {
    this.#lastRows.set(slot, { offset: row.offset, token: row.token, bytes: bytesOf(row), arrivedAt: this.clock.now() })
  }

  forget(slot: number): void {
    this.#lastRows.delete(slot)
    this.#rereading.delete(slot)
  }

  /** The rows that are read again must leave most of the page for new ones. */
  beginRead(pageBytes: number): void {
    this.#rereading.clear()
    this.#bytesLeft = pageBytes / 8
  }

  /** How many rows of the slot this read should get again: 0 or 1. */
  overlapFor(slot: number): number {
    const last = this.#lastRows.get(slot)
    if (last === undefined || !this.#isUnsaved(slot, last)) return 0
    if (this.clock.now() < last.arrivedAt + TRUSTED_MS || last.bytes > this.#bytesLeft) return 0
    this.#bytesLeft -= last.bytes
    this.#rereading.set(slot, last)
    return 1
  }

  /** The offset of the row that was to be read again, if the page shows that it is gone. */
  lostOffset(slot: number, { rows, rest }: FeedPage): number | undefined {
    const last = this.#rereading.get(slot)
    if (last === undefined || !this.#isUnsaved(slot, last)) return undefined
    const found = rows.find(({ offset }) => offset >= last.offset)
    // A full page may end before that row.
    const isKept = found ? found.token === last.token : rest !== undefined && rest.lastOffset >= last.offset
    return isKept ? undefined : last.offset
  }

  /** A save checks the rows that it passes, and retention may delete them afterwards. */
  #isUnsaved(slot: number, { offset }: LastRow): boolean {
    return offset > this.savedOffsetOf(slot)
  }
}
