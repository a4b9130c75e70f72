import type { CheckpointStore, SubscriptionKey } from '../checkpoint-store.ts'
import type { AggregateType, KernelParts } from '../kernel-parts.ts'
import type { SomeAggregate } from '../aggregate.ts'
import type { AggregateRef } from '../caller/aggregate-ref.ts'
import type { Subscription } from './subscription.ts'

/** What all the pieces of one subscription on one node share. */
export interface SubscriberParts {
  readonly kernel: KernelParts
  readonly subscription: Subscription
  readonly type: AggregateType
  readonly key: SubscriptionKey
  readonly checkpoints: CheckpointStore
  readonly ref: (aggregate: SomeAggregate, id: string) => AggregateRef
}
