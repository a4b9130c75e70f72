import type {
  Append,
  AppendOutcome,
  CheckpointStore,
  EventLog,
  FindRequest,
  HistoryPage,
  HistoryRow,
  LoadRequest,
  LogScanner,
  Page,
  PageLimits,
  PartitionRequest,
  PartitionRow,
  Snapshot,
  SnapshotRequest,
  StoredRow,
  Stream,
  StreamName,
  Tombstone,
} from '@wow/kernel'
import { PostgresCheckpointStore } from '../checkpoints/postgres-checkpoint-store.ts'
import type { PgPool } from '../connection/pg.ts'
import { sharedSource } from '../connection/source.ts'
import { RoutineCaller } from '../routine-caller.ts'
import type { Settings } from '../settings.ts'
import { bigintArray, integerArray, textArray } from '../sql/arrays.ts'
import { JoinedTransactions } from '../transactions/joined-transactions.ts'
import { batchArguments, loneRowArguments } from './append-arguments.ts'
import { logFormat } from './log-format.ts'
import { partitionRowOf, storedRowOf, toPages } from './page-rows.ts'
import { PostgresLogScanner } from './postgres-log-scanner.ts'
import { TOMBSTONE_COLUMNS } from './row-columns.ts'
import { streamArguments, streamsArguments } from './stream-arguments.ts'

export class PostgresEventLog implements EventLog {
  readonly batching = { inFlight: 2, maxRows: 1024 }
  readonly checkpoints: CheckpointStore
  readonly scanner: LogScanner
  readonly #routines: RoutineCaller

  constructor(pool: PgPool, settings: Settings) {
    this.#routines = new RoutineCaller({
      format: logFormat,
      settings,
      timeoutMs: settings.queryTimeoutMs,
      // Sent again, an append that had committed would look like a conflict.
      writes: 'write',
      connect: () => sharedSource(pool),
    })
    this.scanner = new PostgresLogScanner(pool, settings)
    this.checkpoints = new PostgresCheckpointStore(this.#routines, new JoinedTransactions(pool, settings))
  }

  open(): Promise<void> {
    return this.#routines.open()
  }

  async append(batch: readonly Append[]): Promise<AppendOutcome[]> {
    if (batch.length === 0) return []
    const offsets = await (batch.length === 1 && batch[0]!.rows.length === 1
      ? this.#routines.write<(number | null)[]>('wow_log_append_single', loneRowArguments(batch[0]!))
      : this.#routines.write<(number | null)[]>('wow_log_append_batch', batchArguments(batch)))
    let firstRow = 0
    return batch.map(({ rows }) => {
      const offset = offsets[firstRow]
      firstRow += rows.length
      return offset ?? 'conflict'
    })
  }

  async load(requests: readonly LoadRequest[], { maxRows, maxBytes }: PageLimits): Promise<HistoryPage[]> {
    if (requests.length === 0) return []
    const found = await this.#routines.read('wow_log_load_pages', [
      ...streamsArguments(requests.map(({ stream }) => stream)),
      bigintArray(requests.map(({ afterPosition }) => afterPosition)),
      maxRows,
      maxBytes,
    ])
    const pages = requests.map(() => ({ rows: [] as HistoryRow[], more: false, previousToken: 0 }))
    for (const [numbers, kind, events = null, spent] of found) {
      const [index, position, token, version, revision] = JSON.parse(numbers!) as [
        number,
        number,
        number,
        number,
        number,
      ]
      const page = pages[index]!
      if (position === requests[index]!.afterPosition) {
        page.previousToken = token
        continue
      }
      const count = page.rows.push({ position, token, version, revision, kind: kind ?? 'command', events })
      page.more = count >= maxRows
      if (spent !== null) for (const unfinished of pages.slice(index)) unfinished.more = true
    }
    return pages
  }

  async find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]> {
    if (requests.length === 0) return []
    const values = lookUpArguments(requests, ({ requestId }) => requestId)
    const rows = await this.#routines.readByProcedure<(StoredRow | null)[]>('wow_log_find_confirmed', values)
    return rows.map((row) => row ?? undefined)
  }

  async readHistory({ stream, afterPosition }: LoadRequest, limits: PageLimits): Promise<Page<StoredRow>> {
    const values = [...streamArguments(stream), afterPosition, limits.maxRows, limits.maxBytes]
    return toPages(await this.#routines.read('wow_log_history_page', values), 1, storedRowOf)[0]!
  }

  async readPartitions(
    { service, context }: Pick<Stream, 'service' | 'context'>,
    requests: readonly PartitionRequest[],
    { maxRows, maxBytes }: PageLimits,
  ): Promise<Page<PartitionRow>[]> {
    if (requests.length === 0) return []
    const found = await this.#routines.read('wow_log_partition_pages', [
      service,
      context,
      integerArray(requests.map(({ partition }) => partition)),
      bigintArray(requests.map(({ afterOffset }) => afterOffset)),
      maxRows,
      maxBytes,
    ])
    return toPages(found, requests.length, partitionRowOf)
  }

  async loadSnapshots(requests: readonly SnapshotRequest[]): Promise<(Snapshot | undefined)[]> {
    if (requests.length === 0) return []
    const values = lookUpArguments(requests, ({ tag }) => tag)
    const snapshots = await this.#routines.readJson<Snapshot | null>('wow_log_load_snapshots', values)
    return snapshots.map((snapshot) => snapshot ?? undefined)
  }

  async saveSnapshot(stream: Stream, { tag, position, version, state }: Snapshot): Promise<void> {
    await this.#routines.write('wow_log_save_snapshot', [...streamArguments(stream), tag, position, version, state])
  }

  async listIds(
    type: Omit<StreamName, 'id'>,
    { afterId, maxRows }: Parameters<EventLog['listIds']>[1],
  ): Promise<string[]> {
    const found = await this.#routines.read('wow_log_list_ids', [...streamArguments({ ...type, id: afterId }), maxRows])
    return found.map(([id]) => id!)
  }

  erase(stream: Stream, tombstone: Tombstone, maxRows: number): Promise<StoredRow> {
    const row = TOMBSTONE_COLUMNS.map(({ field }) => tombstone[field as keyof Tombstone])
    return this.#routines.write('wow_log_erase_aggregate', [
      ...streamArguments(stream),
      stream.partition,
      maxRows,
      ...row,
    ])
  }

  blank(stream: Stream, { first, last }: Parameters<EventLog['blank']>[1], tombstoneToken: number): Promise<boolean> {
    return this.#routines.write('wow_log_blank_rows', [...streamArguments(stream), first, last, tombstoneToken])
  }

  close(): Promise<void> {
    return this.#routines.close()
  }
}

function lookUpArguments<Request extends { stream: StreamName }>(
  requests: readonly Request[],
  keyOf: (request: Request) => string,
): unknown[] {
  return [...streamsArguments(requests.map(({ stream }) => stream)), textArray(requests.map(keyOf))]
}
