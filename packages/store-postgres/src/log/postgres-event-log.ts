import type {
  Append,
  AppendOutcome,
  CheckpointStore,
  CompleteEventLog,
  ErasureStore,
  FindRequest,
  HistoryPage,
  HistoryReader,
  HistoryRow,
  LoadRequest,
  LogRestorer,
  LogScanner,
  PageLimits,
  PartitionFeed,
  RetentionStore,
  SnapshotStore,
  StoredRow,
  TimerIndex,
} from '@wow/kernel'
import { PostgresCheckpointStore } from '../checkpoints/postgres-checkpoint-store.ts'
import type { PgPool } from '../connection/pg.ts'
import { sharedSource } from '../connection/source.ts'
import { erasureStore } from '../optional-ports/erasure.ts'
import { partitionFeed, PostgresFeedShortcut } from '../optional-ports/feed.ts'
import { historyReader } from '../optional-ports/history.ts'
import { logRestorer } from '../optional-ports/restorer.ts'
import { PostgresLogScanner } from '../optional-ports/scanner.ts'
import { snapshotStore } from '../optional-ports/snapshots.ts'
import { timerIndex } from '../optional-ports/timers.ts'
import { PostgresRetentionStore } from '../retention/postgres-retention-store.ts'
import { RoutineCaller } from '../routine-caller.ts'
import type { Settings } from '../settings.ts'
import { bigintArray, textArray } from '../sql/arrays.ts'
import { JoinedTransactions } from '../transactions/joined-transactions.ts'
import { batchArguments, singleRowArguments } from './append-arguments.ts'
import { appendRoutineName } from './append-routines.ts'
import { causeArguments } from './cause-checks.ts'
import { expiryArgument } from './expiry-checks.ts'
import { logFormat, logFormatWithRetention } from './log-format.ts'
import { streamsArguments } from './stream-arguments.ts'
import { timerArguments } from './timer-updates.ts'

type LoadedNumbers = [index: number, position: number, token: number, version: number, revision: number]

export class PostgresEventLog implements CompleteEventLog {
  readonly batching = { inFlight: 2, maxRows: 1024 }
  readonly checkpoints: CheckpointStore
  readonly scanner: LogScanner
  readonly snapshots: SnapshotStore
  readonly erasure: ErasureStore
  readonly history: HistoryReader
  readonly feed: PartitionFeed
  readonly timers: TimerIndex
  readonly retention: RetentionStore
  readonly restorer: LogRestorer
  readonly #routines: RoutineCaller
  readonly #shortcut: PostgresFeedShortcut

  constructor(pool: PgPool, settings: Settings) {
    this.#routines = new RoutineCaller({
      format: logFormat,
      settings,
      timeoutMs: settings.queryTimeoutMs,
      // Sent again, an append that had committed would look like a conflict.
      writes: 'write',
      connect: () => sharedSource(pool),
    })
    this.snapshots = snapshotStore(this.#routines)
    this.erasure = erasureStore(this.#routines)
    this.history = historyReader(this.#routines)
    this.timers = timerIndex(this.#routines)
    this.retention = new PostgresRetentionStore(this.#routines)
    this.restorer = logRestorer(this.#routines)
    this.#shortcut = new PostgresFeedShortcut(this.#routines)
    this.feed = partitionFeed(this.#routines, this.#shortcut)
    this.scanner = new PostgresLogScanner(pool, settings)
    this.checkpoints = new PostgresCheckpointStore(this.#routines, new JoinedTransactions(pool, settings))
  }

  open(needs?: { readonly retention: boolean }): Promise<void> {
    return this.#routines.open(needs?.retention ? logFormatWithRetention : logFormat)
  }

  async append(batch: readonly Append[]): Promise<AppendOutcome[]> {
    if (batch.length === 0) return []
    const isSingle = batch.length === 1 && batch[0]!.rows.length === 1
    const withExtras = batch.some(
      ({ causes, timers, expiresAt }) => causes?.length || timers?.size || expiresAt !== undefined,
    )
    const values: unknown[] = isSingle ? singleRowArguments(batch[0]!) : batchArguments(batch)
    if (withExtras) values.push(...causeArguments(batch), ...timerArguments(batch), expiryArgument(batch))
    const routine = appendRoutineName(isSingle ? 'single' : 'batch', withExtras)
    const offsets = await this.#routines.write<(number | null)[]>(routine, values)
    this.#shortcut.lastAppend = { token: batch[0]!.rows[0]!.token, order: offsets.at(-1)! }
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
    for (const [numbers, kind, events = null, timers = null, spent] of found) {
      const [index, position, token, version, revision] = JSON.parse(numbers!) as LoadedNumbers
      const page = pages[index]!
      if (position === requests[index]!.afterPosition) {
        page.previousToken = token
        continue
      }
      // If the row at `afterPosition` was deleted, one row too many comes in its place.
      if (!page.more) page.rows.push({ position, token, version, revision, kind: kind ?? 'command', events, timers })
      page.more = page.rows.length >= maxRows
      if (spent !== null) for (const unfinished of pages.slice(index)) unfinished.more = true
    }
    return pages
  }

  async find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]> {
    if (requests.length === 0) return []
    const values = [
      ...streamsArguments(requests.map(({ stream }) => stream)),
      textArray(requests.map(({ requestId }) => requestId)),
    ]
    const rows = await this.#routines.readByProcedure<(StoredRow | null)[]>('wow_log_find_confirmed', values)
    return rows.map((row) => row ?? undefined)
  }

  close(): Promise<void> {
    return this.#routines.close()
  }
}
