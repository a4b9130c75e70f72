import { Buffer } from 'node:buffer'
import { StoreError, type Clock } from '@wow/cluster-core'
import { quote } from '@wow/cluster-core/toolkit'
import type {
  AggregateKind,
  Append,
  AppendOutcome,
  CauseRange,
  CausedRow,
  CompleteEventLog,
  ErasureStore,
  FeedPage,
  FeedRequest,
  FeedShortcut,
  FindRequest,
  OrderedRow,
  HistoryPage,
  HistoryReader,
  HistoryRow,
  LoadRequest,
  LogScanner,
  Page,
  PageLimits,
  PartitionFeed,
  ScannedRow,
  Snapshot,
  SnapshotStore,
  StoredRow,
  Stream,
  StreamName,
  Tombstone,
} from '@wow/kernel'
import { copyRow, feedRow, historyRow } from './copy-row.ts'
import { entryOf, kindKey, kindOf, partitionKey, streamKey, type Scope } from './maps.ts'
import { MemoryCheckpointStore } from './memory-checkpoint-store.ts'
import { MemoryTimerIndex } from './memory-timer-index.ts'
import { eventBytes, feedRowBytes, historyRowBytes, PageBudget, wholeRowBytes } from './page-budget.ts'
import { SortedIds } from './sorted-ids.ts'

const BLANK = { events: null, fingerprint: null, meta: null, trace: null, answer: null, timers: null }

type PartitionRow = StoredRow & OrderedRow & Pick<StreamName, 'aggregate' | 'id'>

interface History {
  /** Position 1 is at index 0. */
  readonly rows: PartitionRow[]
  readonly byRequestId: Map<string, PartitionRow>
}

/** No method awaits anything, which makes each one atomic. Rows are copied on the way in and on the way out. */
export class MemoryEventLog implements CompleteEventLog {
  // More than one in flight, so that tests on this store meet overlapping batches as they would on a server.
  readonly batching = Object.freeze({ inFlight: 2, maxRows: 256 })

