import type { FindRequest, HistoryPage, HistoryRow, LoadRequest, Page, PageLimits, StoredRow } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { PageBudget } from './page-budget.ts'
import {
  HISTORY_FIELDS,
  ROW_FIELDS,
  toHistoryRow,
  TOKEN,
  toStoredRow,
  type HistoryTuple,
  type StoredTuple,
} from './row-columns.ts'
import { StreamTable } from './stream-table.ts'

/** Reads pages of aggregates' rows, with the given fields. */
export class PageReader<Tuple extends unknown[], Row extends HistoryRow> {
  readonly #ends: Statement<[streamKey: number, previousToken: number | null, lastPosition: number | null]>
  readonly #rows: Statement<Tuple>

  constructor(
    connection: Connection,
    fields: string,
    private readonly toRow: (tuple: Tuple) => Row,
  ) {
    this.#ends = connection.prepare(`
      SELECT stream_key, (SELECT ${TOKEN} FROM wow_log WHERE stream_key = s.stream_key AND position = ?),
        (SELECT max(position) FROM wow_log WHERE stream_key = s.stream_key)
      FROM wow_log_streams AS s WHERE service = ? AND context = ? AND aggregate = ? AND id = ?`)
    this.#rows = connection.prepare(`
      SELECT ${fields} FROM wow_log WHERE stream_key = ? AND position > ? ORDER BY position`)
  }

  /** Once the byte limit is reached, the remaining pages are empty and only say whether there are more rows. */
  read(requests: readonly LoadRequest[], { maxRows, maxBytes }: PageLimits): (Page<Row> & HistoryPage)[] {
    const budget = new PageBudget(maxBytes)
    return requests.map(({ stream, afterPosition }) => {
      const ends = this.#ends.get(afterPosition, stream.service, stream.context, stream.aggregate, stream.id)
      const [previousToken, lastPosition] = [ends?.[1] ?? 0, ends?.[2] ?? 0]
      if (lastPosition <= afterPosition || budget.isSpent)
        return { rows: [], more: lastPosition > afterPosition, previousToken }
      const rows = budget.fill(this.#rows.iterate(ends![0], afterPosition), this.toRow, maxRows)
      return { rows, more: rows.at(-1)!.position < lastPosition, previousToken }
    })
  }
}

export class LogReader {
  readonly pages: PageReader<HistoryTuple, HistoryRow>
  readonly #streams: StreamTable
  readonly #byRequest: Statement<StoredTuple>

  constructor(connection: Connection) {
    this.pages = new PageReader<HistoryTuple, HistoryRow>(connection, HISTORY_FIELDS, toHistoryRow)
    this.#streams = new StreamTable(connection)
    this.#byRequest = connection.prepare(`
      SELECT ${ROW_FIELDS}, partition_offset FROM wow_log WHERE request_id = ? AND stream_key = ?`)
  }

  find(requests: readonly FindRequest[]): (StoredRow | undefined)[] {
    return requests.map(({ stream, requestId }) => {
      const keys = this.#streams.find(stream)
      const tuple = keys && this.#byRequest.get(requestId, keys[0])
      return tuple && toStoredRow(tuple)
    })
  }
}
