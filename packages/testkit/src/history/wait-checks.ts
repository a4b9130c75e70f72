// What callers were told of their waits, against what the subscriptions had done by then.
import { wasHandledBetween, type EventTracker } from './event-tracker.ts'
import { TOMBSTONE, type LoggedRow, type SendRecord, type Violation } from './history.ts'
import { show } from './show.ts'

export function* waitViolations(
  { sends, erasures }: Record<'sends' | 'erasures', readonly SendRecord[]>,
  subscriptions: readonly EventTracker[],
  rows: readonly LoggedRow[],
): Generator<Violation> {
  for (const send of [...sends, ...erasures]) {
    const isErasure = erasures.includes(send)
    const { waitFor, result, id, requestId } = send
    if (waitFor === undefined || result === undefined) continue
    const name = `The wait of ${requestId} on ${id}`
    if (result.status !== 'committed') {
      if (send.commitWasHeard) yield { kind: 'other-answer', message: `${name} turned a commit into ${show(result)}` }
      continue
    }
    if (result.handled === undefined) yield { kind: 'other-answer', message: `${name} has no outcome: ${show(result)}` }
    const unhandled = result.handled === false ? result.unhandled : []
    const awaited = subscriptions.filter(({ history }) => waitFor.includes(history.name))
    for (const tracker of awaited.filter(({ history }) => !unhandled.includes(history.name))) {
      const missing = isErasure ? unhandledErasure(send, tracker) : firstUnhandled(send, result.version, tracker)
      if (missing === undefined) continue
      yield { kind: 'early-wait', message: `${name} ended before "${tracker.history.name}" had handled ${missing}` }
    }
    if (result.handled !== false || result.reason !== 'parked') continue
    const row = rows.find(
      (each) => each.id === id && (isErasure ? each.kind === TOMBSTONE : each.requestId === requestId),
    )
    if (!awaited.some((tracker) => unhandled.includes(tracker.history.name) && wasParked(send, tracker, row)))
      yield { kind: 'not-parked', message: `${name} ended as parked, but nothing up to that command was` }
  }
}

function firstUnhandled(
  { id, startedAt = -Infinity, endedAt = Infinity }: SendRecord,
  version: number,
  tracker: EventTracker,
): string | undefined {
  if (tracker.wasErasedBefore(id, endedAt)) return undefined
  const from = tracker.lastResetBefore(startedAt)
  const events = tracker.byId.get(id) ?? []
  return events.find((event) => event.row.version <= version && !wasHandledBetween(event, from, endedAt))?.label
}

function unhandledErasure(
  { id, startedAt = -Infinity, endedAt = Infinity }: SendRecord,
  tracker: EventTracker,
): string | undefined {
  const isHandled =
    !tracker.history.hasOnErased || tracker.handledErasure(id, tracker.lastResetBefore(startedAt), endedAt)
  return isHandled ? undefined : 'the erasure'
}

function wasParked(send: SendRecord, { history }: EventTracker, row: LoggedRow | undefined): boolean {
  const { id, startedAt = -Infinity, endedAt = Infinity } = send
  return history.parkings.some(
    (parking) =>
      parking.id === id &&
      parking.position <= (row?.position ?? 0) &&
      parking.startedAt < endedAt &&
      startedAt < (parking.endedAt ?? Infinity),
  )
}
