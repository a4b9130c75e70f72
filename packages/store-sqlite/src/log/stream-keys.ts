import type { Stream, StreamName } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { TOKEN } from './row-columns.ts'

export type Keys = [streamKey: number, partitionKey: number]
type KeysAndNewestRow = [...Keys, position: number, token: number]

/**
 * The integers that stand for a stream and its partition in the log's rows. They are not cached: when the tables are
 * restored from a copy, a key may go to another stream.
 */
export class StreamKeys {
  readonly #findStream: Statement<Keys>
  readonly #findNewest: Statement<KeysAndNewestRow>
  readonly #addStream: Statement
  readonly #findPartition: Statement<[number]>
  readonly #addPartition: Statement

  constructor(connection: Connection) {
    this.#findStream = connection.prepare(`
      SELECT stream_key, partition_key FROM wow_log_streams
      WHERE service = ? AND context = ? AND aggregate = ? AND id = ?`)
    this.#findNewest = connection.prepare(`
      SELECT s.stream_key, s.partition_key, coalesce(position, 0), coalesce(${TOKEN}, 0)
      FROM wow_log_streams AS s LEFT JOIN wow_log USING (stream_key)
      WHERE service = ? AND context = ? AND aggregate = ? AND id = ? ORDER BY position DESC LIMIT 1`)
    this.#addStream = connection.prepare(`
      INSERT INTO wow_log_streams (service, context, aggregate, id, partition_key) VALUES (?, ?, ?, ?, ?)`)
    this.#findPartition = connection.prepare(`
      SELECT partition_key FROM wow_log_partitions WHERE service = ? AND context = ? AND partition = ?`)
    this.#addPartition = connection.prepare(`
      INSERT INTO wow_log_partitions (service, context, partition, last_offset) VALUES (?, ?, ?, 0)`)
  }

  find({ service, context, aggregate, id }: StreamName): Keys | undefined {
    return this.#findStream.get(service, context, aggregate, id)
  }

  /** With the position and token of its newest row, both 0 if it has none. */
  findWithNewestRow({ service, context, aggregate, id }: StreamName): KeysAndNewestRow | undefined {
    return this.#findNewest.get(service, context, aggregate, id)
  }

  create({ service, context, aggregate, id, partition }: Stream): Keys {
    const partitionKey =
      this.#findPartition.get(service, context, partition)?.[0] ??
      this.#addPartition.run(service, context, partition).lastInsertRowid
    return [this.#addStream.run(service, context, aggregate, id, partitionKey).lastInsertRowid, partitionKey]
  }
}
