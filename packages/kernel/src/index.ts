export { defineAggregate } from './aggregate.ts'
export type {
  Aggregate,
  AggregateDefinition,
  DecideContext,
  Decider,
  Input,
  NewEvent,
  Schemas,
  SomeAggregate,
  StoredEvent,
  ValueOf,
} from './aggregate.ts'
export type * from './checkpoint-store.ts'
export { createNode, type NodeStatus, type WowNode } from './create-node.ts'
export { accept, reject, retryLater } from './decision.ts'
export type { Acceptance, Decision, Postponement, Rejection } from './decision.ts'
export type * from './event-log.ts'
export type { KernelOptions, Store } from './options.ts'
export { ReadError, type ReadOptions, type Ref, type SendArguments, type SendOptions, type SendResult } from './ref.ts'
export type { FinalResult, ReactionOptions, ReactionRef } from './subscriptions/reaction-ref.ts'
export type { SubscriptionProgress, SubscriptionStatus, TroubledAggregate } from './subscriptions/status.ts'
export type { SubscriptionControl } from './subscriptions/subscription-control.ts'
export { defineSubscription } from './subscriptions/subscription.ts'
export type {
  DeliveredEvent,
  EventOrigin,
  HandlerContext,
  Subscription,
  SubscriptionDefinition,
} from './subscriptions/subscription.ts'
export type { Handling } from './waits/wait.ts'
