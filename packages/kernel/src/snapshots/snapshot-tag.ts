import { hash } from 'node:crypto'
import type { SomeAggregate } from '../aggregate.ts'

/** Raised when the kernel would build or store a state differently, which discards all snapshots. */
const FORMAT = 2

/**
 * Stands for all that is known to shape a state, or nothing if the aggregate has no snapshots. The source of a function
 * does not show what it calls, which is why the author must name a `snapshotVersion` too.
 */
export function snapshotTagOf({
  snapshotVersion,
  revision,
  evolve,
  initialState,
  events,
  upcasters = [],
}: SomeAggregate): string | undefined {
  if (snapshotVersion === undefined) return undefined
  // With the event types, a snapshot cannot carry a node past events that it does not know.
  const code = [FORMAT, snapshotVersion, revision, String(evolve), String(initialState), Object.keys(events).sort()]
  for (const step of upcasters)
    code.push(Object.entries(step.events ?? {}).map(([old, { to, convert }]) => String([old, to, convert])))
  return hash('sha256', JSON.stringify(code), 'base64url').slice(0, 22)
}
