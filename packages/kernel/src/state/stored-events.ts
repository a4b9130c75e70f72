import { quote } from '@wow/cluster-core/toolkit'
import { Obstacle, outdated } from '../answers.ts'
import type { HistoryRow } from '../event-log.ts'
import type { AggregateType } from '../kernel-parts.ts'
import type { AnyEvent } from './evolver.ts'

/** In today's form. Stops at anything that only newer code can read. */
export function eventsOf(type: AggregateType, _id: string, row: HistoryRow): AnyEvent[] {
  const { aggregate } = type
  if (row.revision > aggregate.revision) throw unreadable(type, `revision ${row.revision}`)
  if (row.kind !== 'command') throw unreadable(type, `a row of the kind ${quote(row.kind)}`)
  const stored = row.events === null ? [] : (JSON.parse(row.events) as AnyEvent[])
  const events =
    row.revision < aggregate.revision ? stored.map((event) => type.upcasters.event(event, row.revision)) : stored
  for (const event of events) {
    if (!Object.hasOwn(aggregate.events, event.type)) throw unreadable(type, `the event ${quote(event.type)}`)
  }
  return events
}

function unreadable({ label, aggregate }: AggregateType, what: string): Obstacle {
  const code = `this node's code (revision ${aggregate.revision})`
  return new Obstacle(outdated(`The history of this ${label} holds ${what}, which ${code} does not know`))
}
