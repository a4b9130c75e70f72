import type { Append, AppendOutcome, LogRow } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { ROW_COLUMNS, toTuple } from './row-columns.ts'
import { StreamTable, type Keys } from './stream-table.ts'
import { TimerWriter } from './timer-writer.ts'

/** The end of a partition. */
type Tail = [lastOffset: number, lastRowKey: number | null]

/** Runs under the file's write lock, so nobody else moves a partition's counter meanwhile. */
export class LogWriter {
  readonly #streams: StreamTable
  readonly #timers: TimerWriter
  readonly #readTail: Statement<Tail>
  readonly #writeTail: Statement
  readonly #insertRow: Statement
  readonly #deleteNewest: Statement

  constructor(connection: Connection) {
    this.#streams = new StreamTable(connection)
    this.#timers = new TimerWriter(connection)
    this.#readTail = connection.prepare(`
      SELECT last_offset, last_row_key FROM wow_log_partitions WHERE partition_key = ?`)
    this.#writeTail = connection.prepare(`
      UPDATE wow_log_partitions SET last_offset = ?, last_row_key = ? WHERE partition_key = ?`)
    this.#insertRow = connection.prepare(`
      INSERT INTO wow_log (stream_key, partition_key, partition_offset, previous_row_key, ${ROW_COLUMNS})
      VALUES (?, ?, ?, ?, ${ROW_COLUMNS.replaceAll(/\w+/g, '?')}) ON CONFLICT DO NOTHING`)
    this.#deleteNewest = connection.prepare(
      'DELETE FROM wow_log WHERE row_key > (SELECT max(row_key) FROM wow_log) - ?',
    )
  }

  append(batch: readonly Append[]): AppendOutcome[] {
    const tails = new Map<number, Tail>()
    const outcomes = batch.map(({ stream, previousToken, rows, causes, timers }): AppendOutcome => {
      if (causes?.some((cause) => !this.#streams.hasRow(cause))) return 'conflict'
      const known = this.#streams.findWithNewestToken(stream)
      if ((known?.[2] ?? 0) !== previousToken) return 'conflict'
      const keys = known ?? this.#streams.create(stream)
      const [streamKey, partitionKey] = keys
      const before = tails.get(partitionKey) ?? this.#readTail.get(partitionKey)!
      const tail = this.#insertAll(keys, before, rows)
      if (tail === undefined) return 'conflict'
      tails.set(partitionKey, tail)
      if (timers) this.#timers.update(streamKey, stream, timers)
      return before[0] + 1
    })
    for (const [partitionKey, [offset, rowKey]] of tails) this.#writeTail.run(offset, rowKey, partitionKey)
    return outcomes
  }

  /**
   * Returns the partition's new tail. On a conflict it deletes the rows that it has just written, so that appends
   * need no savepoint.
   */
  #insertAll(
    [streamKey, partitionKey]: [...Keys, ...unknown[]],
    [offset, rowKey]: Tail,
    rows: readonly LogRow[],
  ): Tail | undefined {
    let written = 0
    for (const row of rows) {
      const result = this.#insertRow.run(streamKey, partitionKey, offset + written + 1, rowKey, ...toTuple(row))
      if (result.changes === 0) {
        if (written > 0) this.#deleteNewest.run(written)
        return undefined
      }
      rowKey = result.lastInsertRowid
      written++
    }
    return [offset + written, rowKey]
  }
}
