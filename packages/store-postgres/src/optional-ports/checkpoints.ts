import type {
  CheckpointChange,
  CheckpointStore,
  FailedWrites,
  JoinedWrites,
  Progress,
  ProgressRequest,
  SubscriptionKey,
} from '@wow/kernel'
import type { RoutineCaller } from '../routine-caller.ts'
import { integerArray, textArray } from '../sql/arrays.ts'
import type { JoinedOutcome, JoinedTransactions } from '../transactions/joined-transactions.ts'
import type { WriterCall } from '../transactions/transaction-sql.ts'

const FIELDS = ['partition', 'offset', 'stamp'] as const

export class PostgresCheckpointStore implements CheckpointStore {
  constructor(
    private readonly routines: RoutineCaller,
    private readonly transactions: JoinedTransactions,
  ) {}

  async register(key: SubscriptionKey, start: Parameters<CheckpointStore['register']>[1]): Promise<void> {
    await this.routines.write('wow_log_subscribe', [...keyArguments(key), start.partitions, start.from])
  }

  async read(key: SubscriptionKey, { partitions, ids }: ProgressRequest): Promise<Progress> {
    const values = [
      ...keyArguments(key),
      partitions === undefined ? null : integerArray(partitions),
      ids === undefined ? null : textArray(ids),
    ]
    return (await this.routines.readJson<Progress>('wow_log_read_progress', values))[0]!
  }

  async commit(key: SubscriptionKey, change: CheckpointChange, writes?: JoinedWrites): Promise<JoinedOutcome> {
    const call = callFor(key, change)
    if (writes !== undefined) return this.#join(call, writes)
    return (await this.routines.write<boolean>(call.name, call.values)) ? 'committed' : 'stale'
  }

  resume(key: SubscriptionKey, id?: string): Promise<number> {
    return this.routines.write('wow_log_resume', [...keyArguments(key), id ?? null])
  }

  rewind(key: SubscriptionKey, writes: JoinedWrites): Promise<'committed' | FailedWrites> {
    // A rewind checks no stamp, and so is never stale.
    const call = { name: 'wow_log_rewind', values: keyArguments(key) }
    return this.#join(call, writes) as Promise<'committed' | FailedWrites>
  }

  #join(call: WriterCall, writes: JoinedWrites): Promise<JoinedOutcome> {
    return this.routines.whileWritable((runner) => this.transactions.run(runner, call, writes))
  }
}

function keyArguments({ service, context, aggregate, name }: SubscriptionKey): string[] {
  return [service, context, aggregate, name]
}

/** The values are text, which serves both as a parameter and as a literal. */
function callFor(key: SubscriptionKey, { checkpoints, setAside, caughtUp }: CheckpointChange): WriterCall {
  if (checkpoints.length === 1 && setAside.length + caughtUp.length === 0) {
    const values = [...keyArguments(key), ...FIELDS.map((field) => String(checkpoints[0]![field]))]
    return { name: 'wow_log_move_checkpoint', values }
  }
  const sorted = checkpoints.toSorted((a, b) => a.partition - b.partition)
  const arrays = FIELDS.map((field) => `{${sorted.map((it) => it[field]).join()}}`)
  const values = [...keyArguments(key), ...arrays, JSON.stringify(setAside), JSON.stringify(caughtUp)]
  return { name: 'wow_log_move_checkpoints', values }
}
