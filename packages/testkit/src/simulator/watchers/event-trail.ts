import { isDeepStrictEqual } from 'node:util'
import { decodeEvents, type DeliveredEvent, type Schemas, type SomeAggregate } from '@wow/kernel'
import type { LoggedRow, Violation } from '../../history/history.ts'
import type { TimedRow } from '../../history/log-timeline.ts'
import { show } from '../../history/show.ts'
import { eventsOf } from '../../history/upcast.ts'
import type { LogPeriod } from '../log-watch.ts'
import { isErased, versionOf, wentBelow, type Versions } from './versions.ts'

/** Checks one reader's events. Each must be logged, and follow the one before it, or the last one that a rewind has left. */
export class EventTrail {
  last: { readonly row: TimedRow; readonly index: number } | undefined

  /** `code` is the reader's own. */
  constructor(
    private readonly versions: Versions,
    private readonly logSinceStart: () => LogPeriod[],
    private readonly watched: { readonly code: SomeAggregate; readonly after: number },
  ) {}

  add(event: DeliveredEvent<Schemas>): Violation | undefined {
    const { position, token, index } = event
    const periods = this.logSinceStart()
    const logged = periods
      .map(({ first, last }) => (isErased(first) ? undefined : last[position - 1]))
      .find((row) => row?.token === token)
    if (logged === undefined || !isDeepStrictEqual(event, this.#eventAt(logged, index)))
      return { kind: 'watched-uncommitted', message: `gave ${show(event)}, which the log has not had` }
    const row = this.versions.at(logged)!
    const { last } = this
    const follows = index > 0 ? last?.row === row && last.index === index - 1 : this.#mayStart(row, periods)
    this.last = { row, index }
    if (follows) return undefined
    const before = last ? `event ${last.index} of version ${last.row.version}` : `version ${this.watched.after}`
    return { kind: 'watched-out-of-order', message: `gave event ${index} of version ${row.version} after ${before}` }
  }

  /** Whether it has given all that the log had at the start of the periods. */
  isCurrent(periods: readonly LogPeriod[]): boolean {
    const { first } = periods[0]!
    if (isErased(first)) return false
    if (this.last === undefined) return versionOf(first) <= this.watched.after
    const { row } = this.last
    return this.#hasEndedRow && this.versions.ancestorOf(row, versionOf(first)) === this.versions.at(first.at(-1))
  }

  get #hasEndedRow(): boolean {
    return this.last === undefined || this.last.index === decodeEvents(this.last.row.events).length - 1
  }

  #mayStart(row: TimedRow, periods: readonly LogPeriod[]): boolean {
    const { versions, last } = this
    const reached = last?.row.version ?? this.watched.after
    if (!this.#hasEndedRow || row.version > reached + 1) return false
    if (row.version <= reached && !wentBelow(periods, row.version)) return false
    return last === undefined || versions.ancestorOf(last.row, row.version - 1) === versions.at(row.previous)
  }

  #eventAt(row: LoggedRow, index: number): object | undefined {
    const { code } = this.watched
    const { context, aggregate, id, version, position, token, requestId, time } = row
    const event = row.revision > code.revision ? undefined : eventsOf(code, row)[index]
    const origin = { context, aggregate, id, version, position, index, token, requestId, time }
    return event && { type: event.type, data: event.data, ...origin, meta: JSON.parse(row.meta ?? '{}') }
  }
}
