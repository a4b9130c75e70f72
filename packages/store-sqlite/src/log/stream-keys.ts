import type { Stream, StreamName } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'

const MAX_CACHED = 16_384

export type Keys = [streamKey: number, partitionKey: number]

/** The integers that stand for a stream and its partition in the log's rows. Once committed, they never change. */
export class StreamKeys {
  readonly #cache = new Map<string, Keys>()
  readonly #findStream: Statement<Keys>
  readonly #addStream: Statement
  readonly #findPartition: Statement<[number]>
  readonly #addPartition: Statement

  constructor(connection: Connection) {
    this.#findStream = connection.prepare(`
      SELECT stream_key, partition_key FROM wow_log_streams
      WHERE service = ? AND context = ? AND aggregate = ? AND id = ?`)
    this.#addStream = connection.prepare(`
      INSERT INTO wow_log_streams (service, context, aggregate, id, partition_key) VALUES (?, ?, ?, ?, ?)`)
    this.#findPartition = connection.prepare(`
      SELECT partition_key FROM wow_log_partitions WHERE service = ? AND context = ? AND partition = ?`)
    this.#addPartition = connection.prepare(`
      INSERT INTO wow_log_partitions (service, context, partition, last_offset) VALUES (?, ?, ?, 0)`)
  }

  /** A transaction asks before it creates any, since keys that may yet be rolled back must stay out of the cache. */
  find({ service, context, aggregate, id }: StreamName): Keys | undefined {
    const name = `${service}\0${context}\0${aggregate}\0${id}`
    let keys = this.#cache.get(name)
    if (keys !== undefined) return keys
    keys = this.#findStream.get(service, context, aggregate, id)
    if (keys === undefined) return undefined
    // A miss costs one indexed query, too little to pay for tracking which keys are in use.
    if (this.#cache.size >= MAX_CACHED) this.#cache.clear()
    this.#cache.set(name, keys)
    return keys
  }

  create({ service, context, aggregate, id, partition }: Stream): Keys {
    const partitionKey =
      this.#findPartition.get(service, context, partition)?.[0] ??
      this.#addPartition.run(service, context, partition).lastInsertRowid
    return [this.#addStream.run(service, context, aggregate, id, partitionKey).lastInsertRowid, partitionKey]
  }
}
