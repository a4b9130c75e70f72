import type { CheckpointStore } from './checkpoint-store.ts'

/** Names one kind of aggregate. */
export interface AggregateKind {
  readonly service: string
  readonly context: string
  readonly aggregate: string
}

/** Names one aggregate's history. */
export interface StreamName extends AggregateKind {
  readonly id: string
}

export interface Stream extends StreamName {
  /** Follows from the context, the aggregate and the id. */
  readonly partition: number
}

/** What a load needs of a row. */
export interface HistoryRow {
  /** From 1, without gaps. Unique within the aggregate. */
  readonly position: number
  /**
   * The row's identity: a safe integer, never 0, which blanking keeps. A database that loses its newest commits frees
   * their positions and request ids, so only the token tells a row from its replacement. Writers choose a random
   * positive one. For a row that was stored without a token, the store derives a negative one from its time and position.
   */
  readonly token: number
  /** The aggregate's version after this row. */
  readonly version: number
  /** `command`, or `erased` for a tombstone. A store keeps any other kind as it is. */
  readonly kind: string
  readonly revision: number
  /** A JSON array of `{ type, data }`. Null when there are none, or when the row was blanked. */
  readonly events: string | null
}

/**
 * One decided command. No string holds a NUL or a lone surrogate, and the store returns each unchanged. The nullable
 * fields are the payload, which can be blanked in place while the keys stay taken.
 */
export interface LogRow extends HistoryRow {
  readonly type: string
  /** Unique within the aggregate. */
  readonly requestId: string
  /** Milliseconds since 1970 on the writer's clock, an integer. */
  readonly time: number
  /** The node that decided it. */
  readonly writer: string
  readonly fingerprint: string | null
  /** JSON. */
  readonly meta: string | null
  /** W3C trace context. */
  readonly trace: string | null
  /** JSON: `{ status: 'committed', value? }` or `{ status: 'rejected', code, message, details? }`. */
  readonly answer: string | null
}

export interface StoredRow extends LogRow {
  /** From 1 within the service, context and partition, in commit order and without gaps. */
  readonly offset: number
}

export interface PartitionRow extends StoredRow {
  readonly aggregate: string
  readonly id: string
}

/** The store gives it the next position, and the version of the row before it, or 0. */
export type Tombstone = Omit<LogRow, 'position' | 'version'>

/** At least one row, at consecutive positions, with distinct request ids. */
export interface Append {
  readonly stream: Stream
  /** The token of the row that the commands were decided after, or 0 for an empty history. */
  readonly previousToken: number
  readonly rows: readonly LogRow[]
}

/**
 * The offset of its first row, which the others follow without a gap. Or `conflict`, and none of its rows was written:
 * `previousToken` is not that of the aggregate's newest row, or one of its request ids is taken.
 */
export type AppendOutcome = number | 'conflict'

export interface LoadRequest {
  readonly stream: StreamName
  /** 0 loads from the start. From the last known position, a load is also the check that nothing is newer. */
  readonly afterPosition: number
}

export interface Page<Row> {
  /** In order. */
  readonly rows: readonly Row[]
  /** False only if the page reached the end. */
  readonly more: boolean
}

export interface HistoryPage extends Page<HistoryRow> {
  /** The token of the row at `afterPosition`, or 0 if there is none. A page with `more` and no rows may give any. */
  readonly previousToken: number
}

/**
 * A store may end a page earlier. Once a call's bytes are spent, its remaining pages may be empty with `more: true`,
 * but a call that has rows to give gives at least one.
 */
export interface PageLimits {
  /** For each aggregate of a load, and else for the whole call. */
  readonly maxRows: number
  /** For the whole call, roughly: it may be passed by one row for each page. */
  readonly maxBytes: number
}

export interface FindRequest {
  readonly stream: StreamName
  readonly requestId: string
}

/** A state as of one position. It is only ever a cache: a store may lose it. */
export interface Snapshot {
  /** Stands for the code that made the state. */
  readonly tag: string
  readonly position: number
  readonly version: number
  /** JSON, up to `maxResultBytes`. */
  readonly state: string
}

