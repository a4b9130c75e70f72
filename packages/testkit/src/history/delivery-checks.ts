// What a handler was given, against what the log holds.
import { isDeepStrictEqual } from 'node:util'
import type { SomeAggregate } from '@wow/kernel'
import type { DeliveryRecord, SeenEvent } from './deliveries.ts'
import type { EventTracker, TrackedEvent } from './event-tracker.ts'
import { keyOf, type Target, type Violation } from './history.ts'
import { show } from './show.ts'
import { upcastEvent } from './upcast.ts'

/** For a run in which the subscription has caught up. */
export function* deliveryViolations(tracker: EventTracker): Generator<Violation> {
  for (const call of tracker.history.deliveries) yield* callViolations(call, tracker)
  yield* skippedEvents(tracker)
}

/** For a run in which no node loses its progress before `until`. A call that failed is repeated, and does not count. */
export function* repeatViolations({ name, events }: EventTracker, until: number): Generator<Violation> {
  for (const { label, calls, handlings } of events) {
    const again = calls.find(({ startedAt }) => startedAt > (handlings[0]?.at ?? Infinity))
    if (again && again.startedAt <= until)
      yield { kind: 'repeated', message: `"${name}" on ${again.node} was given ${label} again, for no cause` }
  }
}

export function codeFor({ code }: DeliveryRecord, { context, aggregate }: Target): SomeAggregate {
  return code.find((each) => each.context === context && each.name === aggregate)!
}

/** Each event of the final log must have been handled since the last rebuild, and after the one before it. */
function* skippedEvents(tracker: EventTracker): Generator<Violation> {
  const { name, events, log } = tracker
  const lastReset = tracker.lastResetBefore(Infinity)
  const handledAt = new Map<TrackedEvent | undefined, number | undefined>([[undefined, lastReset]])
  for (const tracked of events) {
    const { row, logged, previous, label } = tracked
    // After an erasure, the aggregate's unhandled events are never delivered.
    if (log.committedAt(row, Infinity) === undefined || (logged && log.isErased(row, Infinity))) continue
    const from = logged ? handledAt.get(previous) : lastReset
    if (from === undefined) continue
    // A worker that has seen an operator's skip carries it out, even if the database has lost it since.
    const skip = tracked.handlings.find(({ at, isSkip }) => isSkip && at >= from)
    handledAt.set(tracked, tracker.handledAt(tracked, from, Infinity) ?? skip?.at)
    if (handledAt.get(tracked) === undefined) yield { kind: 'skipped', message: `"${name}" has not handled ${label}` }
  }
}

function* callViolations(call: DeliveryRecord, tracker: EventTracker): Generator<Violation> {
  const { node, events, isErasure, startedAt, handledAt = Infinity, inTransaction } = call
  const { name, log } = tracker
  const who = `"${name}" on ${node}`
  const latest = new Map<string, TrackedEvent>()
  for (const event of events) {
    const tracked = tracker.of(event)
    if (isErasure && (tracked === undefined || tracked.logged !== undefined)) {
      yield { kind: 'not-erased', message: `${who} was told that ${event.id} is erased, which it was not` }
      continue
    }
    if (tracked === undefined || !isAsLogged(event, tracked, call)) {
      yield { kind: 'other-event', message: `${who} was given ${show(event)}, which is not in the log` }
      continue
    }
    const { previous, label, row } = tracked
    if (inTransaction && log.committedAt(row, handledAt) === undefined)
      yield { kind: 'applied-lost-row', message: `${who} committed ${label}, which the log had lost` }
    if (inTransaction && tracker.isHandledFor(tracked, call))
      yield { kind: 'applied-twice', message: `${who} committed ${label} a second time` }
    if (isErasure) continue
    if (row.revision > codeFor(call, row).revision)
      yield { kind: 'misread', message: `${who} was given ${label}, which newer code wrote` }
    const follows = latest.has(row.key)
      ? latest.get(row.key) === previous
      : previous === undefined || tracker.isHandledFor(previous, call)
    // An aggregate's first event may come after a lost one.
    const before = previous ?? latest.get(row.key)
    if (!follows && !(before && isHiddenByRewind(before, call, tracker)))
      yield { kind: 'delivered-out-of-order', message: `${who} was given ${label} out of turn, at line ${startedAt}` }
    latest.set(row.key, tracked)
  }
}

/**
 * A worker learns of a rewind only when it saves or polls. Until then it reads on from its old offset, and so misses or
 * mistakes the rows that take the place of lost ones. It cannot commit, and those rows must still be handled later.
 */
export function isHiddenByRewind({ row }: TrackedEvent, call: DeliveryRecord, { log }: EventTracker): boolean {
  return !call.inTransaction && log.touchesLostRow(row, call.startedAt)
}

function isAsLogged(seen: SeenEvent, { row, logged }: TrackedEvent, call: DeliveryRecord): boolean {
  const { type, data, requestId, time, meta, position, version } = seen
  const isSamePlace = keyOf(seen) === row.key && position === row.position && version === row.version
  const isSameCommand = requestId === row.requestId && time === row.time && JSON.stringify(meta) === (row.meta ?? '{}')
  if (!isSamePlace || !isSameCommand) return false
  const expected = logged && upcastEvent(codeFor(call, row), logged, row.revision)
  return type === expected?.type && isDeepStrictEqual(data, expected?.data)
}
