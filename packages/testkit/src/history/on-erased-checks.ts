// What a subscription was told of erasures, against the tombstones and the events that it handled.
import type { DeliveryRecord } from './deliveries.ts'
import type { EventTracker } from './event-tracker.ts'
import type { Violation } from './history.ts'

/** For a run in which the subscription has caught up. */
export function* onErasedViolations(tracker: EventTracker): Generator<Violation> {
  const { name, deliveries, hasOnErased } = tracker.history
  for (const call of deliveries) {
    const { erasedId: id, node, startedAt } = call
    if (id === undefined) continue
    if (!tracker.wasErasedBefore(id, startedAt))
      yield { kind: 'not-erased', message: `"${name}" on ${node} was told that ${id} is erased, which it was not` }
    for (const later of deliveries.filter((other) => follows(other, call, tracker))) {
      if (later.events.some((event) => event.id === id))
        yield { kind: 'outlived-erasure', message: `"${name}" on ${later.node} got events of ${id} after onErased` }
      if (later.erasedId === id && later.inTransaction && call.inTransaction)
        yield { kind: 'applied-twice', message: `"${name}" committed the erasure of ${id} a second time` }
    }
  }
  for (const id of hasOnErased ? tracker.erasedAt.keys() : []) {
    if (!tracker.handledErasure(id, tracker.lastResetBefore(Infinity), Infinity))
      yield { kind: 'skipped', message: `"${name}" has not handled the erasure of ${id}` }
  }
}

/** Whether `later` came after `first` in one read model. Only transactions are ordered across nodes, since a former owner may go on for a while. */
function follows(later: DeliveryRecord, first: DeliveryRecord, tracker: EventTracker): boolean {
  if (later.inTransaction && first.inTransaction)
    return later.handledAt! > first.handledAt! && tracker.lastResetBefore(later.handledAt!) < first.handledAt!
  return later.node === first.node && later.startedAt > first.startedAt && later.erasedId === undefined
}
