// An ordered subscription handles a command after all that had committed before it was sent, whatever their aggregates.
import type { DeliveryRecord } from './deliveries.ts'
import { codeFor, isHiddenByRewind } from './delivery-checks.ts'
import type { EventTracker, TrackedEvent } from './event-tracker.ts'
import type { LoggedRow, Violation } from './history.ts'

/** `sentAt` says when the command of a row was sent. */
export function* commitOrderViolations(
  tracker: EventTracker,
  sentAt: (row: LoggedRow) => number,
): Generator<Violation> {
  const { name, log, events, history } = tracker
  // An event stays excused until the next rebuild. Asking again would be slow for a handler that keeps failing.
  const excusedSince = new Map<TrackedEvent, number>()
  for (const call of history.deliveries) {
    const reset = lastResetFor(call, tracker)
    const given = tracker.eventsOf(call)
    const moment = call.inTransaction ? call.handledAt! : call.startedAt
    const unhandled = events.filter(
      (each) => each.row.commits[0]! < moment && excusedSince.get(each) !== reset && !tracker.isHandledFor(each, call),
    )
    const waiting = new Set(unhandled)
    for (const tracked of given) {
      const sent = sentAt(tracked.row)
      waiting.delete(tracked)
      for (const earlier of waiting) {
        if (earlier.row.commits[0]! > sent) break
        if ((log.committedAt(earlier.row, moment) ?? Infinity) > sent) continue
        if (mayBePassed(earlier, call, tracker)) {
          if (!isHiddenByRewind(earlier, call, tracker)) excusedSince.set(earlier, reset)
          waiting.delete(earlier)
          continue
        }
        if (waitsBehindLostFailure(earlier, call, tracker)) continue
        // An aggregate that has failed catches up on its own, beside the others.
        if (isHeldUp(tracked, call, tracker)) break
        const message = `"${name}" on ${call.node} was given ${tracked.label} before ${earlier.label}, at line ${call.startedAt}`
        return yield { kind: 'overtaken', message }
      }
    }
  }
}

/** When the read model was last reset before the call. That counts only for a call with a transaction. */
function lastResetFor(call: DeliveryRecord, tracker: EventTracker): number {
  return call.inTransaction ? tracker.lastResetBefore(call.handledAt!) : -Infinity
}

function mayBePassed(tracked: TrackedEvent, call: DeliveryRecord, tracker: EventTracker): boolean {
  return (
    (tracked.logged !== undefined && tracker.log.wasEverErased(tracked.row, call.startedAt)) ||
    isHeldUp(tracked, call, tracker) ||
    isHiddenByRewind(tracked, call, tracker)
  )
}

/**
 * A worker trusts the rows that it has just read, and a simulated loss takes no time. If the handler fails on a lost row, the
 * rows that have taken the place of lost ones in its partition can be overtaken, until the node handles a row of it again.
 */
function waitsBehindLostFailure({ row }: TrackedEvent, call: DeliveryRecord, tracker: EventTracker): boolean {
  const { log, events } = tracker
  const now = call.startedAt
  const reset = lastResetFor(call, tracker)
  const inPartition = events.filter((each) => each.row.context === row.context && each.row.partition === row.partition)
  const lastCallOf = ({ calls }: TrackedEvent): DeliveryRecord | undefined =>
    calls.findLast(({ node, startedAt }) => node === call.node && reset < startedAt && startedAt < now)
  const isStillFailing = (lost: TrackedEvent): boolean => {
    const { failedAt = Infinity } = lastCallOf(lost) ?? {}
    const hasMovedOn = (later: TrackedEvent): boolean =>
      later.row.commits[0]! > failedAt && !log.wasLost(later.row, now) && lastCallOf(later)?.handledAt !== undefined
    return failedAt < now && log.wasLost(lost.row, now) && !inPartition.some(hasMovedOn)
  }
  return inPartition.some(isStillFailing) && log.touchesLostRow(row, now)
}

/** Whether the event has failed, or its aggregate has failed earlier and had not caught up when the event committed. */
function isHeldUp(tracked: TrackedEvent, call: DeliveryRecord, tracker: EventTracker): boolean {
  const now = call.startedAt
  const reset = lastResetFor(call, tracker)
  const entries = tracker.history.setAside.filter(
    ({ key, startedAt }) => key === tracked.row.key && reset < startedAt && startedAt < now,
  )
  // When the aggregate had last caught up. A failure after that was in a redelivery, and holds it up again.
  let since = reset
  const hasFailed = ({ row, calls }: TrackedEvent): boolean =>
    row.revision > codeFor(call, row).revision ||
    entries.some(
      ({ endedAt = Infinity, ...entry }) => entry.hasFailed && entry.position === row.position && since < endedAt,
    ) ||
    calls.some(
      ({ failedAt = Infinity, events }) =>
        since < failedAt && failedAt < now && events.every(({ token }) => token === row.token),
    )
  for (let each = tracked; !hasFailed(each); each = each.previous) {
    if (each.previous === undefined) return false
    const committedAt = each.row.commits[0]!
    const handledAt = each.previous.handlings.findLast(({ at }) => reset < at && at < now)?.at ?? Infinity
    const wasSetAside = entries.some(({ endedAt = Infinity }) => endedAt > committedAt)
    if (!wasSetAside && handledAt < committedAt) since = Math.max(since, handledAt)
  }
  return true
}
