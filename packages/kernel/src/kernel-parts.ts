import type { Clock } from '@wow/cluster-core'
import type { DeadlineQueue, JsonLimits, Reporter } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from './aggregate.ts'
import type { Append } from './event-log.ts'
import type { GroupCommit } from './log/group-commit.ts'
import type { LogCalls } from './log/log-calls.ts'
import type { LogReader } from './log/log-reader.ts'
import type { KernelSettings } from './options.ts'
import type { Peers } from './peers.ts'
import type { SnapshotWriter } from './snapshots/snapshot-writer.ts'
import type { Evolver } from './state/evolver.ts'
import type { StateCache } from './state/state-cache.ts'

/** What all the lanes of one node share. */
export interface KernelParts {
  readonly settings: KernelSettings
  readonly clock: Clock
  readonly deadlines: DeadlineQueue
  readonly reporter: Reporter
  readonly calls: LogCalls
  readonly peers: Peers
  readonly reader: LogReader
  readonly groupCommit: GroupCommit
  readonly cache: StateCache
  readonly snapshots: SnapshotWriter
  /** For events, values and the states that are read. */
  readonly resultLimits: JsonLimits
  /** The rows have committed, the first at the given offset. */
  onCommit(append: Append, offset: number): void
  stopping: boolean
}

/** What all the lanes of one kind of aggregate share. */
export interface AggregateType {
  readonly aggregate: SomeAggregate
  readonly evolver: Evolver
  /** `context.name`, for messages. */
  readonly label: string
  /** Absent if it has no snapshots. */
  readonly snapshotTag: string | undefined
}
