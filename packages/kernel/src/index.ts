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
export { createNode, type NodeStatus, type WowNode } from './create-node.ts'
export { accept, reject, retryLater } from './decision.ts'
export type { Acceptance, Decision, Postponement, Rejection } from './decision.ts'
export type * from './event-log.ts'
export type { KernelOptions, Store } from './options.ts'
export { ReadError, type ReadOptions, type Ref, type SendArguments, type SendOptions, type SendResult } from './ref.ts'
