// Which calls of a handler may be open at once, and how long an event may wait for its call.
import type { DeliveryRecord } from './deliveries.ts'
import type { EventTracker } from './event-tracker.ts'
import { keyOf, type Violation } from './history.ts'

/** Several times what the signal and the read take that bring an event to another node. */
const LONGEST_DELAY_MS = 400
/** A poll finds what no signal announces: a skip on another node, or an event that commits while the work moves between nodes. */
const POLL_MS = 1000

/** From `claimsHoldUntil` on, two nodes may both have reason to think that the work is theirs. */
export function* overlapViolations({ name, history }: EventTracker, claimsHoldUntil: number): Generator<Violation> {
  const { ordered, concurrency } = history.subscription
  let open: DeliveryRecord[] = []
  for (const call of history.deliveries) {
    const { node, events, startedAt } = call
    const who = `"${name}" on ${node}, at line ${startedAt},`
    open = open.filter((other) => isOpenAt(other, startedAt))
    const own = open.filter((other) => other.node === node)
    const keys = new Set(events.map(keyOf))
    const rival = (startedAt < claimsHoldUntil ? open : own).find(
      (other) => ordered || other.events.some((event) => keys.has(keyOf(event))),
    )
    if (rival)
      yield { kind: 'overlapping-calls', message: `${who} was called during the call of line ${rival.startedAt}` }
    if (own.length >= (concurrency ?? Infinity))
      yield { kind: 'overlapping-calls', message: `${who} had more than ${concurrency} calls open` }
    open.push(call)
  }
}

/**
 * For a reaction, in a run in which only handlers have faults. An event waits for the one before it in its aggregate, for a
 * free place, for a hand-over or for the end of an outage, and for nothing else.
 */
export function* isolationViolations(
  { name, events, history }: EventTracker,
  timeOf: (moment: number) => number,
): Generator<Violation> {
  const { deliveries, claims, subscription } = history
  for (const { label, row, previous, calls } of events) {
    const [first] = calls
    if (first === undefined) continue
    const readyAt = Math.max(row.commits[0]!, previous ? (previous.handlings[0]?.at ?? Infinity) : 0)
    const isLateAfter = (moment: number): boolean =>
      moment < first.startedAt && timeOf(first.startedAt) - timeOf(moment) > LONGEST_DELAY_MS
    if (!isLateAfter(readyAt)) continue
    const own = deliveries.filter(({ node, startedAt }) => node === first.node && startedAt < first.startedAt)
    const excusedUntil = Math.max(
      claims.findLast((at) => at < first.startedAt) ?? 0,
      lastTimeFull(own, subscription.concurrency!),
      lastTimeInOutage(own, first.startedAt),
    )
    if (!isLateAfter(excusedUntil)) continue
    const waitedMs = Math.round(timeOf(first.startedAt) - timeOf(readyAt))
    const wasMoving = claims.some((at) => Math.abs(timeOf(at) - timeOf(row.commits[0]!)) < LONGEST_DELAY_MS)
    const { isSkip, at: skippedAt = 0 } = previous?.handlings[0] ?? {}
    const awaitsPollSince = (moment: number): boolean =>
      timeOf(first.startedAt) - timeOf(moment) < POLL_MS + LONGEST_DELAY_MS
    if ((wasMoving && awaitsPollSince(readyAt)) || (isSkip && awaitsPollSince(skippedAt))) continue
    yield { kind: 'held-up', message: `"${name}" on ${first.node} let ${label} wait for ${waitedMs} ms, for no cause` }
  }
}

function isOpenAt({ startedAt, endedAt = Infinity }: DeliveryRecord, moment: number): boolean {
  return startedAt <= moment && moment < endedAt
}

function lastTimeFull(calls: readonly DeliveryRecord[], concurrency: number): number {
  for (const { startedAt } of calls.toReversed()) {
    const open = calls.filter((call) => isOpenAt(call, startedAt))
    if (open.length >= concurrency) return Math.min(...open.map(({ endedAt = Infinity }) => endedAt))
  }
  return 0
}

/** An outage begins when two aggregates fail with no success between them, and lasts until the next success. */
function lastTimeInOutage(calls: readonly DeliveryRecord[], until: number): number {
  const ended = calls.filter(({ endedAt = Infinity }) => endedAt < until).sort((a, b) => a.endedAt! - b.endedAt!)
  const failing = new Set<string>()
  let lastEnd = 0
  for (const { events, endedAt, handledAt } of ended) {
    if (handledAt === undefined) failing.add(keyOf(events[0]!))
    else {
      if (failing.size > 1) lastEnd = endedAt!
      failing.clear()
    }
  }
  return failing.size > 1 ? until : lastEnd
}
