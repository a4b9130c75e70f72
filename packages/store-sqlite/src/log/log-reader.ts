import { Buffer } from 'node:buffer'
import type {
  FindRequest,
  HistoryPage,
  HistoryRow,
  LoadRequest,
  LogRow,
  PageLimits,
  PartitionRequest,
  PartitionRow,
} from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { IS_ANCHOR } from './log-format.ts'
import { ROW_COLUMNS, toRow, type HistoryTuple, type RowTuple } from './row-columns.ts'
import type { StreamKeys } from './stream-keys.ts'

/** What a row weighs besides its events, so that rows without any also fill a page. */
const ROW_BYTES = 32

export class LogReader {
  readonly #head: Statement<[position: number]>
  readonly #history: Statement<HistoryTuple>
  readonly #byRequest: Statement<RowTuple>
  readonly #chainEntry: Statement<[rowKey: number]>
  readonly #chain: Statement<[aggregate: string, id: string, offset: number, ...RowTuple]>

  constructor(
    connection: Connection,
    private readonly keys: StreamKeys,
  ) {
    this.#head = connection.prepare(`
      SELECT position FROM wow_log WHERE stream_key = ? AND position > ? ORDER BY position DESC LIMIT 1`)
    this.#history = connection.prepare(`
      SELECT position, version, kind, revision, events FROM wow_log
      WHERE stream_key = ? AND position > ? ORDER BY position`)
    this.#byRequest = connection.prepare(`SELECT ${ROW_COLUMNS} FROM wow_log WHERE request_id = ? AND stream_key = ?`)
    this.#chainEntry = connection.prepare(`
      SELECT coalesce((
        SELECT row_key FROM wow_log
        WHERE partition_key = p.partition_key AND partition_offset >= ? AND ${IS_ANCHOR}
        ORDER BY partition_offset LIMIT 1
      ), last_row_key)
      FROM wow_log_partitions AS p WHERE service = ? AND context = ? AND partition = ? AND last_offset > ?`)
    this.#chain = connection.prepare(`
      WITH RECURSIVE chain (row_key) AS (
        VALUES (?)
        UNION ALL
        SELECT previous_row_key FROM chain CROSS JOIN wow_log USING (row_key) WHERE partition_offset > ? + 1
      )
      SELECT aggregate, id, partition_offset, ${ROW_COLUMNS}
      FROM chain CROSS JOIN wow_log USING (row_key) CROSS JOIN wow_log_streams USING (stream_key)
      WHERE partition_offset <= ? ORDER BY partition_offset`)
  }

  /** Once the bytes are spent, the remaining aggregates only learn whether they have more. */
  load(requests: readonly LoadRequest[], { maxRows, maxBytes }: PageLimits): HistoryPage[] {
    let bytes = 0
    const spent = () => bytes > 0 && bytes >= maxBytes
    return requests.map(({ stream, afterPosition }) => {
      const streamKey = this.keys.find(stream)?.[0]
      const head = streamKey === undefined ? undefined : this.#head.get(streamKey, afterPosition)?.[0]
      const rows: HistoryRow[] = []
      if (streamKey === undefined || head === undefined) return { rows, more: false }
      if (spent()) return { rows, more: true }
      for (const [position, version, kind, revision, events] of this.#history.iterate(streamKey, afterPosition)) {
        rows.push({ position, version, kind, revision, events })
        bytes += ROW_BYTES + Buffer.byteLength(events ?? '')
        if (rows.length >= maxRows || spent()) break
      }
      return { rows, more: rows.at(-1)!.position < head }
    })
  }

  find(requests: readonly FindRequest[]): (LogRow | undefined)[] {
    return requests.map(({ stream, requestId }) => {
      const keys = this.keys.find(stream)
      const tuple = keys && this.#byRequest.get(requestId, keys[0])
      return tuple && toRow(tuple)
    })
  }

  /** Enters the partition's chain at the first anchor past the page, or else at its end, and walks back from there. */
  readPartition({ service, context, partition, afterOffset, maxRows }: PartitionRequest): PartitionRow[] {
    const lastOffset = afterOffset + maxRows
    const entry = this.#chainEntry.get(lastOffset, service, context, partition, afterOffset)
    if (entry === undefined) return []
    return this.#chain
      .all(entry[0], afterOffset, lastOffset)
      .map(([aggregate, id, offset, ...tuple]) => Object.assign(toRow(tuple), { aggregate, id, offset }))
  }
}
