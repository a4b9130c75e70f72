import type { CheckpointChange, CheckpointStore, JoinedWrites, SubscriptionKey } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { Tombstones } from '../log/tombstones.ts'
import { JoinedWritesRunner } from './joined-writes.ts'
import type { SubscriptionKeys } from './subscription-keys.ts'

export type Start = Parameters<CheckpointStore['register']>[1]

const RESUME = 'UPDATE wow_log_set_aside SET parked = 0, attempts = 0 WHERE subscription_key = ? AND parked'

/** Runs under the file's write lock. Joined writes come first, so no checkpoint has moved if they go wrong. */
export class CheckpointWriter {
  readonly #joined: JoinedWritesRunner
  readonly #add: Statement
  readonly #stamp: Statement<[stamp: number]>
  readonly #move: Statement
  readonly #raiseStamp: Statement
  readonly #rewind: Statement
  readonly #setAside: Statement
  readonly #forgetOne: Statement
  readonly #forgetAll: Statement
  readonly #resumeOne: Statement<[partition: number]>
  readonly #resumeAll: Statement<[partition: number]>

  constructor(
    connection: Connection,
    private readonly keys: SubscriptionKeys,
    private readonly tombstones: Tombstones,
  ) {
    this.#joined = new JoinedWritesRunner(connection)
    this.#add = connection.prepare(`
      INSERT INTO wow_log_checkpoints (subscription_key, partition, partition_offset, stamp)
      VALUES (?, ?, coalesce((
        SELECT last_offset FROM wow_log_partitions WHERE service = ? AND context = ? AND partition = ? AND ? = 'now'
      ), 0), 0) ON CONFLICT DO NOTHING`)
    this.#stamp = connection.prepare(`
      SELECT stamp FROM wow_log_checkpoints WHERE subscription_key = ? AND partition = ?`)
    this.#move = connection.prepare(`
      UPDATE wow_log_checkpoints SET partition_offset = ?, stamp = stamp + 1
      WHERE subscription_key = ? AND partition = ?`)
    this.#raiseStamp = connection.prepare(`
      UPDATE wow_log_checkpoints SET stamp = stamp + 1 WHERE subscription_key = ? AND partition = ?`)
    this.#rewind = connection.prepare(`
      UPDATE wow_log_checkpoints SET partition_offset = 0, stamp = stamp + 1 WHERE subscription_key = ?`)
    this.#setAside = connection.prepare(`
      INSERT OR REPLACE INTO wow_log_set_aside (subscription_key, partition, id, position, attempts, parked, error)
      VALUES (?, ?, ?, ?, ?, ?, ?)`)
    this.#forgetOne = connection.prepare('DELETE FROM wow_log_set_aside WHERE subscription_key = ? AND id = ?')
    this.#forgetAll = connection.prepare('DELETE FROM wow_log_set_aside WHERE subscription_key = ?')
    this.#resumeOne = connection.prepare(`${RESUME} AND id = ? RETURNING partition`)
    this.#resumeAll = connection.prepare(`${RESUME} RETURNING partition`)
  }

  register(key: SubscriptionKey, { partitions, from }: Start): void {
    const subscription = this.keys.findOrCreate(key)
    for (let partition = 0; partition < partitions; partition++) {
      this.#add.run(subscription, partition, key.service, key.context, partition, from)
    }
  }

  commit(key: SubscriptionKey, change: CheckpointChange, writes?: JoinedWrites): 'committed' | 'stale' {
    const subscription = this.keys.find(key)
    for (const { partition, stamp } of change.checkpoints) {
      if (this.#stamp.get(subscription, partition)?.[0] !== stamp) return 'stale'
    }
    if (writes) this.#joined.run(writes)
    for (const { partition, offset } of change.checkpoints) this.#move.run(offset, subscription, partition)
    for (const { partition, id, position, attempts, parked, error } of change.setAside) {
      const kept = this.tombstones.has({ ...key, id }) ? null : error
      this.#setAside.run(subscription, partition, id, position, attempts, Number(parked), kept)
    }
    for (const id of change.caughtUp) this.#forgetOne.run(subscription, id)
    return 'committed'
  }

  resume(key: SubscriptionKey, id?: string): number {
    const subscription = this.keys.find(key)
    const resumed = id === undefined ? this.#resumeAll.all(subscription) : this.#resumeOne.all(subscription, id)
    for (const partition of new Set(resumed.flat())) this.#raiseStamp.run(subscription, partition)
    return resumed.length
  }

  rewind(key: SubscriptionKey, writes: JoinedWrites): 'committed' {
    const subscription = this.keys.find(key)
    this.#joined.run(writes)
    this.#rewind.run(subscription)
    this.#forgetAll.run(subscription)
    return 'committed'
  }
}
