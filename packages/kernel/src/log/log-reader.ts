import { ResultCodes } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import { notExecuted, Obstacle, STOPPING } from '../answers.ts'
import type {
  EventLog,
  FindRequest,
  HistoryPage,
  LoadRequest,
  LogRow,
  Snapshot,
  SnapshotRequest,
} from '../event-log.ts'
import type { KernelSettings } from '../options.ts'
import { Batcher } from './batcher.ts'
import type { LogCalls } from './log-calls.ts'
import { bytesOf } from './row-bytes.ts'

const ROWS_PER_PAGE = 2000
const MAX_REQUESTS = 256
const FIRST_LOOK_UPS = 32
const SNAPSHOTS_PER_CALL = 64

/** The queries of all lanes, batched. Each is issued after it was asked for, and rejects with an `Obstacle`. */
export class LogReader {
  stopped = false
  readonly #loads: Batcher<LoadRequest, HistoryPage>
  readonly #finds: Batcher<FindRequest, LogRow | undefined>
  readonly #snapshots: Batcher<SnapshotRequest, Snapshot | undefined>
  #lookUpsPerCall = FIRST_LOOK_UPS

  constructor(
    private readonly log: EventLog,
    private readonly calls: LogCalls,
    private readonly settings: Pick<KernelSettings, 'clock' | 'maxBatchBytes' | 'storeTimeoutMs'>,
  ) {
    const { clock, maxBatchBytes, storeTimeoutMs } = settings
    const limits = { maxRows: ROWS_PER_PAGE, maxBytes: maxBatchBytes }
    const tooLate = unavailable(`other queries kept it busy for ${storeTimeoutMs} ms`)
    const shared = { clock, maxWaitMs: storeTimeoutMs, tooLate }
    this.#loads = new Batcher({
      ...shared,
      maxRequests: () => MAX_REQUESTS,
      call: (requests) => this.#query('load histories', () => log.load(requests, limits)),
    })
    this.#finds = new Batcher({
      ...shared,
      maxRequests: () => this.#lookUpsPerCall,
      call: (requests) => this.#query('look up request ids', () => this.#lookUp(requests)),
    })
    this.#snapshots = new Batcher({
      ...shared,
      maxRequests: () => SNAPSHOTS_PER_CALL,
      call: (requests) => this.#query('load snapshots', () => log.loadSnapshots(requests)),
    })
  }

  load(request: LoadRequest): Promise<HistoryPage> {
    return this.#loads.add(request)
  }

  find(request: FindRequest): Promise<LogRow | undefined> {
    return this.#finds.add(request)
  }

  loadSnapshot(request: SnapshotRequest): Promise<Snapshot | undefined> {
    return this.#snapshots.add(request)
  }

  /** A row's size shows only once it is here, so the next call is sized by the largest row that this one found. */
  async #lookUp(requests: FindRequest[]): Promise<(LogRow | undefined)[]> {
    const rows = await this.log.find(requests)
    const largest = Math.max(...rows.map((row) => (row ? bytesOf(row) : 0)))
    if (largest > 0) {
      const fitting = Math.ceil(this.settings.maxBatchBytes / largest)
      this.#lookUpsPerCall = Math.min(fitting, Math.max(2 * requests.length, this.#lookUpsPerCall), MAX_REQUESTS)
    }
    return rows
  }

  async #query<T>(action: string, query: () => Promise<T>): Promise<T> {
    if (this.stopped) throw new Obstacle(STOPPING)
    try {
      return await this.calls.make(action, query)
    } catch (error) {
      throw unavailable(errorText(error))
    }
  }
}

function unavailable(cause: string): Obstacle {
  return new Obstacle(notExecuted(ResultCodes.STORE_UNAVAILABLE, `The log cannot be read: ${cause}`))
}
