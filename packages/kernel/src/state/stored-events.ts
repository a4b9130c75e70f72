import { errorText, quote } from '@wow/cluster-core/toolkit'
import { Obstacle, outdated } from '../answers.ts'
import { decodeEvents } from '../data/row-text.ts'
import type { HistoryRow } from '../event-log.ts'
import type { AggregateType } from '../kernel-parts.ts'
import type { AnyEvent } from './evolver.ts'

/**
 * A row's events as today's upcasters and schemas give them. All reading of events goes through here. It throws an
 * `Obstacle` at anything that only newer code can read, and an `Error` at an event that does not fit.
 */
export function eventsOf(type: AggregateType, id: string, row: HistoryRow): AnyEvent[] {
  const { aggregate, upcasters, eventSchemas } = type
  if (row.revision > aggregate.revision) throw unreadable(type, id, `revision ${row.revision}`)
  if (row.kind !== 'command') throw unreadable(type, id, `a row of the kind ${quote(row.kind)}`)
  const events = decodeEvents(row.events)
  for (let index = 0; index < events.length; index++) {
    const stored = events[index]!
    try {
      const event = row.revision < aggregate.revision ? upcasters.event(stored, row.revision) : stored
      if (!eventSchemas.has(event.type)) throw unreadable(type, id, `the event ${quote(event.type)}`)
      const data = eventSchemas.read(event.type, event.data)
      events[index] = data === event.data ? event : { type: event.type, data }
    } catch (error) {
      throw error instanceof Obstacle ? error : misfit(type, row, stored, error)
    }
  }
  return events
}

function misfit({ aggregate }: AggregateType, row: HistoryRow, { type }: AnyEvent, cause: unknown): Error {
  const wayOut =
    row.revision < aggregate.revision
      ? `Make the upcasters give what today's schema puts out`
      : 'Change the schema back, or raise the revision and convert the event in an upcaster'
  const message = `the event ${quote(type)} at position ${row.position}, of revision ${row.revision}, does not fit today's schema (${errorText(cause)}). ${wayOut}`
  return new Error(message, { cause })
}

function unreadable({ label, aggregate }: AggregateType, id: string, what: string): Obstacle {
  const code = `this node's code (revision ${aggregate.revision})`
  return new Obstacle(outdated(`The history of ${label} ${quote(id)} holds ${what}, which ${code} does not know`))
}
