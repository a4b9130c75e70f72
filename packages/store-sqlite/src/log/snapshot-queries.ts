import type { Snapshot, Stream } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { StreamKeys } from './stream-keys.ts'
import type { Tombstones } from './tombstones.ts'

export class SnapshotQueries {
  readonly #load: Statement<[tag: string, position: number, version: number, state: string]>
  readonly #save: Statement

  constructor(
    connection: Connection,
    private readonly keys: StreamKeys,
    private readonly tombstones: Tombstones,
  ) {
    this.#load = connection.prepare('SELECT tag, position, version, state FROM wow_log_snapshots WHERE stream_key = ?')
    this.#save = connection.prepare(`
      INSERT INTO wow_log_snapshots (stream_key, tag, position, version, state) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE
      SET tag = excluded.tag, position = excluded.position, version = excluded.version, state = excluded.state`)
  }

  load(stream: Stream): Snapshot | undefined {
    const keys = this.keys.find(stream)
    const row = keys && this.#load.get(keys[0])
    return row && { tag: row[0], position: row[1], version: row[2], state: row[3] }
  }

  save(stream: Stream, { tag, position, version, state }: Snapshot): void {
    const keys = this.keys.find(stream)
    if (keys && !this.tombstones.has(stream)) this.#save.run(keys[0], tag, position, version, state)
  }
}
