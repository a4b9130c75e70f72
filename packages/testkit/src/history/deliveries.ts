// What is known of one subscription in a run. Its times are on the scale of the sends' spans.
import type { EventOrigin, SomeAggregate } from '@wow/kernel'
import type { PlainEvent } from './upcast.ts'

export type SeenEvent = EventOrigin & PlainEvent

/** One call of the handler, or of `onErased`. */
export interface DeliveryRecord {
  readonly node: string
  /** The node's code for the aggregate. */
  readonly code: SomeAggregate
  readonly events: readonly SeenEvent[]
  readonly erasedId?: string | undefined
  readonly startedAt: number
  /** When its transaction committed or, if it began none, when it returned. */
  handledAt?: number
  inTransaction?: boolean
}

/** A time in which the store held an aggregate as parked. */
export interface ParkingRecord {
  readonly id: string
  readonly position: number
  readonly startedAt: number
  endedAt?: number
}

/** Each list is in the order of its starts. */
export interface SubscriptionHistory {
  readonly name: string
  readonly aggregate: SomeAggregate
  readonly hasOnErased: boolean
  readonly deliveries: DeliveryRecord[]
  readonly parkings: ParkingRecord[]
  /** When a rebuild emptied its read model. */
  readonly resets: number[]
}
