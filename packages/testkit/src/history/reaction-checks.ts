// What is derived from an event names that event: it is the same at each redelivery, and differs for any other.
import type { EventOrigin } from '@wow/kernel'
import type { SubscriptionHistory } from './deliveries.ts'
import { keyOf, type SendRecord, type Violation } from './history.ts'

/** A command that a handler sent. */
export interface CausedSend extends SendRecord {
  readonly cause?: (EventOrigin & { readonly subscription: string }) | undefined
}

interface Derived {
  readonly value: string
  readonly from: string
}

export function* idempotencyKeyViolations(histories: readonly SubscriptionHistory[]): Generator<Violation> {
  const keys = histories.flatMap(({ subscription, deliveries }) =>
    deliveries.flatMap(({ idempotencyKey: value, events: [event] }) =>
      value === undefined ? [] : { value, from: nameOf(subscription.name, event!) },
    ),
  )
  yield* sharedValues('idempotencyKey', keys)
  for (const [from, own] of Map.groupBy(keys, (key) => key.from))
    if (own.some(({ value }) => value !== own[0]!.value))
      yield { kind: 'wrong-key', message: `The idempotencyKey of ${from} changed at a redelivery` }
}

/** One event may send several commands, so only a shared id is wrong. */
export function requestIdViolations(sends: readonly CausedSend[]): Iterable<Violation> {
  const ids = sends.flatMap(({ cause, requestId, ...target }) =>
    cause && requestId ? { value: `${keyOf(target)} ${requestId}`, from: nameOf(cause.subscription, cause) } : [],
  )
  return sharedValues('request id', ids)
}

function* sharedValues(what: string, all: readonly Derived[]): Generator<Violation> {
  for (const [first, ...others] of Map.groupBy(all, ({ value }) => value).values()) {
    const other = others.find(({ from }) => from !== first!.from)
    if (other) yield { kind: 'wrong-key', message: `One ${what} serves both ${first!.from} and ${other.from}` }
  }
}

function nameOf(subscription: string, { aggregate, id, position, index, token }: EventOrigin): string {
  return `"${subscription}" for event ${position}.${index} of ${aggregate} ${id} (token ${token})`
}
