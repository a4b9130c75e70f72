import { ResultCodes } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, Obstacle, STOPPING } from '../answers.ts'
import type {
  AggregateKind,
  EventLog,
  FindRequest,
  HistoryPage,
  LoadRequest,
  Page,
  Snapshot,
  SnapshotRequest,
  StoredRow,
} from '../event-log.ts'
import type { CallerSettings } from '../options.ts'
import { Batcher } from './batcher.ts'
import { CallSize, MAX_REQUESTS } from './call-size.ts'
import type { LogCalls } from './log-calls.ts'
import { bytesOf } from './row-bytes.ts'

const ROWS_PER_PAGE = 2000
const FIRST_LOOK_UPS = 32
const FIRST_SNAPSHOTS = 8

/** The queries of all lanes, batched. Each is issued after it was asked for, and rejects with an `Obstacle`. */
export class LogReader {
  stopped = false
  readonly #loads: Batcher<LoadRequest, HistoryPage>
  readonly #finds: Batcher<FindRequest, StoredRow | undefined>
  readonly #snapshots: Batcher<SnapshotRequest, Snapshot | undefined>

  constructor(
    private readonly log: EventLog,
    private readonly calls: LogCalls,
    private readonly settings: Pick<CallerSettings, 'clock' | 'maxBatchBytes' | 'storeTimeoutMs'>,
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
    const lookUps = new CallSize(FIRST_LOOK_UPS, maxBatchBytes)
    this.#finds = new Batcher({
      ...shared,
      maxRequests: () => lookUps.requests,
      call: async (requests) =>
        lookUps.learn(await this.#query('look up request ids', () => log.find(requests)), bytesOf),
    })
    const snapshots = new CallSize(FIRST_SNAPSHOTS, maxBatchBytes)
    this.#snapshots = new Batcher({
      ...shared,
      maxRequests: () => snapshots.requests,
      call: async (requests) =>
        snapshots.learn(
          await this.#query('load snapshots', () => log.loadSnapshots(requests)),
          ({ state }) => state.length,
        ),
    })
  }

  /** Gives at least one row, unless there are no more. */
  load(request: LoadRequest): Promise<HistoryPage> {
    // Other aggregates may have used up the bytes of the call.
    return this.#loads.add(request).then((page) => (page.more && page.rows.length === 0 ? this.load(request) : page))
  }

  find(request: FindRequest): Promise<StoredRow | undefined> {
    return this.#finds.add(request)
  }

  loadSnapshot(request: SnapshotRequest): Promise<Snapshot | undefined> {
    return this.#snapshots.add(request)
  }

  readHistory(request: LoadRequest, maxRows: number): Promise<Page<StoredRow>> {
    return this.#query('read a history', () =>
      this.log.readHistory(request, { maxRows, maxBytes: this.settings.maxBatchBytes }),
    )
  }

  listIds(...asked: Parameters<EventLog['listIds']>): Promise<string[]> {
    return this.#query('list ids', () => this.log.listIds(...asked))
  }

  listKinds(service: string): Promise<AggregateKind[]> {
    return this.#query('list the kinds of aggregate', () => this.log.scanner.listKinds(service))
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
  return new Obstacle(notExecutedAnswer(ResultCodes.STORE_UNAVAILABLE, `The log cannot be read: ${cause}`))
}
