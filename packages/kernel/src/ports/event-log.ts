import type { CheckpointStore } from './checkpoint-store.ts'
import type { ErasureStore } from './erasure-store.ts'
import type { HistoryReader } from './history-reader.ts'
import type { LogRestorer } from './log-restorer.ts'
import type { LogScanner } from './log-scanner.ts'
import type { PartitionFeed } from './partition-feed.ts'
import type { RetentionStore } from './retention-store.ts'
import type { HistoryRow, LoadRequest, LogRow, Page, PageLimits, StoredRow, Stream, StreamName } from './rows.ts'
import type { SnapshotStore } from './snapshot-store.ts'
import type { TimerIndex, TimerUpdates } from './timer-index.ts'

/**
 * The log of decided commands: all that commands and reads need. The checks of `append`, not the leases, keep concurrent
 * writers right. Every query sees all that had committed when it was issued. A call that takes a list answers with one
 * item for each, in the same order, and the list may be empty.
 */
export interface EventLog extends Partial<OptionalPorts> {
  /** How many appends are worth having in flight at once, and how many rows suit one. Default: 1 and 256. */
  readonly batching?: { readonly inFlight: number; readonly maxRows: number }
  /**
   * Creates or migrates the tables. Several nodes may share one object, and each opens and closes it once.
   * `retention` says that an aggregate has retention. A log that is not allowed to delete rows should then reject.
   */
  open(needs?: { readonly retention: boolean }): Promise<void>
  /**
   * Commits durably and at once, each aggregate's rows all or none. An aggregate appears once in a batch, and its
   * conflict fails no other. A rejection leaves it open whether the batch commits, unless it is a `StoreError` with
   * `unchanged`.
   */
  append(batch: readonly Append[]): Promise<AppendOutcome[]>
  /** Events and timers count towards the bytes. */
  load(requests: readonly LoadRequest[], limits: PageLimits): Promise<HistoryPage[]>
  /** Looks up request ids. It has no limit in bytes: the kernel keeps a call small by asking for few. */
  find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]>
  close(): Promise<void>
}

/**
 * Each serves one feature, and has a contract suite of its own. They belong to the log because they use its tables, and
 * are open while it is.
 */
export interface OptionalPorts {
  /** For aggregates with a `snapshotVersion`. */
  readonly snapshots: SnapshotStore
  /** For `ref.erase()`. */
  readonly erasure: ErasureStore
  /** For `ref.history()`, `ref.effects()`, `ids()` and subscriptions. */
  readonly history: HistoryReader
  /** For `verifyLog`, and the warning about renamed aggregates. */
  readonly scanner: LogScanner
  /** These two are for subscriptions. */
  readonly feed: PartitionFeed
  readonly checkpoints: CheckpointStore
  /** For timers and schedules. */
  readonly timers: TimerIndex
  /** For aggregates with `retention`. */
  readonly retention: RetentionStore
  /** For the target of `copyStore`. */
  readonly restorer: LogRestorer
}

/** A log with every port, as those of Wow's own stores are. */
export type CompleteEventLog = Required<EventLog>

/** At least one row, at consecutive positions, with distinct request ids. */
export interface Append {
  readonly stream: Stream
  /** The token of the row that the commands were decided after, or 0 for an empty history. */
  readonly previousToken: number
  readonly rows: readonly LogRow[]
  /** The rows whose handlers sent these commands. Only a log with the `checkpoints` port gets any. */
  readonly causes?: readonly RowIdentity[] | undefined
  /** Commits with the rows, or not at all. Only a log with the `timers` port gets any. */
  readonly timers?: TimerUpdates | undefined
  /**
   * The append conflicts once the store's clock has reached this time. A deleted history is empty again, so a delayed copy of
   * its first append would otherwise commit a second time. Only a log with the `retention` port gets any.
   */
  readonly expiresAt?: number | undefined
}

export interface RowIdentity extends Pick<HistoryRow, 'position' | 'token'> {
  readonly stream: StreamName
}

/**
 * The offset of its first row, which the others follow without a gap. Or `conflict`, and none of its rows was written:
 * `previousToken` is not that of the aggregate's newest row, one of its request ids is taken, the log lacks one of its `causes`, or
 * it has expired.
 */
export type AppendOutcome = number | 'conflict'

export interface HistoryPage extends Page<HistoryRow> {
  /** The token of the row at `afterPosition`, or 0 if there is none. A page with `more` and no rows may give any. */
  readonly previousToken: number
}

export interface FindRequest {
  readonly stream: StreamName
  readonly requestId: string
}
