import { StoreError } from '@wow/cluster-core'
import { quote } from '@wow/cluster-core/toolkit'
import type {
  Append,
  AppendOutcome,
  EventLog,
  FindRequest,
  HistoryPage,
  LoadRequest,
  LogRow,
  Page,
  PageLimits,
  PartitionRequest,
  PartitionRow,
  Snapshot,
  SnapshotRequest,
  StoredRow,
  Stream,
} from '@wow/kernel'
import { entryOf } from './entry-of.ts'
import { MemoryCheckpointStore } from './memory-checkpoint-store.ts'
import { eventBytes, PageBudget, wholeRowBytes } from './page-budget.ts'

type Scope = Pick<Stream, 'service' | 'context'>

interface History {
  /** Position 1 is at index 0. */
  readonly rows: PartitionRow[]
  readonly byRequestId: Map<string, PartitionRow>
}

/** No method awaits anything, which makes each one atomic. Rows are copied on the way in and on the way out. */
export class MemoryEventLog implements EventLog {
  // More than one in flight, so that tests on this store meet overlapping batches as they would on a server.
  readonly batching = Object.freeze({ inFlight: 2, maxRows: 256 })
  readonly checkpoints = new MemoryCheckpointStore((scope, partition) => this.#partition(scope, partition).length)
  readonly #histories = new Map<string, History>()
  /** Offset 1 is at index 0. */
  readonly #partitions = new Map<string, PartitionRow[]>()
  readonly #snapshots = new Map<string, Snapshot>()

  /** There is nothing to acquire or to give back: the data lives as long as this object. */
  async open(): Promise<void> {}

  async close(): Promise<void> {}

  async append(batch: readonly Append[]): Promise<AppendOutcome[]> {
    for (const append of batch) this.#refuseGap(append)
    return batch.map((append) => this.#appendOne(append))
  }

  async load(requests: readonly LoadRequest[], limits: PageLimits): Promise<HistoryPage[]> {
    const budget = new PageBudget(limits)
    return requests.map(({ stream, afterPosition }) => {
      const page = budget.take(this.#history(stream)?.rows ?? [], afterPosition, eventBytes)
      const rows = page.rows.map(({ position, version, kind, revision, events }) => ({
        position,
        version,
        kind,
        revision,
        events,
      }))
      return { rows, more: page.more }
    })
  }

  async find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]> {
    return requests.map(({ stream, requestId }) => {
      const row = this.#history(stream)?.byRequestId.get(requestId)
      return row && copyRow(row, row.offset)
    })
  }

  async readHistory({ stream, afterPosition }: LoadRequest, limits: PageLimits): Promise<Page<StoredRow>> {
    const { rows, more } = new PageBudget(limits).take(this.#history(stream)?.rows ?? [], afterPosition, wholeRowBytes)
    return { rows: rows.map((row) => copyRow(row, row.offset)), more }
  }

  async readPartitions(
    scope: Scope,
    requests: readonly PartitionRequest[],
    limits: PageLimits,
  ): Promise<Page<PartitionRow>[]> {
    const budget = new PageBudget(limits)
    let room = limits.maxRows
    return requests.map(({ partition, afterOffset }) => {
      const { rows, more } = budget.take(this.#partition(scope, partition), afterOffset, wholeRowBytes, room)
      room -= rows.length
      return { rows: rows.map((row) => ({ ...row })), more }
    })
  }

  async loadSnapshots(requests: readonly SnapshotRequest[]): Promise<(Snapshot | undefined)[]> {
    return requests.map(({ stream, tag }) => {
      const snapshot = this.#snapshots.get(streamKey(stream))
      return snapshot?.tag === tag ? { ...snapshot } : undefined
    })
  }

  async saveSnapshot(stream: Stream, { tag, position, version, state }: Snapshot): Promise<void> {
    const stored = this.#snapshots.get(streamKey(stream))
    if (stored?.tag === tag && stored.position >= position) return
    this.#snapshots.set(streamKey(stream), { tag, position, version, state })
  }

  #history(stream: Stream): History | undefined {
    return this.#histories.get(streamKey(stream))
  }

  #partition(scope: Scope, partition: number): readonly PartitionRow[] {
    return this.#partitions.get(partitionKey(scope, partition)) ?? []
  }

  /** A gap is a bug in the caller, which a store for tests should show. */
  #refuseGap({ stream, rows }: Append): void {
    const head = this.#history(stream)?.rows.length ?? 0
    const first = rows[0]?.position ?? 0
    if (first >= 1 && first <= head + 1 && rows.every((row, index) => row.position === first + index)) return
    const message = `The rows for ${stream.aggregate} ${quote(stream.id)} do not follow position ${head} without a gap`
    throw new StoreError(message, { unchanged: true })
  }

  #appendOne({ stream, rows }: Append): AppendOutcome {
    const history = entryOf(this.#histories, streamKey(stream), () => ({ rows: [], byRequestId: new Map() }))
    const taken = rows.some((row) => row.position <= history.rows.length || history.byRequestId.has(row.requestId))
    if (taken) return 'conflict'
    const partition = entryOf(this.#partitions, partitionKey(stream, stream.partition), () => [])
    const firstOffset = partition.length + 1
    for (const given of rows) {
      const row = { ...copyRow(given, partition.length + 1), aggregate: stream.aggregate, id: stream.id }
      history.rows.push(row)
      history.byRequestId.set(row.requestId, row)
      partition.push(row)
    }
    return firstOffset
  }
}

// No name holds a NUL, so these keys are unambiguous.
function streamKey({ service, context, aggregate, id }: Stream): string {
  return `${service}\0${context}\0${aggregate}\0${id}`
}

function partitionKey({ service, context }: Scope, partition: number): string {
  return `${service}\0${context}\0${partition}`
}

/** Field by field: whatever else the caller's object carries is not kept, as in any other store. */
function copyRow(row: LogRow, offset: number): StoredRow {
  const { position, version, kind, revision, type, requestId, time, writer } = row
  const { events, fingerprint, meta, trace, answer } = row
  return {
    position,
    version,
    kind,
    revision,
    type,
    requestId,
    time,
    writer,
    events,
    fingerprint,
    meta,
    trace,
    answer,
    offset,
  }
}
