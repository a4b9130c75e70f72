import { quote } from '@wow/cluster-core/toolkit'
import type { PositionRange, StoredRow, Stream, Tombstone } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { LogWriter } from './log-writer.ts'
import { ROW_FIELDS, toStoredRow, type StoredTuple } from './row-columns.ts'
import type { StreamKeys } from './stream-keys.ts'

/** Runs under the file's write lock. */
export class LogEraser {
  readonly #lastRow: Statement<StoredTuple>
  readonly #blank: Statement
  readonly #removeSnapshot: Statement
  readonly #removeErrors: Statement

  constructor(
    connection: Connection,
    private readonly keys: StreamKeys,
    private readonly writer: LogWriter,
  ) {
    this.#lastRow = connection.prepare(`
      SELECT ${ROW_FIELDS}, partition_offset FROM wow_log WHERE stream_key = ? ORDER BY position DESC LIMIT 1`)
    this.#blank = connection.prepare(`
      UPDATE wow_log SET fingerprint = NULL, meta = NULL, trace = NULL, events = NULL, answer = NULL
      WHERE stream_key = ? AND position BETWEEN ? AND ?`)
    this.#removeSnapshot = connection.prepare('DELETE FROM wow_log_snapshots WHERE stream_key = ?')
    this.#removeErrors = connection.prepare(`
      UPDATE wow_log_set_aside SET error = NULL WHERE id = ? AND subscription_key IN (
        SELECT subscription_key FROM wow_log_subscriptions WHERE service = ? AND context = ? AND aggregate = ?
      )`)
  }

  erase(stream: Stream, tombstone: Tombstone, maxRows: number): StoredRow {
    const streamKey = this.keys.find(stream)?.[0]
    const tuple = streamKey === undefined ? undefined : this.#lastRow.get(streamKey)
    const last = tuple && toStoredRow(tuple)
    const stored = last?.kind === 'erased' ? last : this.#append(stream, tombstone, last)
    if (streamKey !== undefined) {
      this.#blank.run(streamKey, stored.position - maxRows, stored.position - 1)
      this.#removeSnapshot.run(streamKey)
    }
    this.#removeErrors.run(stream.id, stream.service, stream.context, stream.aggregate)
    return stored
  }

  blank(stream: Stream, { first, last }: PositionRange, tombstoneToken: number): boolean {
    const streamKey = this.keys.find(stream)?.[0]
    if (streamKey === undefined || this.#lastRow.get(streamKey)?.[0] !== tombstoneToken) return false
    this.#blank.run(streamKey, first, last)
    return true
  }

  #append(stream: Stream, tombstone: Tombstone, last: StoredRow | undefined): StoredRow {
    const row = { ...tombstone, position: (last?.position ?? 0) + 1, version: last?.version ?? 0 }
    const offset = this.writer.append([{ stream, previousToken: last?.token ?? 0, rows: [row] }])[0]!
    if (offset === 'conflict') throw new Error(`the tombstone's request id ${quote(row.requestId)} is taken`)
    return { ...row, offset }
  }
}
