import type { Stream, TimerUpdates } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'

/** Writes the timers of an append, in its transaction. */
export class TimerWriter {
  readonly #set: Statement
  readonly #remove: Statement

  constructor(connection: Connection) {
    this.#set = connection.prepare(`
      INSERT OR REPLACE INTO wow_log_timers
        (stream_key, name, service, context, partition, token, due_at, wake_at, position, attempts, definition)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)`)
    this.#remove = connection.prepare('DELETE FROM wow_log_timers WHERE stream_key = ? AND name = ?')
  }

  update(streamKey: number, { service, context, partition }: Stream, updates: TimerUpdates): void {
    for (const [name, timer] of updates) {
      if (timer === null) this.#remove.run(streamKey, name)
      else {
        const { token, dueAt, position, definition } = timer
        this.#set.run(streamKey, name, service, context, partition, token, dueAt, dueAt, position, definition)
      }
    }
  }
}
