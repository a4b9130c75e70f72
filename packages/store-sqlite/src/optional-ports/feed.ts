import type { FeedPage, FeedRequest, FeedRow, PartitionFeed } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { TableSet } from '../file/table-set.ts'
import { PageBudget } from '../log/page-budget.ts'
import { PartitionChain } from '../log/partition-chain.ts'
import { HISTORY_FIELDS, type HistoryTuple } from '../log/row-columns.ts'

export function partitionFeed(tables: TableSet): PartitionFeed {
  const transactions = tables.withQueries((connection) => new FeedQueries(connection))
  return {
    read: (...request) => transactions.read((queries) => queries.read(...request)),
  }
}

type FeedTuple = [
  ...HistoryTuple,
  requestId: string,
  time: number,
  meta: string | null,
  trace: string | null,
  aggregate: string,
  id: string,
]

const EMPTY_PAGE: FeedPage = Object.freeze({ rows: Object.freeze([]) })

class FeedQueries {
  readonly #chain: PartitionChain
  readonly #lastOffsets: Statement<[partitions: string, lastOffsets: string]>
  readonly #row: Statement<FeedTuple>
  readonly #time: Statement<[time: number]>

  constructor(connection: Connection) {
    this.#chain = new PartitionChain(connection)
    // Two JSON arrays cost much less than a result row for each of hundreds of partitions.
    this.#lastOffsets = connection.prepare(`
      SELECT json_group_array(partition), json_group_array(last_offset) FROM wow_log_partitions
      WHERE service = ? AND context = ?`)
    this.#row = connection.prepare(`
      SELECT ${HISTORY_FIELDS}, request_id, time, meta, trace, aggregate, id
      FROM wow_log CROSS JOIN wow_log_streams USING (stream_key) WHERE row_key = ?`)
    this.#time = connection.prepare('SELECT time FROM wow_log WHERE row_key = ?')
  }

  read(service: string, requests: readonly FeedRequest[], maxBytes: number): FeedPage[] {
    const budget = new PageBudget(maxBytes)
    const byContext = new Map<string, number[]>()
    return requests.map((request) => {
      const { context, partition, afterOffset } = request
      if (!byContext.has(context)) byContext.set(context, this.#readLastOffsets(service, context))
      const lastOffset = byContext.get(context)![partition] ?? 0
      return lastOffset > afterOffset ? this.#readPage(service, request, lastOffset, budget) : EMPTY_PAGE
    })
  }

  /** By partition. */
  #readLastOffsets(service: string, context: string): number[] {
    const [partitions, offsets] = this.#lastOffsets.get(service, context)!.map((json): number[] => JSON.parse(json))
    const lastOffsets: number[] = []
    partitions!.forEach((partition, index) => (lastOffsets[partition] = offsets![index]!))
    return lastOffsets
  }

  #readPage(service: string, request: FeedRequest, lastOffset: number, budget: PageBudget): FeedPage {
    const { context, partition, afterOffset, maxRows } = request
    // One key more than the page can hold, for its rest.
    const upTo = afterOffset + (budget.isSpent ? 0 : maxRows) + 1
    const keys = this.#chain.rowKeys({ service, context, partition }, afterOffset, upTo)
    const rows: FeedRow[] = []
    for (const key of keys) {
      if (rows.length >= maxRows || budget.isSpent)
        return { rows, rest: { order: key, time: this.#time.get(key)![0], lastOffset } }
      const row = toFeedRow(this.#row.get(key)!, key, afterOffset + rows.length + 1)
      budget.count(row)
      rows.push(row)
    }
    return { rows }
  }
}

function toFeedRow(tuple: FeedTuple, order: number, offset: number): FeedRow {
  return {
    token: tuple[0],
    position: tuple[1],
    version: tuple[2],
    kind: tuple[3],
    revision: tuple[4],
    events: tuple[5],
    requestId: tuple[6],
    time: tuple[7],
    meta: tuple[8],
    trace: tuple[9],
    aggregate: tuple[10],
    id: tuple[11],
    offset,
    order,
  }
}
