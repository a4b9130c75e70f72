export { defineAggregate } from './aggregate.ts'
export type {
  Aggregate,
  AggregateDefinition,
  DecideContext,
  Decider,
  Deciders,
  Input,
  NewEvent,
  Output,
  Schemas,
  SomeAggregate,
  StoredEvent,
  ValueOf,
} from './aggregate.ts'
export type * from './checkpoint-store.ts'
export type { Caller } from './caller/caller.ts'
export type { LoggedCommand, NotFound, PageOptions } from './caller/look-ups.ts'
export { ReadError } from './caller/read-error.ts'
export type { EraseOptions, Reading, ReadOptions, Ref, SendArguments, SendOptions, SendResult } from './caller/ref.ts'
export { createClient, type WowClient } from './create-client.ts'
export { createNode, type NodeStatus, type WowNode } from './create-node.ts'
export { accept, reject, retryLater } from './decision.ts'
export type { Acceptance, Decision, Postponement, Rejection } from './decision.ts'
export type * from './event-log.ts'
export type { KernelStatus } from './kernel.ts'
export type { ClientOptions, KernelOptions, Store } from './options.ts'
export type { CommandChange, EventChange, Upcaster } from './revisions/upcaster.ts'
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
export type * from './types-of.ts'
export type { Handling } from './waits/wait.ts'
export { verifyLog, type LogProblem, type LogReport, type VerifyOptions, type VerifyProgress } from './verify-log.ts'
export { decodeAnswer, decodeEvents, encodeEvents } from './data/row-text.ts'
