export type { Command } from './command.ts'
export { ResultCodes } from './results.ts'
export type {
  Committed,
  Failed,
  NotExecuted,
  NotExecutedCode,
  Rejected,
  Result,
  ResultCode,
  Unknown,
} from './results.ts'
export { Refusal, type Forward, type Reply, type Extras } from './wire.ts'

export { ClusterChannelError } from './ports/channel.ts'
export type {
  ChannelContext,
  ChannelReceiver,
  ChannelTokens,
  ClusterChannel,
  OutgoingForward,
  Reservation,
} from './ports/channel.ts'
export type { Clock, Timer } from './ports/clock.ts'
export type {
  AcquireRequest,
  Lease,
  LeaseStore,
  Member,
  ReleaseRequest,
  RenewRequest,
  Routes,
} from './ports/lease-store.ts'
export type { Logger, Notice, Observer, Span, Stage, Stages } from './ports/observer.ts'
export { StoreError } from './ports/store-error.ts'
export { systemClock } from './time/system-clock.ts'

export type { ClusterPeers } from './cluster-peers.ts'
export { connectCluster, type ClusterClient } from './connect-cluster.ts'
export type { ActivityReport } from './insight/activity.ts'
export type { HotKey } from './insight/hot-keys.ts'
export type { ClusterView, InspectedMember, LapsedMember, NodeReport, PartitionMap } from './insight/inspect.ts'
export type { MemberEvent } from './insight/member-history.ts'
export { joinCluster, type Cluster, type ClusterNode } from './join-cluster.ts'
export type { Execute, ExecuteContext, Outcome, PartitionHooks, Refused } from './execute.ts'
export type {
  ClusterClientOptions,
  ClusterOptions,
  NodeOptions,
  RoutingOptions,
  SenderOptions,
  Substitutes,
  WhenOwnerAway,
} from './options.ts'
export { PartitionOwnership } from './ownership/partition-ownership.ts'
export { partitionOf, type AggregateKey } from './partition.ts'
export type { CommandInput, RouteOptions } from './routing/gateway.ts'
export { PartitionedRouter } from './routing/partitioned-router.ts'
export type { CommandSender } from './sender.ts'
export { DEGRADE_REASONS, type ClientStatus, type ClusterStatus, type DegradeReason } from './status.ts'
