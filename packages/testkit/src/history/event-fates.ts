import { decodeEvents } from '@wow/kernel'
import type { SeenEvent, SubscriptionHistory } from './deliveries.ts'
import type { LoggedRow } from './history.ts'
import type { PlainEvent } from './upcast.ts'

/** One logged event, and what a subscription made of it. */
export interface EventFate {
  readonly label: string
  readonly row: LoggedRow
  readonly logged: PlainEvent
  /** The event before it in its aggregate. */
  readonly previous: EventFate | undefined
  readonly handledAt: number[]
}

/** The log's events that concern one subscription. */
export class EventFates {
  /** In order. */
  readonly byId = new Map<string, EventFate[]>()
  readonly #byRow = new Map<string, EventFate[]>()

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

  of({ id, version, index }: SeenEvent): EventFate | undefined {
    return this.#byRow.get(`${version} ${id}`)?.[index]
  }

  /** From then on, its events that were not yet handled never are. */
  wasErasedBefore(id: string, moment: number): boolean {
    return (this.erasedAt.get(id) ?? Infinity) < moment
  }

  heardOfErasure(id: string, from: number, until: number): boolean {
    return this.history.deliveries.some(
      ({ erasedId, handledAt = Infinity }) => erasedId === id && from < handledAt && handledAt < until,
    )
  }

  /** When the read model that stood at this moment was begun. */
  lastResetBefore(moment: number): number {
    return this.history.resets.findLast((reset) => reset < moment) ?? -Infinity
  }

  #add(row: LoggedRow): void {
    const events = decodeEvents(row.events)
    if (events.length === 0) return
    const fates = this.byId.get(row.id) ?? []
    for (const [index, logged] of events.entries()) {
      const label = `event ${row.version}.${index} of ${row.id}`
      fates.push({ label, row, logged, previous: fates.at(-1), handledAt: [] })
    }
    this.byId.set(row.id, fates)
    this.#byRow.set(`${row.version} ${row.id}`, fates.slice(-events.length))
  }
}

export function wasHandledBetween({ handledAt }: EventFate, from: number, until: number): boolean {
  return handledAt.some((moment) => from < moment && moment < until)
}
