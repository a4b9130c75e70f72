// What a handler was given, against what the log holds.
import { isDeepStrictEqual } from 'node:util'
import type { SomeAggregate } from '@wow/kernel'
import type { DeliveryRecord, SeenEvent } from './deliveries.ts'
import { wasHandledBetween, type TrackedEvent, type EventTracker } from './event-tracker.ts'
import type { Violation } from './history.ts'
import { show } from './show.ts'
import { upcastEvent } from './upcast.ts'

/** For a run in which the subscription has caught up. */
export function* deliveryViolations(tracker: EventTracker): Generator<Violation> {
  const { name, deliveries } = tracker.history
  for (const delivery of deliveries) yield* callViolations(delivery, tracker)
  const lastReset = tracker.lastResetBefore(Infinity)
  for (const [id, own] of tracker.byId) {
    if (tracker.erasedAt.has(id)) continue
    const skipped = own.find((tracked) => !wasHandledBetween(tracked, lastReset, Infinity))
    if (skipped) yield { kind: 'skipped', message: `"${name}" has not handled ${skipped.label}` }
  }
}

function* callViolations(delivery: DeliveryRecord, tracker: EventTracker): Generator<Violation> {
  const { node, code, events, startedAt, handledAt = Infinity, inTransaction } = delivery
  const who = `"${tracker.history.name}" on ${node}`
  // A former owner may go on from before a rebuild, but it must not commit.
  const [from, until] = inTransaction ? [tracker.lastResetBefore(handledAt), handledAt] : [-Infinity, startedAt]
  const latest = new Map<string, TrackedEvent>()
  for (const event of events) {
    const tracked = tracker.of(event)
    if (tracked === undefined || !isAsLogged(event, tracked, code)) {
      yield { kind: 'other-event', message: `${who} was given ${show(event)}, which is not in the log` }
      continue
    }
    const { previous, label } = tracked
    if (tracked.row.revision > code.revision)
      yield { kind: 'misread', message: `${who} was given ${label}, which newer code wrote` }
    const follows = latest.has(event.id)
      ? latest.get(event.id) === previous
      : previous === undefined || wasHandledBetween(previous, from, until)
    if (!follows) yield { kind: 'delivered-out-of-order', message: `${who} was given ${label} out of turn` }
    if (inTransaction && wasHandledBetween(tracked, from, until))
      yield { kind: 'applied-twice', message: `${who} committed ${label} a second time` }
    latest.set(event.id, tracked)
  }
}

function isAsLogged(seen: SeenEvent, { row, logged }: TrackedEvent, code: SomeAggregate): boolean {
  const { type, data, requestId, time, meta } = seen
  const expected = upcastEvent(code, logged, row.revision)
  const isSameCommand = requestId === row.requestId && time === row.time && JSON.stringify(meta) === (row.meta ?? '{}')
  return isSameCommand && type === expected.type && isDeepStrictEqual(data, expected.data)
}
