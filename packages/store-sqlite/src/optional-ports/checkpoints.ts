import type {
  CheckpointChange,
  CheckpointStore,
  JoinedWrites,
  Progress,
  ProgressRequest,
  SetAside,
  SubscriptionKey,
} from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { TableSet } from '../file/table-set.ts'
import { StreamTable } from '../log/stream-table.ts'
import { asFailedWrites, JoinedWritesRunner } from './checkpoint-transaction.ts'

export function checkpointStore(tables: TableSet): CheckpointStore {
  const readers = tables.withQueries((connection) => new CheckpointReader(connection))
  const writers = tables.withQueries((connection) => new CheckpointWriter(connection))
  return {
    register: (key, start) => writers.write((writer) => writer.register(key, start)),
    read: (key, request) => readers.read((reader) => reader.read(key, request)),
    commit(key, change, writes) {
      const outcome = writers.write((writer) => writer.commit(key, change, writes))
      return writes ? outcome.catch(asFailedWrites) : outcome
    },
    resume: (key, id) => writers.write((writer) => writer.resume(key, id)),
    rewind: (key, writes) => writers.write((writer) => writer.rewind(key, writes)).catch(asFailedWrites),
  }
}

const SET_ASIDE_COLUMNS = 'partition, id, position, attempts, parked, error'

type SetAsideTuple = [
  partition: number,
  id: string,
  position: number,
  attempts: number,
  parked: number,
  error: string | null,
]

class CheckpointReader {
  readonly #subscriptions: SubscriptionKeys
  readonly #registered: Statement<[partition: number]>
  readonly #checkpoints: Statement<[partition: number, offset: number, stamp: number, lastOffset: number]>
  readonly #setAsideIn: Statement<SetAsideTuple>
  readonly #setAsideById: Statement<SetAsideTuple>

  constructor(connection: Connection) {
    this.#subscriptions = new SubscriptionKeys(connection)
    this.#registered = connection.prepare('SELECT partition FROM wow_log_checkpoints WHERE subscription_key = ?')
    this.#checkpoints = connection.prepare(`
      SELECT c.partition, partition_offset, stamp, coalesce(last_offset, 0) FROM wow_log_checkpoints AS c
      LEFT JOIN wow_log_partitions AS p ON service = ? AND context = ? AND p.partition = c.partition
      WHERE subscription_key = ? AND c.partition IN (SELECT value FROM json_each(?))`)
    this.#setAsideIn = connection.prepare(`
      SELECT ${SET_ASIDE_COLUMNS} FROM wow_log_set_aside
      WHERE subscription_key = ? AND partition IN (SELECT value FROM json_each(?))`)
    this.#setAsideById = connection.prepare(`
      SELECT ${SET_ASIDE_COLUMNS} FROM wow_log_set_aside WHERE subscription_key = ? AND id = ?`)
  }

  read(key: SubscriptionKey, request: ProgressRequest): Progress {
    const subscription = this.#subscriptions.find(key)
    const { partitions = this.#registered.all(subscription).flat(), ids } = request
    const list = JSON.stringify(partitions)
    const checkpoints = this.#checkpoints
      .all(key.service, key.context, subscription, list)
      .map(([partition, offset, stamp, lastOffset]) => ({ partition, offset, stamp, lastOffset }))
    if (ids === undefined) return { checkpoints, setAside: this.#setAsideIn.all(subscription, list).map(toSetAside) }
    const asked = new Set(partitions)
    const named = [...new Set(ids)].flatMap((id) => this.#setAsideById.all(subscription, id))
    return { checkpoints, setAside: named.map(toSetAside).filter(({ partition }) => asked.has(partition)) }
  }
}

function toSetAside([partition, id, position, attempts, parked, error]: SetAsideTuple): SetAside {
  return { partition, id, position, attempts, parked: parked === 1, error }
}

type Start = Parameters<CheckpointStore['register']>[1]

const RESUME = 'UPDATE wow_log_set_aside SET parked = 0, attempts = 0 WHERE subscription_key = ? AND parked'

/** Runs under the file's write lock. The user's writes run first, so no checkpoint has moved if they fail. */
class CheckpointWriter {
  readonly #subscriptions: SubscriptionKeys
  readonly #streams: StreamTable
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

  constructor(connection: Connection) {
    this.#subscriptions = new SubscriptionKeys(connection)
    this.#streams = new StreamTable(connection)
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
    const subscription = this.#subscriptions.findOrCreate(key)
    for (let partition = 0; partition < partitions; partition++) {
      this.#add.run(subscription, partition, key.service, key.context, partition, from)
    }
  }

  commit(key: SubscriptionKey, change: CheckpointChange, writes?: JoinedWrites): 'committed' | 'stale' {
    const subscription = this.#subscriptions.find(key)
    for (const { partition, stamp } of change.checkpoints) {
      if (this.#stamp.get(subscription, partition)?.[0] !== stamp) return 'stale'
    }
    if (writes) this.#joined.run(writes)
    for (const { partition, offset } of change.checkpoints) this.#move.run(offset, subscription, partition)
    for (const { partition, id, position, attempts, parked, error } of change.setAside) {
      const kept = this.#streams.isErased({ ...key, id }) ? null : error
      this.#setAside.run(subscription, partition, id, position, attempts, Number(parked), kept)
    }
    for (const id of change.caughtUp) this.#forgetOne.run(subscription, id)
    return 'committed'
  }

  resume(key: SubscriptionKey, id?: string): number {
    const subscription = this.#subscriptions.find(key)
    const resumed = id === undefined ? this.#resumeAll.all(subscription) : this.#resumeOne.all(subscription, id)
    for (const partition of new Set(resumed.flat())) this.#raiseStamp.run(subscription, partition)
    return resumed.length
  }

  rewind(key: SubscriptionKey, writes: JoinedWrites): 'committed' {
    const subscription = this.#subscriptions.find(key)
    this.#joined.run(writes)
    this.#rewind.run(subscription)
    this.#forgetAll.run(subscription)
    return 'committed'
  }
}

/** Maps a subscription to the integer key that the other tables use. */
class SubscriptionKeys {
  readonly #find: Statement<[subscriptionKey: number]>
  readonly #add: Statement

  constructor(connection: Connection) {
    this.#find = connection.prepare(`
      SELECT subscription_key FROM wow_log_subscriptions
      WHERE service = ? AND context = ? AND aggregate = ? AND name = ?`)
    this.#add = connection.prepare(`
      INSERT INTO wow_log_subscriptions (service, context, aggregate, name) VALUES (?, ?, ?, ?)`)
  }

  /** Returns null, which matches no row, if the subscription was never registered. */
  find({ service, context, aggregate, name }: SubscriptionKey): number | null {
    return this.#find.get(service, context, aggregate, name)?.[0] ?? null
  }

  findOrCreate(key: SubscriptionKey): number {
    return this.find(key) ?? this.#add.run(key.service, key.context, key.aggregate, key.name).lastInsertRowid
  }
}