  // The optional ports. They work on the same data as the methods below.
  readonly checkpoints = new MemoryCheckpointStore({
    partition: (scope, partition) => this.#partition(scope, partition),
    history: (stream) => this.#rows(stream),
  })
  readonly snapshots: SnapshotStore = {
    load: async (streams) => streams.map((stream) => structuredClone(this.#snapshots.get(streamKey(stream)))),
    save: async (stream, { tag, position, version, state }) => {
      if (!this.#isErased(stream)) this.#snapshots.set(streamKey(stream), { tag, position, version, state })
    },
  }
  readonly erasure: ErasureStore = {
    erase: async (stream, tombstone, maxRows) => this.#erase(stream, tombstone, maxRows),
    blank: async (stream, { first, last }, token) => {
      if (this.#lastRow(stream)?.token !== token) return false
      this.#blank(stream, first, last)
      return true
    },
  }
  readonly history: HistoryReader = {
    read: async ({ stream, afterPosition }, limits) => {
      const { rows, more } = new PageBudget(limits).take(this.#rows(stream), afterPosition, wholeRowBytes)
      return { rows: rows.map((row) => copyRow(row, row.offset)), more }
    },
    listIds: async (kind, { afterId, maxRows }) => this.#ids.get(kindKey(kind))?.after(afterId, maxRows) ?? [],
    listByCause: async (service, range, limits) => this.#listByCause(service, range, limits),
  }
  readonly timers: MemoryTimerIndex
  // This store needs no shortcut, but tests on it should take the paths that they would on a server.
  readonly #shortcut = {
    settledOrder: async () => this.#lastOrder,
    lastAppend: undefined as FeedShortcut['lastAppend'],
  }
  readonly feed: PartitionFeed = {
    read: async (...request) => this.#readFeed(...request),
    shortcut: this.#shortcut,
  }
  readonly scanner: LogScanner = {
    listKinds: async (service) => Array.from(this.#ids.keys(), kindOf).filter((kind) => kind.service === service),
    scan: async (kind, after, limits) => this.#scan(kind, after, limits),
  }

  #histories = new Map<string, History>()
  /** Offset 1 is at index 0. */
  #partitions = new Map<string, PartitionRow[]>()
  #snapshots = new Map<string, Snapshot>()
  /** A restore leaves it alone, so no order is used twice. */
  #lastOrder = 0
  readonly #ids = new Map<string, SortedIds>()

  constructor(clock: Clock) {
    this.timers = new MemoryTimerIndex(clock)
  }

  /** There is nothing to open or close: the data lives as long as this object. */
  async open(): Promise<void> {}

  async close(): Promise<void> {}

  async append(batch: readonly Append[]): Promise<AppendOutcome[]> {
    for (const append of batch) this.#refuseGap(append)
    const isLone = batch.length === 1 && batch[0]!.rows.length === 1
    this.#lastOrder += isLone ? 1 : 2
    const outcomes = batch.map((append) => this.#appendOne(append))
    if (batch.length > 0) this.#shortcut.lastAppend = { token: batch[0]!.rows[0]!.token, order: this.#lastOrder }
    return outcomes
  }

  async load(requests: readonly LoadRequest[], limits: PageLimits): Promise<HistoryPage[]> {
    const budget = new PageBudget(limits)
    return requests.map(({ stream, afterPosition }) => {
      const stored = this.#rows(stream)
      const page = budget.take(stored, afterPosition, historyRowBytes)
      const rows = page.rows.map(historyRow)
      return { rows, more: page.more, previousToken: stored[afterPosition - 1]?.token ?? 0 }
    })
  }

  async find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]> {
    return requests.map(({ stream, requestId }) => {
      const row = this.#histories.get(streamKey(stream))?.byRequestId.get(requestId)
      return row && copyRow(row, row.offset)
    })
  }

  /** Copies the log, and returns a function that restores the copy each time it is called. */
  backUp(): () => void {
    // In one call, so that a history and its partition still share their rows.
    const copy = structuredClone([this.#histories, this.#partitions, this.#snapshots] as const)
    const restoreCheckpoints = this.checkpoints.backUp()
    const restoreTimers = this.timers.backUp()
    return () => {
      ;[this.#histories, this.#partitions, this.#snapshots] = structuredClone(copy)
      restoreCheckpoints()
      restoreTimers()
      this.#ids.clear()
      for (const [key, { rows }] of this.#histories) if (rows.length > 0) this.#addId(kindOf(key), rows[0]!.id)
    }
  }

  #erase(stream: Stream, tombstone: Tombstone, maxRows: number): StoredRow {
    if (!this.#isErased(stream)) {
      const { position = 0, version = 0, token: previousToken = 0 } = this.#lastRow(stream) ?? {}
      this.#lastOrder++
      const rows = [{ ...tombstone, position: position + 1, version }]
      if (this.#appendOne({ stream, previousToken, rows }) === 'conflict') {
        const problem = `the tombstone's request id ${quote(tombstone.requestId)} is taken`
        throw new StoreError(`Cannot erase ${stream.aggregate} ${quote(stream.id)}: ${problem}`, { unchanged: true })
      }
    }
    const stored = this.#lastRow(stream)!
    this.#blank(stream, stored.position - maxRows, stored.position - 1)
    this.#snapshots.delete(streamKey(stream))
    this.timers.removeAll(stream)
    this.checkpoints.forgetErrors(stream)
    return copyRow(stored, stored.offset)
  }

  #addId(kind: AggregateKind, id: string): void {
    entryOf(this.#ids, kindKey(kind), () => new SortedIds()).add(id)
  }

  #readFeed(service: string, requests: readonly FeedRequest[], maxBytes: number): FeedPage[] {
    const budget = new PageBudget({ maxRows: Infinity, maxBytes })
    return requests.map(({ context, partition, afterOffset, maxRows }) => {
      const stored = this.#partition({ service, context }, partition)
      const { rows } = budget.take(stored, afterOffset, feedRowBytes, maxRows)
      const next = stored[afterOffset + rows.length]
      return {
        rows: rows.map(feedRow),
        rest: next && { order: next.order, time: next.time, lastOffset: stored.length },
      }
    })
  }

  /** It looks through all rows, which is good enough for tests. */
  #listByCause(service: string, { after, beforeCause }: CauseRange, limits: PageLimits): Page<CausedRow> {
    const found: CausedRow[] = []
    const end = { cause: beforeCause, order: -Infinity, token: 0 }
    for (const [key, { rows }] of this.#histories) {
      const { service: owner, context } = kindOf(key)
      for (const row of owner === service ? rows : []) {
        const caused = row.cause === null ? undefined : { ...row, cause: row.cause, context }
        if (caused && compareCauses(after, caused) < 0 && compareCauses(caused, end) < 0) found.push(caused)
      }
    }
    return new PageBudget(limits).take(found.sort(compareCauses), 0, wholeRowBytes)
  }

  #scan(kind: AggregateKind, after: Pick<ScannedRow, 'id' | 'position'>, limits: PageLimits): Page<ScannedRow> {
    const budget = new PageBudget(limits)
    const rows: ScannedRow[] = []
    // One more than can fit, to tell whether there are more.
    for (const id of [after.id, ...(this.#ids.get(kindKey(kind))?.after(after.id, limits.maxRows + 1) ?? [])]) {
      const stream = { ...kind, id }
      const snapshot = this.#snapshots.get(streamKey(stream))
      const snapshotAt = ({ position }: HistoryRow): ScannedRow['snapshot'] =>
        snapshot?.position === position ? { tag: snapshot.tag, state: snapshot.state } : undefined
      const page = budget.take(
        this.#rows(stream),
        id === after.id ? after.position : 0,
        (row) => eventBytes(row) + (snapshotAt(row)?.state.length ?? 0),
        limits.maxRows - rows.length,
      )
      for (const row of page.rows) {
        const { timers: _timers, ...scanned } = historyRow(row)
        rows.push({ ...scanned, id, snapshot: snapshotAt(row) })
      }
      if (page.more) return { rows, more: true }
    }
    return { rows, more: false }
  }

  /** This blanks the partition's rows too, since they are the same objects. */
  #blank(stream: Stream, first: number, last: number): void {
    for (const row of this.#rows(stream).slice(Math.max(first - 1, 0), last)) Object.assign(row, BLANK)
  }

  #isErased(stream: StreamName): boolean {
    return this.#lastRow(stream)?.kind === 'erased'
  }

  #lastRow(stream: StreamName): StoredRow | undefined {
    return this.#rows(stream).at(-1)
  }

  #rows(stream: StreamName): readonly PartitionRow[] {
    return this.#histories.get(streamKey(stream))?.rows ?? []
  }

  #partition(scope: Scope, partition: number): readonly PartitionRow[] {
    return this.#partitions.get(partitionKey(scope, partition)) ?? []
  }

  /** A gap is a bug in the caller, which a store for tests should show. */
  #refuseGap({ stream, previousToken, rows }: Append): void {
    const { position = 0, token = 0 } = this.#lastRow(stream) ?? {}
    if (token !== previousToken || rows.every((row, index) => row.position === position + 1 + index)) return
    const message = `The rows for ${stream.aggregate} ${quote(stream.id)} do not follow position ${position} without a gap`
    throw new StoreError(message, { unchanged: true })
  }

  #appendOne({ stream, previousToken, rows, causes, timers }: Append): AppendOutcome {
    if (causes?.some((cause) => this.#rows(cause.stream)[cause.position - 1]?.token !== cause.token)) return 'conflict'
    const history = entryOf(this.#histories, streamKey(stream), () => ({ rows: [], byRequestId: new Map() }))
    if ((history.rows.at(-1)?.token ?? 0) !== previousToken) return 'conflict'
    if (rows.some((row) => history.byRequestId.has(row.requestId))) return 'conflict'
    if (history.rows.length === 0) this.#addId(stream, stream.id)
    const partition = entryOf(this.#partitions, partitionKey(stream, stream.partition), () => [])
    const firstOffset = partition.length + 1
    for (const given of rows) {
      const row = {
        ...copyRow(given, partition.length + 1),
        aggregate: stream.aggregate,
        id: stream.id,
        order: this.#lastOrder,
      }
      history.rows.push(row)
      history.byRequestId.set(row.requestId, row)
      partition.push(row)
    }
    if (timers) this.timers.update(stream, timers)
    return firstOffset
  }
}

function compareCauses(a: CauseRange['after'], b: CauseRange['after']): number {
  return Buffer.compare(Buffer.from(a.cause), Buffer.from(b.cause)) || a.order - b.order || a.token - b.token
}
