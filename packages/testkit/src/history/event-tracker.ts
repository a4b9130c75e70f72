import { decodeEvents } from '@wow/kernel'
import type { DeliveryRecord, SeenEvent, SubscriptionHistory } from './deliveries.ts'
import { TOMBSTONE } from './history.ts'
import type { LogTimeline, TimedRow } from './log-timeline.ts'
import type { PlainEvent } from './upcast.ts'

/** One logged event or erasure, and what a subscription did with it. */
export interface TrackedEvent {
  readonly label: string
  readonly row: TimedRow
  /** Absent for an erasure. */
  readonly logged: PlainEvent | undefined
  /** The event before it in its aggregate. */
  readonly previous: TrackedEvent | undefined
  readonly calls: DeliveryRecord[]
  /** In order. The store keeps a transaction or a skip, so a rewind can undo those. */
  readonly handlings: { readonly at: number; readonly isStored: boolean; readonly isSkip?: true }[]
}

/** The events that concern one subscription, those of lost rows included. */
export class EventTracker {
  /** In the order of their first commits. */
  readonly events: TrackedEvent[] = []
  readonly name: string
  readonly #byToken = new Map<number, TrackedEvent[]>()
  /** By token, the last event up to that row. */
  readonly #lastUpTo = new Map<number, TrackedEvent | undefined>()

  constructor(
    readonly history: SubscriptionHistory,
    readonly log: LogTimeline,
  ) {
    const { aggregates, name } = history.subscription
    this.name = name
    for (const row of log.rows.values())
      if (aggregates.some(({ context, name }) => row.context === context && row.aggregate === name)) this.#add(row)
    for (const call of history.deliveries) {
      for (const tracked of this.eventsOf(call)) {
        tracked.calls.push(call)
        if (call.handledAt !== undefined)
          tracked.handlings.push({ at: call.handledAt, isStored: call.inTransaction === true })
      }
    }
    for (const { key, position, index, at } of history.skips) {
      const ofRow = this.events.filter(
        ({ row }) => row.key === key && row.position === position && log.committedAt(row, at) !== undefined,
      )
      for (const tracked of index === undefined ? ofRow : ofRow.slice(index, index + 1))
        tracked.handlings.push({ at, isStored: true, isSkip: true })
    }
    for (const { handlings } of this.events) handlings.sort((a, b) => a.at - b.at)
  }

  of({ token, index }: SeenEvent): TrackedEvent | undefined {
    // An erasure has the index -1.
    return this.#byToken.get(token)?.[Math.max(index, 0)]
  }

  /** Leaves out what was never logged. */
  eventsOf({ events }: DeliveryRecord): TrackedEvent[] {
    return events.flatMap((event) => this.of(event) ?? [])
  }

  lastEventUpTo({ token }: TimedRow): TrackedEvent | undefined {
    return this.#lastUpTo.get(token)
  }

  /** The first time, from `from` on, at which the event was handled in a way that still held at `until`. */
  handledAt({ handlings }: TrackedEvent, from: number, until: number): number | undefined {
    return handlings.find(({ at, isStored }) => from <= at && at < until && (!isStored || this.log.keeps(at, until)))
      ?.at
  }

  /**
   * Whether the event counts as handled for this call. A worker that is out of date may go on from before a rebuild or a
   * rewind, but it must not commit.
   */
  isHandledFor(tracked: TrackedEvent, { inTransaction, startedAt, handledAt }: DeliveryRecord): boolean {
    if (inTransaction) return this.handledAt(tracked, this.lastResetBefore(handledAt!), handledAt!) !== undefined
    return tracked.handlings.length > 0 && tracked.handlings[0]!.at < startedAt
  }

  /** When the read model, as it was at the given moment, had last been emptied. */
  lastResetBefore(moment: number): number {
    return this.history.resets.findLast((reset) => this.log.keeps(reset, moment)) ?? -Infinity
  }

  #add(row: TimedRow): void {
    const isErasure = row.kind === TOMBSTONE && this.history.subscription.onErased !== undefined
    const subject = `${row.aggregate} ${row.id}`
    let previous = row.previous && this.#lastUpTo.get(row.previous.token)
    const tracked = (isErasure ? [undefined] : decodeEvents(row.events)).map((logged, index) => {
      const label = isErasure ? `the erasure of ${subject}` : `event ${row.position}.${index} of ${subject}`
      return (previous = { label, row, logged, previous, calls: [], handlings: [] })
    })
    this.events.push(...tracked)
    this.#byToken.set(row.token, tracked)
    this.#lastUpTo.set(row.token, previous)
  }
}
