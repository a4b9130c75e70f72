import type { Progress, ProgressRequest, SetAside, SubscriptionKey } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import type { SubscriptionKeys } from './subscription-keys.ts'

const SET_ASIDE_COLUMNS = 'partition, id, position, attempts, parked, error'

type SetAsideTuple = [
  partition: number,
  id: string,
  position: number,
  attempts: number,
  parked: number,
  error: string | null,
]

export class CheckpointReader {
  readonly #registered: Statement<[partition: number]>
  readonly #checkpoints: Statement<[partition: number, offset: number, stamp: number, lastOffset: number]>
  readonly #setAsideIn: Statement<SetAsideTuple>
  readonly #setAsideById: Statement<SetAsideTuple>

  constructor(
    connection: Connection,
    private readonly keys: SubscriptionKeys,
  ) {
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
    const subscription = this.keys.find(key)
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
