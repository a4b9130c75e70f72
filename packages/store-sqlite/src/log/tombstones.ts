import type { StreamName } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { StreamKeys } from './stream-keys.ts'

/** Tells which aggregates are erased. Under the write lock, the answer holds until the commit. */
export class Tombstones {
  readonly #lastKind: Statement<[kind: string]>

  constructor(
    connection: Connection,
    private readonly keys: StreamKeys,
  ) {
    this.#lastKind = connection.prepare('SELECT kind FROM wow_log WHERE stream_key = ? ORDER BY position DESC LIMIT 1')
  }

  has(stream: StreamName): boolean {
    const keys = this.keys.find(stream)
    return keys !== undefined && this.#lastKind.get(keys[0])?.[0] === 'erased'
  }
}
