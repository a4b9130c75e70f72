// What callers were told of their waits, against what the subscriptions had done by then.
import type { EventTracker } from './event-tracker.ts'
import { keyOf, TOMBSTONE, type SendRecord, type Violation } from './history.ts'
import type { LogTimeline, TimedRow } from './log-timeline.ts'
import { show } from './show.ts'

export function* waitViolations(
  { sends, erasures }: Record<'sends' | 'erasures', readonly SendRecord[]>,
  subscriptions: readonly EventTracker[],
  log: LogTimeline,
): Generator<Violation> {
  const rowsByKey = Map.groupBy(log.rows.values(), ({ key }) => key)
  for (const send of [...sends, ...erasures]) {
    const { waitFor, result, id, requestId, startedAt = -Infinity, endedAt = Infinity } = send
    if (waitFor === undefined || result === undefined) continue
    const name = `The wait of ${requestId} on ${id}`
    if (result.status !== 'committed') {
      if (send.commitWasHeard) yield { kind: 'other-answer', message: `${name} turned a commit into ${show(result)}` }
      continue
    }
    if (result.handled === undefined) yield { kind: 'other-answer', message: `${name} has no outcome: ${show(result)}` }
    const isErasure = erasures.includes(send)
    const row = rowsByKey
      .get(keyOf(send))
      ?.find(
        (each) =>
          (isErasure ? each.kind === TOMBSTONE : each.requestId === requestId) &&
          log.committedAt(each, endedAt) !== undefined,
      )
    // Like any answer, that of a call which was open during a rewind may rest on what was lost.
    if (row === undefined || log.hasLossBetween(startedAt, endedAt)) continue
    const unhandled = result.handled === false ? result.unhandled : []
    const awaited = subscriptions.filter((tracker) => waitFor.includes(tracker.name))
    for (const tracker of awaited.filter((each) => !unhandled.includes(each.name))) {
      const missing = lastUnhandled(send, row, tracker)
      if (missing)
        yield { kind: 'early-wait', message: `${name} ended before "${tracker.name}" had handled ${missing}` }
    }
    if (result.handled !== false || result.reason !== 'parked') continue
    if (!awaited.some((tracker) => unhandled.includes(tracker.name) && wasParked(send, row, tracker)))
      yield { kind: 'not-parked', message: `${name} ended as parked, but nothing up to that command was` }
  }
}

function lastUnhandled(
  { startedAt = -Infinity, endedAt = Infinity }: SendRecord,
  row: TimedRow,
  tracker: EventTracker,
): string | undefined {
  const from = tracker.lastResetBefore(startedAt)
  const isErased = tracker.log.isErased(row, endedAt)
  for (let event = tracker.lastEventUpTo(row); event; event = event.previous) {
    if (isErased && event.logged) return undefined
    if (tracker.handledAt(event, from, endedAt) === undefined) return event.label
  }
  return undefined
}

function wasParked(send: SendRecord, row: TimedRow, { history }: EventTracker): boolean {
  const { startedAt = -Infinity, endedAt = Infinity } = send
  return history.setAside.some(
    (entry) =>
      entry.parked &&
      entry.key === row.key &&
      entry.position <= row.position &&
      entry.startedAt < endedAt &&
      startedAt < (entry.endedAt ?? Infinity),
  )
}
