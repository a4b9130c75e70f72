// What a handler was given, against what the log holds.
import { isDeepStrictEqual } from 'node:util'
import type { SomeAggregate } from '@wow/kernel'
import type { DeliveryRecord, SeenEvent } from './deliveries.ts'
import { wasHandledBetween, type EventFate, type EventFates } from './event-fates.ts'
import type { Violation } from './history.ts'
import { show } from './show.ts'
import { upcastEvent } from './upcast.ts'

/** For a run in which the subscription has caught up. */
export function* deliveryViolations(fates: EventFates): Generator<Violation> {
  const { name, deliveries } = fates.history
  for (const delivery of deliveries) yield* callViolations(delivery, fates)
  const lastReset = fates.lastResetBefore(Infinity)
  for (const [id, own] of fates.byId) {
    if (fates.erasedAt.has(id)) continue
    const skipped = own.find((fate) => !wasHandledBetween(fate, lastReset, Infinity))
    if (skipped) yield { kind: 'skipped', message: `"${name}" has not handled ${skipped.label}` }
  }
}

function* callViolations(delivery: DeliveryRecord, fates: EventFates): Generator<Violation> {
  const { node, code, events, startedAt, handledAt = Infinity, inTransaction } = delivery
  const who = `"${fates.history.name}" on ${node}`
  // A former owner may go on from before a rebuild, but it must not commit.
  const [from, until] = inTransaction ? [fates.lastResetBefore(handledAt), handledAt] : [-Infinity, startedAt]
  const latest = new Map<string, EventFate>()
  for (const event of events) {
    const fate = fates.of(event)
    if (fate === undefined || !isAsLogged(event, fate, code)) {
      yield { kind: 'other-event', message: `${who} was given ${show(event)}, which is not in the log` }
      continue
    }
    const { previous, label } = fate
    if (fate.row.revision > code.revision)
      yield { kind: 'misread', message: `${who} was given ${label}, which newer code wrote` }
    const follows = latest.has(event.id)
      ? latest.get(event.id) === previous
      : previous === undefined || wasHandledBetween(previous, from, until)
    if (!follows) yield { kind: 'delivered-out-of-order', message: `${who} was given ${label} out of turn` }
    if (inTransaction && wasHandledBetween(fate, from, until))
      yield { kind: 'applied-twice', message: `${who} committed ${label} a second time` }
    latest.set(event.id, fate)
  }
}

function isAsLogged({ type, data, requestId, time, meta }: SeenEvent, fate: EventFate, code: SomeAggregate): boolean {
  const { row } = fate
  const logged = upcastEvent(code, fate.logged, row.revision)
  const isSameCommand = requestId === row.requestId && time === row.time && JSON.stringify(meta) === (row.meta ?? '{}')
  return isSameCommand && type === logged.type && isDeepStrictEqual(data, logged.data)
}
