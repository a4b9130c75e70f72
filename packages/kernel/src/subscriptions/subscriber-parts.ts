import type { Cluster } from '@wow/cluster-core'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import type { SomeAggregate } from '../aggregates/aggregate.ts'
import type { AggregateRef } from '../callers/aggregate-ref.ts'
import type { LogClient, Runtime } from '../log/log-client.ts'
import type { CheckpointStore, SubscriptionKey } from '../ports/checkpoint-store.ts'
import type { Subscription } from './subscription.ts'

/** What subscriptions use of their node. Its log has the ports `checkpoints`, `feed` and `history`. */
export interface NodeServices extends Runtime {
  readonly log: LogClient
  readonly cluster: Pick<Cluster, 'signal' | 'ownerOf' | 'hasMember'>
  readonly ref: (aggregate: SomeAggregate, id: string) => AggregateRef
  readonly settings: { readonly service: string; readonly partitions: number; readonly forwardTimeoutMs: number }
}

/** What all the pieces of one subscription on one node share. */
export interface SubscriberParts {
  readonly kernel: NodeServices
  readonly subscription: Subscription
  readonly type: AggregateType
  readonly key: SubscriptionKey
  readonly checkpoints: CheckpointStore
}
