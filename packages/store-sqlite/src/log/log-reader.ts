import type {
  AggregateKind,
  IdPage,
  FindRequest,
  HistoryPage,
  HistoryRow,
  LoadRequest,
  Page,
  PageLimits,
  StoredRow,
} from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { PageBudget } from './page-budget.ts'
import {
  HISTORY_FIELDS,
  ROW_FIELDS,
  TOKEN,
  toHistoryRow,
  toStoredRow,
  type HistoryTuple,
  type StoredTuple,
} from './row-columns.ts'
import type { StreamKeys } from './stream-keys.ts'

const AFTER_POSITION = 'FROM wow_log WHERE stream_key = ? AND position > ? ORDER BY position'

interface HistoryQuery<Tuple extends unknown[], Row> {
  readonly statement: Statement<Tuple>
  readonly toRow: (tuple: Tuple) => Row
}

/** Reads rows by their aggregate. */
export class LogReader {
  readonly #ends: Statement<[streamKey: number, previousToken: number | null, lastPosition: number | null]>
  readonly #history: HistoryQuery<HistoryTuple, HistoryRow>
  readonly #wholeHistory: HistoryQuery<StoredTuple, StoredRow>
  readonly #byRequest: Statement<StoredTuple>
  readonly #ids: Statement<[id: string]>

  constructor(
    connection: Connection,
    private readonly keys: StreamKeys,
  ) {
    this.#ends = connection.prepare(`
      SELECT stream_key, (SELECT ${TOKEN} FROM wow_log WHERE stream_key = s.stream_key AND position = ?),
        (SELECT max(position) FROM wow_log WHERE stream_key = s.stream_key)
      FROM wow_log_streams AS s WHERE service = ? AND context = ? AND aggregate = ? AND id = ?`)
    this.#history = {
      statement: connection.prepare(`SELECT ${HISTORY_FIELDS} ${AFTER_POSITION}`),
      toRow: toHistoryRow,
    }
    this.#wholeHistory = {
      statement: connection.prepare(`SELECT ${ROW_FIELDS}, partition_offset ${AFTER_POSITION}`),
      toRow: toStoredRow,
    }
    this.#byRequest = connection.prepare(`
      SELECT ${ROW_FIELDS}, partition_offset FROM wow_log WHERE request_id = ? AND stream_key = ?`)
    this.#ids = connection.prepare(`
      SELECT id FROM wow_log_streams AS s WHERE service = ? AND context = ? AND aggregate = ? AND id > ?
      AND EXISTS (SELECT 1 FROM wow_log WHERE stream_key = s.stream_key) ORDER BY id LIMIT ?`)
  }

  load(requests: readonly LoadRequest[], limits: PageLimits): HistoryPage[] {
    return this.#pages(this.#history, requests, limits)
  }

  readHistory(request: LoadRequest, limits: PageLimits): Page<StoredRow> {
    const { rows, more } = this.#pages(this.#wholeHistory, [request], limits)[0]!
    return { rows, more }
  }

  find(requests: readonly FindRequest[]): (StoredRow | undefined)[] {
    return requests.map(({ stream, requestId }) => {
      const keys = this.keys.find(stream)
      const tuple = keys && this.#byRequest.get(requestId, keys[0])
      return tuple && toStoredRow(tuple)
    })
  }

  listIds({ service, context, aggregate }: AggregateKind, { afterId, maxRows }: IdPage): string[] {
    return this.#ids.all(service, context, aggregate, afterId, maxRows).flat()
  }

  /** Once the bytes are spent, the remaining aggregates only learn whether they have more. */
  #pages<Tuple extends unknown[], Row extends HistoryRow>(
    { statement, toRow }: HistoryQuery<Tuple, Row>,
    requests: readonly LoadRequest[],
    { maxRows, maxBytes }: PageLimits,
  ): (Page<Row> & Pick<HistoryPage, 'previousToken'>)[] {
    const budget = new PageBudget(maxBytes)
    return requests.map(({ stream, afterPosition }) => {
      const ends = this.#ends.get(afterPosition, stream.service, stream.context, stream.aggregate, stream.id)
      const [previousToken, lastPosition] = [ends?.[1] ?? 0, ends?.[2] ?? 0]
      if (lastPosition <= afterPosition || budget.isSpent)
        return { rows: [], more: lastPosition > afterPosition, previousToken }
      const rows = budget.fill(statement.iterate(ends![0], afterPosition), toRow, maxRows)
      return { rows, more: rows.at(-1)!.position < lastPosition, previousToken }
    })
  }
}
