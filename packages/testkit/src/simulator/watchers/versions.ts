// An aggregate's versions, from the rows as they were written. It shares only the codec with the kernel.
import type { SomeAggregate } from '@wow/kernel'
import { TOMBSTONE, type LoggedRow } from '../../history/history.ts'
import type { LogTimeline, TimedRow } from '../../history/log-timeline.ts'
import { eventsOf, type PlainEvent } from '../../history/upcast.ts'
import type { LogPeriod } from '../log-watch.ts'

/** The row that made a version or erased the aggregate. Undefined for version 0. */
export type VersionRow = TimedRow | undefined

export class Versions {
  readonly #states = new Map<TimedRow, unknown>()

  constructor(private readonly timeline: LogTimeline) {}

  /** The version that the aggregate had once the row was written. */
  at(row: LoggedRow | undefined): VersionRow {
    let found = row && this.timeline.rows.get(row.token)
    while (found && found.events === null && found.kind !== TOMBSTONE) found = found.previous
    return found
  }

  /** The version of that number which the row follows from, if the row is not older. */
  ancestorOf(row: VersionRow, version: number): VersionRow {
    while (row && row.version > version) row = this.at(row.previous)
    return row
  }

  /** Each version that was the newest at some moment of the periods, in the order of time. */
  during(periods: readonly LogPeriod[]): VersionRow[] {
    return periods
      .flatMap(({ first, last }) => [first.at(-1), ...last.slice(first.length)].map((row) => this.at(row)))
      .filter((row, index, all) => index === 0 || row !== all[index - 1])
  }

  /** `aggregate` is the newest code. */
  stateAt(version: VersionRow, aggregate: SomeAggregate): unknown {
    const evolve = aggregate.evolve as (state: unknown, event: PlainEvent) => unknown
    const toReplay: TimedRow[] = []
    let row = version?.kind === TOMBSTONE ? undefined : version
    for (; row && !this.#states.has(row); row = this.at(row.previous)) toReplay.push(row)
    let state = row ? this.#states.get(row) : aggregate.initialState()
    for (const next of toReplay.reverse()) {
      for (const event of eventsOf(aggregate, next)) state = evolve(state, event)
      this.#states.set(next, state)
    }
    return state
  }
}

export function versionOf(rows: readonly LoggedRow[]): number {
  return rows.at(-1)?.version ?? 0
}

export function isErased(rows: readonly LoggedRow[]): boolean {
  return rows.at(-1)?.kind === TOMBSTONE
}

/** Whether a rewind within the periods has taken that version from the aggregate. */
export function wentBelow(periods: readonly LogPeriod[], version: number): boolean {
  return periods.some(({ first }, index) => index > 0 && versionOf(first) < version)
}
