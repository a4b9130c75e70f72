import { Buffer } from 'node:buffer'
import { StoreError } from '@wow/cluster-core'
import { quote } from '@wow/cluster-core/toolkit'
import type {
  Append,
  AppendOutcome,
  EventLog,
  FindRequest,
  HistoryPage,
  HistoryRow,
  LoadRequest,
  LogRow,
  PageLimits,
  PartitionRequest,
  PartitionRow,
  Snapshot,
  SnapshotRequest,
  Stream,
} from '@wow/kernel'
import { entryOf } from './entry-of.ts'

interface History {
  /** Position 1 is at index 0. */
  readonly rows: LogRow[]
  readonly byRequestId: Map<string, LogRow>
}

interface PartitionEntry {
  readonly aggregate: string
  readonly id: string
  readonly row: LogRow
}

/** No method awaits anything, which makes each one atomic. Rows are copied on the way in and on the way out. */
export class MemoryEventLog implements EventLog {
  // More than one in flight, so that tests on this store meet overlapping batches as they would on a server.
  readonly batching = Object.freeze({ inFlight: 2, maxRows: 256 })
  readonly #histories = new Map<string, History>()
  /** Offset 1 is at index 0. */
  readonly #partitions = new Map<string, PartitionEntry[]>()
  readonly #snapshots = new Map<string, Snapshot>()

  /** There is nothing to acquire or to give back: the data lives as long as this object. */
  async open(): Promise<void> {}

  async close(): Promise<void> {}

  async append(batch: readonly Append[]): Promise<AppendOutcome[]> {
    for (const append of batch) this.#refuseGap(append)
    return batch.map((append) => this.#appendOne(append))
  }

  async load(requests: readonly LoadRequest[], { maxRows, maxBytes }: PageLimits): Promise<HistoryPage[]> {
    let bytes = 0
    const spent = () => bytes > 0 && bytes >= maxBytes
    return requests.map(({ stream, afterPosition }) => {
      const stored = this.#history(stream)?.rows ?? []
      const rows: HistoryRow[] = []
      let index = afterPosition
      while (index < stored.length && rows.length < maxRows && !spent()) {
        const { position, version, kind, revision, events } = stored[index++]!
        rows.push({ position, version, kind, revision, events })
        bytes += Buffer.byteLength(events ?? '')
      }
      return { rows, more: index < stored.length }
    })
  }

  async find(requests: readonly FindRequest[]): Promise<(LogRow | undefined)[]> {
    return requests.map(({ stream, requestId }) => {
      const row = this.#history(stream)?.byRequestId.get(requestId)
      return row && copyRow(row)
    })
  }

  async readPartition(request: PartitionRequest): Promise<PartitionRow[]> {
    const { afterOffset, maxRows } = request
    return (this.#partitions.get(partitionKey(request)) ?? [])
      .slice(afterOffset, afterOffset + maxRows)
      .map(({ aggregate, id, row }, index) => ({ ...row, aggregate, id, offset: afterOffset + index + 1 }))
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
    const partition = entryOf(this.#partitions, partitionKey(stream), () => [])
    for (const row of rows.map(copyRow)) {
      history.rows.push(row)
      history.byRequestId.set(row.requestId, row)
      partition.push({ aggregate: stream.aggregate, id: stream.id, row })
    }
    return 'appended'
  }
}

// No name holds a NUL, so these keys are unambiguous.
function streamKey({ service, context, aggregate, id }: Stream): string {
  return `${service}\0${context}\0${aggregate}\0${id}`
}

function partitionKey({ service, context, partition }: Stream | PartitionRequest): string {
  return `${service}\0${context}\0${partition}`
}

/** Field by field: whatever else the caller's object carries is not kept, as in any other store. */
function copyRow(row: LogRow): LogRow {
  const { position, version, kind, revision, type, requestId, time, writer } = row
  const { events, fingerprint, meta, trace, answer } = row
  return { position, version, kind, revision, type, requestId, time, writer, events, fingerprint, meta, trace, answer }
}
