// When each row committed, and what the log's rewinds have undone. Times are on the scale of the sends' spans.
import { keyOf, TOMBSTONE, type LoggedRow, type Target } from './history.ts'

/** A row that was in the log at some time. */
export interface TimedRow extends LoggedRow {
  /** Its aggregate's. */
  readonly key: string
  readonly previous: TimedRow | undefined
  /** A lost row may be sent to the log again. */
  readonly commits: number[]
}

export class LogTimeline {
  /** By token, in the order of their first commits. */
  readonly rows = new Map<number, TimedRow>()
  /** At each `at`, the store lost all that it had committed after `since`. */
  readonly #losses: { readonly since: number; readonly at: number }[] = []
  readonly #tombstones: TimedRow[] = []

  noteCommit(row: LoggedRow, previousToken: number, at: number): void {
    const known = this.rows.get(row.token)
    if (known) return void known.commits.push(at)
    const timed = { ...row, key: keyOf(row), previous: this.rows.get(previousToken), commits: [at] }
    this.rows.set(row.token, timed)
    if (row.kind === TOMBSTONE) this.#tombstones.push(timed)
  }

  noteLoss(since: number, at: number): void {
    this.#losses.push({ since, at })
  }

  /** Whether the store still had, at the given moment, what it committed at `committedAt`. */
  keeps(committedAt: number, moment: number): boolean {
    return (
      committedAt < moment &&
      !this.#losses.some(({ since, at }) => since < committedAt && committedAt < at && at < moment)
    )
  }

  hasLossBetween(from: number, until: number): boolean {
    return this.#losses.some(({ at }) => from < at && at < until)
  }

  /** Undefined unless the row was in the log at the given moment. */
  committedAt({ commits }: TimedRow, moment: number): number | undefined {
    return commits.find((at) => this.keeps(at, moment))
  }

  /** Whether the row has been lost before the given moment, even if it has come back since. */
  wasLost({ commits }: TimedRow, moment: number): boolean {
    return commits.some((at) => at < moment && !this.keeps(at, moment))
  }

  /** Whether, before the given moment, the row's aggregate has lost a row, or has a row at the offset of a lost one. */
  touchesLostRow(row: TimedRow, moment: number): boolean {
    const lost = [...this.rows.values()].filter((other) => this.wasLost(other, moment))
    const ofPartition = lost.filter(({ context, partition }) => context === row.context && partition === row.partition)
    for (let own: TimedRow | undefined = row; own && ofPartition.length > 0; own = own.previous)
      if (ofPartition.some(({ key, offset }) => key === own.key || offset === own.offset)) return true
    return false
  }

  isErased(target: Target, moment: number): boolean {
    return this.#tombstonesOf(target).some((row) => this.committedAt(row, moment) !== undefined)
  }

  /** Unlike `isErased`, this counts an erasure that a rewind has undone. */
  wasEverErased(target: Target, moment: number): boolean {
    return this.#tombstonesOf(target).some(({ commits }) => commits[0]! < moment)
  }

  #tombstonesOf({ context, aggregate, id }: Target): TimedRow[] {
    return this.#tombstones.filter((row) => row.id === id && row.aggregate === aggregate && row.context === context)
  }
}
