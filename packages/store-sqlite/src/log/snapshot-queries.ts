import type { Snapshot, SnapshotRequest, Stream } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { StreamKeys } from './stream-keys.ts'
import type { Tombstones } from './tombstones.ts'

export class SnapshotQueries {
  readonly #load: Statement<[position: number, version: number, state: string]>
  readonly #save: Statement

  constructor(
    connection: Connection,
    private readonly keys: StreamKeys,
    private readonly tombstones: Tombstones,
  ) {
    this.#load = connection.prepare(
      'SELECT position, version, state FROM wow_log_snapshots WHERE stream_key = ? AND tag = ?',
    )
    this.#save = connection.prepare(`
      INSERT INTO wow_log_snapshots (stream_key, tag, position, version, state) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE
      SET tag = excluded.tag, position = excluded.position, version = excluded.version, state = excluded.state
      WHERE tag <> excluded.tag OR position < excluded.position`)
  }

  load({ stream, tag }: SnapshotRequest): Snapshot | undefined {
    const keys = this.keys.find(stream)
    const row = keys && this.#load.get(keys[0], tag)
    return row && { tag, position: row[0], version: row[1], state: row[2] }
  }

  save(stream: Stream, { tag, position, version, state }: Snapshot): void {
    const keys = this.keys.find(stream)
    if (keys && !this.tombstones.has(stream)) this.#save.run(keys[0], tag, position, version, state)
  }
}
