// What is known of one subscription in a run. Its times are on the scale of the sends' spans.
import type { EventOrigin, SetAside, SomeAggregate, Subscription } from '@wow/kernel'
import type { PlainEvent } from './upcast.ts'

export type SeenEvent = EventOrigin & Partial<PlainEvent>

/** One call of the handler, or of `onErased`. */
export interface DeliveryRecord {
  readonly node: string
  /** The node's code for each kind of aggregate. */
  readonly code: readonly SomeAggregate[]
  /** For `onErased`, the origin of the tombstone. */
  readonly events: readonly SeenEvent[]
  readonly isErasure: boolean
  readonly idempotencyKey?: string | undefined
  readonly startedAt: number
  /** When it returned or threw, its signal aborted, or its node was found to be frozen or dead. */
  endedAt?: number
  /** When it or its transaction threw, or its signal aborted. */
  failedAt?: number
  /** When its transaction committed or, if it began none, when it returned before its signal aborted. */
  handledAt?: number
  inTransaction?: boolean
}

/** A time in which the store held this entry for an aggregate. */
export interface SetAsideRecord extends Pick<SetAside, 'position' | 'parked'> {
  readonly key: string
  /** The entry shows an error or an attempt. */
  readonly hasFailed: boolean
  readonly startedAt: number
  endedAt?: number
}

/** An operator has let an aggregate go on without some events of one row. */
export interface SkipRecord {
  readonly key: string
  readonly position: number
  /** Absent if it is all of them. */
  readonly index: number | undefined
  readonly at: number
}

/** Each list is in the order of its starts. */
export interface SubscriptionHistory {
  readonly subscription: Subscription
  readonly deliveries: DeliveryRecord[]
  readonly setAside: SetAsideRecord[]
  readonly skips: SkipRecord[]
  /** When a rebuild emptied its read model. */
  readonly resets: number[]
  /** When a node claimed or freed checkpoints, or tried to. */
  readonly claims: number[]
}