export interface SnapshotRequest {
  readonly stream: Stream
  readonly tag: string
}

export interface PartitionRequest {
  readonly partition: number
  readonly afterOffset: number
}

export interface ScannedRow extends HistoryRow {
  readonly id: string
  /** The aggregate's snapshot, if it is at this row's position. */
  readonly snapshot?: Pick<Snapshot, 'tag' | 'state'> | undefined
}

/**
 * Looks through a log that need not be open. It creates, migrates and changes nothing, so new code can use it beside
 * running nodes of the released version before. It rejects if the store has no log.
 */
export interface LogScanner {
  /** The kinds that have a row, in any order. */
  listKinds(service: string): Promise<AggregateKind[]>
  /** The rows after the given one, by the UTF-8 bytes of their id and then by position. Snapshots count towards the bytes. */
  scan(kind: AggregateKind, after: Pick<ScannedRow, 'id' | 'position'>, limits: PageLimits): Promise<Page<ScannedRow>>
}

/**
 * The log of decided commands. The checks of `append`, not the leases, keep concurrent writers right. Every query sees all
 * that had committed when it was issued. Calls that take a list answer with one item for each, in the same order,
 * and the list may be empty. Several nodes may share one object: each calls `open` once and, if that succeeded,
 * `close` once.
 */
export interface EventLog {
  /** How many appends are worth having in flight at once, and how many rows suit one. */
  readonly batching: { readonly inFlight: number; readonly maxRows: number }
  readonly checkpoints: CheckpointStore
  readonly scanner: LogScanner
  /** Creates or migrates the log's tables. */
  open(): Promise<void>
  /**
   * Commits durably and at once, each aggregate's rows all or none. An aggregate appears once in a batch, and its
   * conflict fails no other. A rejection leaves it open whether the batch commits, unless it is a `StoreError` with
   * `unchanged`.
   */
  append(batch: readonly Append[]): Promise<AppendOutcome[]>
  load(requests: readonly LoadRequest[], limits: PageLimits): Promise<HistoryPage[]>
  /** It gives whole rows and has no limit in bytes: the caller keeps a call small by asking for few. */
  find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]>
  /** Whole rows of one aggregate, which count towards the bytes with their events, answer and meta. */
  readHistory(request: LoadRequest, limits: PageLimits): Promise<Page<StoredRow>>
  /** Whole rows of distinct partitions. The pages are filled one after another, until a limit is reached. */
  readPartitions(
    scope: Pick<Stream, 'service' | 'context'>,
    requests: readonly PartitionRequest[],
    limits: PageLimits,
  ): Promise<Page<PartitionRow>[]>
  /** Finds only a snapshot that has the given tag. */
  loadSnapshots(requests: readonly SnapshotRequest[]): Promise<(Snapshot | undefined)[]>
  /** An aggregate has one snapshot. This replaces it, unless it has the same tag and is at least as far on, or the aggregate is erased. */
  saveSnapshot(stream: Stream, snapshot: Snapshot): Promise<void>
  /** The ids that have a row, in the order of their UTF-8 bytes. Fewer than `maxRows` means that there are no more. */
  listIds(kind: AggregateKind, page: { readonly afterId: string; readonly maxRows: number }): Promise<string[]>
  /**
   * Atomically: appends the tombstone unless the last row is one, blanks the payload of the `maxRows` rows before it, and
   * removes the aggregate's snapshot and the errors with which it is set aside, changing no stamp. From then on neither
   * is stored again, also by a call that is already under way. Returns the stored tombstone.
   */
  erase(stream: Stream, tombstone: Tombstone, maxRows: number): Promise<StoredRow>
  /**
   * Blanks the payload of the rows at these positions, both included, if the aggregate's newest row has the tombstone's
   * token. Returns false, and changes nothing, if it has not: the database has lost the tombstone.
   */
  blank(
    stream: Stream,
    positions: { readonly first: number; readonly last: number },
    tombstoneToken: number,
  ): Promise<boolean>
  close(): Promise<void>
}
