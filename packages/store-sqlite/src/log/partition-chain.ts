import type { Connection, Statement } from '../file/connection.ts'
import { IS_ANCHOR } from './log-format.ts'
import { TOKEN } from './row-columns.ts'

export interface PartitionName {
  readonly service: string
  readonly context: string
  readonly partition: number
}

/**
 * Follows the links back from the first anchor at or after the end of a range of offsets, or else from the partition's
 * last row, down to the start of the range. So it visits at most 31 rows that it does not need.
 */
function walkQuery(value: string, result: string): string {
  return `
    WITH RECURSIVE chain (link, chain_offset, value) AS (
      SELECT previous_row_key, partition_offset, ${value} FROM wow_log WHERE row_key = (
        SELECT coalesce((
          SELECT row_key FROM wow_log
          WHERE partition_key = p.partition_key AND partition_offset >= ? AND ${IS_ANCHOR}
          ORDER BY partition_offset LIMIT 1
        ), last_row_key)
        FROM wow_log_partitions AS p WHERE service = ? AND context = ? AND partition = ? AND last_offset > ?
      )
      UNION ALL
      SELECT previous_row_key, partition_offset, ${value} FROM chain CROSS JOIN wow_log ON row_key = link
      WHERE chain_offset > ? + 1
    )
    SELECT ${result} FROM chain WHERE chain_offset <= ?`
}

function walk<Row extends unknown[]>(
  query: Statement<Row>,
  name: PartitionName,
  after: number,
  upTo: number,
): Row | undefined {
  return query.get(upTo, name.service, name.context, name.partition, after, after, upTo)
}

/** Finds rows by their offset. Each row links to the previous row of its partition, and only the anchors are indexed. */
export class PartitionChain {
  readonly #rowKeys: Statement<[json: string]>
  readonly #tokenSum: Statement<[sum: number | null]>
  readonly #time: Statement<[time: number]>

  constructor(connection: Connection) {
    this.#rowKeys = connection.prepare(walkQuery('row_key', 'json_group_array(value)'))
    this.#tokenSum = connection.prepare(walkQuery(`${TOKEN} % ${2 ** 32}`, 'sum(value)'))
    this.#time = connection.prepare(walkQuery('time', 'value'))
  }

  /** The keys of the rows after one offset and up to another, in order. */
  rowKeys(name: PartitionName, after: number, upTo: number): number[] {
    const keys: number[] = JSON.parse(walk(this.#rowKeys, name, after, upTo)![0])
    return keys.sort((a, b) => a - b)
  }

  /** The `tokenSum` of a checkpoint that moves from one offset to another. */
  tokenSum(name: PartitionName, after: number, upTo: number): number {
    return upTo <= after ? 0 : (walk(this.#tokenSum, name, after, upTo)![0] ?? 0)
  }

  timeAt(name: PartitionName, offset: number): number | null {
    return walk(this.#time, name, offset - 1, offset)?.[0] ?? null
  }
}
