import type { JsonLimits } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from './aggregate.ts'
import type { EventSchemas } from './data/event-schemas.ts'
import type { Append, Stream } from './event-log.ts'
import type { GroupCommit } from './log/group-commit.ts'
import type { LogAccess } from './log/log-access.ts'
import type { KernelSettings } from './options.ts'
import type { Peers } from './peers.ts'
import type { UpcasterChain } from './revisions/upcaster-chain.ts'
import type { SnapshotWriter } from './snapshots/snapshot-writer.ts'
import type { Evolver } from './state/evolver.ts'
import type { StateCache } from './state/state-cache.ts'
import type { TimeSlice } from './time-slice.ts'

/** What all the lanes of one node share. */
export interface KernelParts extends LogAccess {
  readonly settings: KernelSettings
  readonly peers: Peers
  readonly groupCommit: GroupCommit
  readonly timeSlice: TimeSlice
  readonly cache: StateCache
  readonly snapshots: SnapshotWriter
  /** For events, values and the states that are read. */
  readonly resultLimits: JsonLimits
  /** The rows have committed, the first at the given offset. */
  onCommit(append: Append, offset: number): void
  /** Its tombstone is at the given offset. */
  onErasure(stream: Stream, offset: number): void
  stopping: boolean
}

/** What all the lanes of one kind of aggregate share. */
export interface AggregateType {
  readonly aggregate: SomeAggregate
  readonly evolver: Evolver
  readonly eventSchemas: EventSchemas
  readonly upcasters: UpcasterChain
  /** `context.name`, for messages. */
  readonly label: string
  /** Absent if it has no snapshots. */
  readonly snapshotTag: string | undefined
}
