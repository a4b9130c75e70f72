import type {
  CheckpointChange,
  CheckpointStore,
  FailedWrites,
  JoinedWrites,
  Progress,
  ProgressRequest,
  SubscriptionKey,
} from '@wow/kernel'
import type { Connection } from '../file/connection.ts'
import type { TableSet } from '../file/table-set.ts'
import type { Tombstones } from '../log/tombstones.ts'
import { CheckpointReader } from './checkpoint-reader.ts'
import { CheckpointWriter, type Start } from './checkpoint-writer.ts'
import { asFailedWrites } from './joined-writes.ts'
import { SubscriptionKeys } from './subscription-keys.ts'

export interface CheckpointQueries {
  readonly checkpointReader: CheckpointReader
  readonly checkpointWriter: CheckpointWriter
}

export function prepareCheckpointQueries(connection: Connection, tombstones: Tombstones): CheckpointQueries {
  const keys = new SubscriptionKeys(connection)
  return {
    checkpointReader: new CheckpointReader(connection, keys),
    checkpointWriter: new CheckpointWriter(connection, keys, tombstones),
  }
}

/** Its tables are among the log's, and open and close with them. */
export class SqliteCheckpointStore implements CheckpointStore {
  readonly #tables: TableSet<CheckpointQueries>

  constructor(tables: TableSet<CheckpointQueries>) {
    this.#tables = tables
  }

  register(key: SubscriptionKey, start: Start): Promise<void> {
    return this.#tables.write(({ checkpointWriter }) => checkpointWriter.register(key, start))
  }

  read(key: SubscriptionKey, request: ProgressRequest): Promise<Progress> {
    return this.#tables.read(({ checkpointReader }) => checkpointReader.read(key, request))
  }

  commit(
    key: SubscriptionKey,
    change: CheckpointChange,
    writes?: JoinedWrites,
  ): Promise<'committed' | 'stale' | FailedWrites> {
    const outcome = this.#tables.write(({ checkpointWriter }) => checkpointWriter.commit(key, change, writes))
    return writes ? outcome.catch(asFailedWrites) : outcome
  }

  resume(key: SubscriptionKey, id?: string): Promise<number> {
    return this.#tables.write(({ checkpointWriter }) => checkpointWriter.resume(key, id))
  }

  rewind(key: SubscriptionKey, writes: JoinedWrites): Promise<'committed' | FailedWrites> {
    return this.#tables.write(({ checkpointWriter }) => checkpointWriter.rewind(key, writes)).catch(asFailedWrites)
  }
}
