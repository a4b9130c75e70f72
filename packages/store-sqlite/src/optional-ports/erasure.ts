import { quote } from '@wow/cluster-core/toolkit'
import type { ErasureStore, PositionRange, StoredRow, Stream, Tombstone } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { TableSet } from '../file/table-set.ts'
import { LogWriter } from '../log/log-writer.ts'
import { ROW_FIELDS, toStoredRow, type StoredTuple } from '../log/row-columns.ts'
import { StreamTable } from '../log/stream-table.ts'

export function erasureStore(tables: TableSet): ErasureStore {
  const transactions = tables.withQueries((connection) => new ErasureQueries(connection))
  return {
    erase: (...request) => transactions.write((queries) => queries.erase(...request)),
    blank: (...request) => transactions.write((queries) => queries.blank(...request)),
  }
}

/** Runs under the file's write lock. */
class ErasureQueries {
  readonly #streams: StreamTable
  readonly #writer: LogWriter
  readonly #lastRow: Statement<StoredTuple>
  readonly #blank: Statement
  readonly #removeSnapshot: Statement
  readonly #removeTimers: Statement
  readonly #removeErrors: Statement

  constructor(connection: Connection) {
    this.#streams = new StreamTable(connection)
    this.#writer = new LogWriter(connection)
    this.#lastRow = connection.prepare(`
      SELECT ${ROW_FIELDS}, partition_offset FROM wow_log WHERE stream_key = ? ORDER BY position DESC LIMIT 1`)
    this.#blank = connection.prepare(`
      UPDATE wow_log SET fingerprint = NULL, meta = NULL, trace = NULL, events = NULL, answer = NULL, timers = NULL
      WHERE stream_key = ? AND position BETWEEN ? AND ?`)
    this.#removeSnapshot = connection.prepare('DELETE FROM wow_log_snapshots WHERE stream_key = ?')
    this.#removeTimers = connection.prepare('DELETE FROM wow_log_timers WHERE stream_key = ?')
    this.#removeErrors = connection.prepare(`
      UPDATE wow_log_set_aside SET error = NULL WHERE id = ? AND subscription_key IN (
        SELECT subscription_key FROM wow_log_subscriptions WHERE service = ? AND context = ? AND aggregate = ?
      )`)
  }

  erase(stream: Stream, tombstone: Tombstone, maxRows: number): StoredRow {
    const streamKey = this.#streams.find(stream)?.[0]
    const tuple = streamKey === undefined ? undefined : this.#lastRow.get(streamKey)
    const last = tuple && toStoredRow(tuple)
    const stored = last?.kind === 'erased' ? last : this.#append(stream, tombstone, last)
    if (streamKey !== undefined) {
      this.#blank.run(streamKey, stored.position - maxRows, stored.position - 1)
      this.#removeSnapshot.run(streamKey)
      this.#removeTimers.run(streamKey)
    }
    this.#removeErrors.run(stream.id, stream.service, stream.context, stream.aggregate)
    return stored
  }

  blank(stream: Stream, { first, last }: PositionRange, tombstoneToken: number): boolean {
    const streamKey = this.#streams.find(stream)?.[0]
    if (streamKey === undefined || this.#lastRow.get(streamKey)?.[0] !== tombstoneToken) return false
    this.#blank.run(streamKey, first, last)
    return true
  }

  #append(stream: Stream, tombstone: Tombstone, last: StoredRow | undefined): StoredRow {
    const row = { ...tombstone, position: (last?.position ?? 0) + 1, version: last?.version ?? 0 }
    const offset = this.#writer.append([{ stream, previousToken: last?.token ?? 0, rows: [row] }])[0]!
    if (offset !== 'conflict') return { ...row, offset }
    const aggregate = `${stream.aggregate} ${quote(stream.id)}`
    throw new Error(`cannot erase ${aggregate}: the tombstone's request id ${quote(row.requestId)} is taken`)
  }
}
