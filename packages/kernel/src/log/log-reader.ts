import { ResultCodes } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import { notExecuted, Obstacle, STOPPING } from '../answers.ts'
import type { EventLog, FindRequest, HistoryPage, LoadRequest, LogRow } from '../event-log.ts'
import { Batcher } from './batcher.ts'
import type { LogCalls } from './log-calls.ts'

const ROWS_PER_PAGE = 2000

/** The queries of all lanes, batched. Each is issued after it was asked for, and rejects with an `Obstacle`. */
export class LogReader {
  stopped = false
  readonly #loads: Batcher<LoadRequest, HistoryPage>
  readonly #finds: Batcher<FindRequest, LogRow | undefined>

  constructor(
    log: EventLog,
    private readonly calls: LogCalls,
    maxBytes: number,
  ) {
    const { clock } = calls.deadlines
    const limits = { maxRows: ROWS_PER_PAGE, maxBytes }
    this.#loads = new Batcher(clock, (requests) => this.#query('load histories', () => log.load(requests, limits)))
    this.#finds = new Batcher(clock, (requests) => this.#query('look up request ids', () => log.find(requests)))
  }

  load(request: LoadRequest): Promise<HistoryPage> {
    return this.#loads.add(request)
  }

  find(request: FindRequest): Promise<LogRow | undefined> {
    return this.#finds.add(request)
  }

  async #query<T>(action: string, query: () => Promise<T>): Promise<T> {
    if (this.stopped) throw new Obstacle(STOPPING)
    try {
      return await this.calls.make(action, query)
    } catch (error) {
      throw new Obstacle(notExecuted(ResultCodes.STORE_UNAVAILABLE, `The log cannot be read: ${errorText(error)}`))
    }
  }
}
