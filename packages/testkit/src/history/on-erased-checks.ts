// `onErased` is the last that a subscription hears of an aggregate.
import type { DeliveryRecord } from './deliveries.ts'
import type { EventTracker } from './event-tracker.ts'
import { keyOf, type Violation } from './history.ts'

export function* onErasedViolations(tracker: EventTracker): Generator<Violation> {
  const { name, history } = tracker
  for (const call of history.deliveries.filter(({ isErasure }) => isErasure)) {
    const erased = call.events[0]!
    for (const later of history.deliveries.filter((other) => !other.isErasure && follows(other, call, tracker))) {
      if (later.events.some((event) => keyOf(event) === keyOf(erased)))
        yield {
          kind: 'outlived-erasure',
          message: `"${name}" on ${later.node} got events of ${erased.id} after onErased`,
        }
    }
  }
}

/**
 * Whether `later` came after `first` in one read model, with the erasure still in the log. Only transactions are ordered
 * across nodes, since a former worker may go on for a while.
 */
function follows(later: DeliveryRecord, first: DeliveryRecord, tracker: EventTracker): boolean {
  const { log } = tracker
  if (later.inTransaction && first.inTransaction)
    return log.keeps(first.handledAt!, later.handledAt!) && tracker.lastResetBefore(later.handledAt!) < first.handledAt!
  const tombstone = tracker.of(first.events[0]!)?.row
  const wasUndone = tombstone !== undefined && log.wasLost(tombstone, later.startedAt)
  return later.node === first.node && later.startedAt > first.startedAt && !wasUndone
}
