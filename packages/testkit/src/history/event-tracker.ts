import { decodeEvents } from '@wow/kernel'
import type { SeenEvent, SubscriptionHistory } from './deliveries.ts'
import type { LoggedRow } from './history.ts'
import type { PlainEvent } from './upcast.ts'

/** One logged event, and when a subscription handled it. */
export interface TrackedEvent {
  readonly label: string
  readonly row: LoggedRow
  readonly logged: PlainEvent
  /** The event before it in its aggregate. */
  readonly previous: TrackedEvent | undefined
  readonly handledAt: number[]
}

/** The log's events that concern one subscription. */
export class EventTracker {
  /** In order. */
  readonly byId = new Map<string, TrackedEvent[]>()
  readonly #byRow = new Map<string, TrackedEvent[]>()

  constructor(
    readonly history: SubscriptionHistory,
    rows: readonly LoggedRow[],
    /** By id, when the store took its tombstone. */
    readonly erasedAt: ReadonlyMap<string, number>,
  ) {
    const { context, name } = history.aggregate
    for (const row of rows) if (row.context === context && row.aggregate === name) this.#add(row)
    for (const { events, handledAt } of history.deliveries) {
      if (handledAt !== undefined) for (const event of events) this.of(event)?.handledAt.push(handledAt)
    }
  }

  of({ id, version, index }: SeenEvent): TrackedEvent | undefined {
    return this.#byRow.get(`${version} ${id}`)?.[index]
  }

  /** After an erasure, the aggregate's unhandled events are never delivered. */
  wasErasedBefore(id: string, moment: number): boolean {
    return (this.erasedAt.get(id) ?? Infinity) < moment
  }

  handledErasure(id: string, from: number, until: number): boolean {
    return this.history.deliveries.some(
      ({ erasedId, handledAt = Infinity }) => erasedId === id && from < handledAt && handledAt < until,
    )
  }

  /** When the read model was last emptied before the given moment. */
  lastResetBefore(moment: number): number {
    return this.history.resets.findLast((reset) => reset < moment) ?? -Infinity
  }

  #add(row: LoggedRow): void {
    const events = decodeEvents(row.events)
    if (events.length === 0) return
    const tracked = this.byId.get(row.id) ?? []
    for (const [index, logged] of events.entries()) {
      const label = `event ${row.version}.${index} of ${row.id}`
      tracked.push({ label, row, logged, previous: tracked.at(-1), handledAt: [] })
    }
    this.byId.set(row.id, tracked)
    this.#byRow.set(`${row.version} ${row.id}`, tracked.slice(-events.length))
  }
}

export function wasHandledBetween({ handledAt }: TrackedEvent, from: number, until: number): boolean {
  return handledAt.some((moment) => from < moment && moment < until)
}
