import type { Page, PageLimits, PartitionFeed, PartitionRequest, PartitionRow, Stream } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { TableSet } from '../file/table-set.ts'
import { IS_ANCHOR } from '../log/log-format.ts'
import { PageBudget } from '../log/page-budget.ts'
import { ROW_FIELDS, toPartitionRow, type PartitionTuple } from '../log/row-columns.ts'

export function partitionFeed(tables: TableSet): PartitionFeed {
  const transactions = tables.withQueries((connection) => new FeedQueries(connection))
  return {
    read: (...request) => transactions.read((queries) => queries.read(...request)),
  }
}

type Scope = Pick<Stream, 'service' | 'context'>

/**
 * Each row links to the previous row of its partition. A read follows the links back from the first indexed row after
 * the page, or else from the partition's last row.
 */
class FeedQueries {
  readonly #chainEntry: Statement<[rowKey: number, lastOffset: number]>
  readonly #chain: Statement<PartitionTuple>

  constructor(connection: Connection) {
    this.#chainEntry = connection.prepare(`
      SELECT coalesce((
        SELECT row_key FROM wow_log
        WHERE partition_key = p.partition_key AND partition_offset >= ? AND ${IS_ANCHOR}
        ORDER BY partition_offset LIMIT 1
      ), last_row_key), last_offset
      FROM wow_log_partitions AS p WHERE service = ? AND context = ? AND partition = ? AND last_offset > ?`)
    // Row keys rise with the offsets. In their order nothing is sorted, so payloads past the page are never read.
    this.#chain = connection.prepare(`
      WITH RECURSIVE chain (row_key) AS (
        VALUES (?)
        UNION ALL
        SELECT previous_row_key FROM chain CROSS JOIN wow_log USING (row_key) WHERE partition_offset > ? + 1
      )
      SELECT ${ROW_FIELDS}, partition_offset, aggregate, id
      FROM wow_log CROSS JOIN wow_log_streams USING (stream_key) WHERE row_key IN chain ORDER BY row_key`)
  }

  read({ service, context }: Scope, requests: readonly PartitionRequest[], limits: PageLimits): Page<PartitionRow>[] {
    const budget = new PageBudget(limits.maxBytes)
    let room = limits.maxRows
    return requests.map(({ partition, afterOffset }) => {
      const entry = this.#chainEntry.get(afterOffset + room, service, context, partition, afterOffset)
      if (entry === undefined || room <= 0 || budget.isSpent) return { rows: [], more: entry !== undefined }
      const [rowKey, lastOffset] = entry
      const rows = budget.fill(this.#chain.iterate(rowKey, afterOffset), toPartitionRow, room)
      room -= rows.length
      return { rows, more: afterOffset + rows.length < lastOffset }
    })
  }
}
