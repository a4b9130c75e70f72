// Picks the checks that hold for a run's subscriptions, going by the faults that were carried out.
import { isolationViolations, overlapViolations } from '../../history/call-checks.ts'
import { commitOrderViolations } from '../../history/commit-order-checks.ts'
import type { SubscriptionHistory } from '../../history/deliveries.ts'
import { deliveryViolations, repeatViolations } from '../../history/delivery-checks.ts'
import { EventTracker } from '../../history/event-tracker.ts'
import type { LoggedRow, SendRecord, Violation } from '../../history/history.ts'
import { onErasedViolations } from '../../history/on-erased-checks.ts'
import { idempotencyKeyViolations, requestIdViolations, type CausedSend } from '../../history/reaction-checks.ts'
import { waitViolations } from '../../history/wait-checks.ts'
import type { Plan, PlannedFault } from '../plan.ts'
import type { World } from '../world.ts'
import { moneyViolations, TRANSFERS } from './built-in.ts'

export interface RunRecords {
  readonly sends: readonly CausedSend[]
  readonly erasures: readonly SendRecord[]
  readonly faults: readonly PlannedFault[]
  /** From then on, a node may have lost a claim on checkpoints without knowing it. */
  readonly claimsHoldUntil: number
  /** From then on, a node may stop before it has saved its progress. */
  readonly repeatsFrom: number
}

export function* subscriptionViolations(
  { plan, journal, log: { timeline } }: World,
  histories: readonly SubscriptionHistory[],
  records: RunRecords,
): Generator<Violation> {
  const { sends, erasures, faults, claimsHoldUntil, repeatsFrom } = records
  const trackers = histories.map((history) => new EventTracker(history, timeline))
  const sentAt = ({ meta }: LoggedRow): number => {
    const { send, name } = JSON.parse(meta ?? '{}')
    return (sends[Number(send)] ?? erasures.find(({ requestId }) => requestId === name))?.startedAt ?? -Infinity
  }
  // Calls that hold a node's whole budget of memory keep others from starting.
  const isCalm =
    faults.every(({ kind }) => kind === 'subscription') && plan.options.maxBatchBytes === undefined && !plan.retention
  yield* waitViolations(records, trackers, timeline)
  yield* idempotencyKeyViolations(histories)
  yield* requestIdViolations(sends)
  for (const tracker of trackers) {
    const { name, ordered, concurrency } = tracker.history.subscription
    yield* deliveryViolations(tracker)
    yield* onErasedViolations(tracker)
    yield* overlapViolations(tracker, claimsHoldUntil)
    if (ordered) yield* commitOrderViolations(tracker, sentAt)
    if (!faults.some((fault) => mayCauseRepeats(fault, name, plan))) {
      journal.count('subscriptions', 'checked for repeats')
      yield* repeatViolations(tracker, repeatsFrom)
    }
    if (concurrency !== undefined && isCalm) {
      journal.count('subscriptions', 'checked for isolation')
      yield* isolationViolations(tracker, (line) => journal.timeOf(line))
    }
    if (plan.isBuiltIn && name === TRANSFERS) yield* moneyViolations(timeline)
  }
}

/** Failing handlers, broken links, and nodes that join or that stop with time to drain cause none. */
export function mayCauseRepeats(fault: PlannedFault, name: string, { options }: Plan): boolean {
  const drains = options.drainTimeoutMs === undefined
  switch (fault.kind) {
    case 'subscription':
      return fault.effect === 'rebuild' && fault.name === name
    case 'deploy':
      return fault.crashes || !drains
    case 'leave':
      return !drains
    default:
      return ['crash', 'freeze', 'store', 'step-store-clock', 'rewind'].includes(fault.kind)
  }
}
