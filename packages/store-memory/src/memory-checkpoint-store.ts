import { types } from 'node:util'
import { refusePromise } from '@wow/cluster-core/internal'
import type {
  Checkpoint,
  CheckpointChange,
  CheckpointStore,
  FailedWrites,
  JoinedWrites,
  Progress,
  ProgressRequest,
  SetAside,
  StreamName,
  SubscriptionKey,
} from '@wow/kernel'
import { entryOf, kindKey, type Scope } from './maps.ts'

interface LogView {
  lastOffset(scope: Scope, partition: number): number
  isErased(stream: StreamName): boolean
}

interface Subscription {
  readonly checkpoints: Map<number, Checkpoint>
  readonly setAside: Map<string, SetAside>
}

const NOT_SYNCHRONOUS =
  'On memoryStore the callback of a transaction must be synchronous: not async, and returning no promise'

/** No method awaits anything, which makes each one atomic. */
export class MemoryCheckpointStore implements CheckpointStore {
  /** By aggregate type, then name. */
  #subscriptions = new Map<string, Map<string, Subscription>>()

  constructor(private readonly log: LogView) {}

  async register(key: SubscriptionKey, start: Parameters<CheckpointStore['register']>[1]): Promise<void> {
    const { checkpoints } = this.#subscription(key)
    for (let partition = 0; partition < start.partitions; partition++) {
      const offset = start.from === 'now' ? this.log.lastOffset(key, partition) : 0
      if (!checkpoints.has(partition)) checkpoints.set(partition, { partition, offset, stamp: 0 })
    }
  }

  async read(key: SubscriptionKey, { partitions, ids }: ProgressRequest): Promise<Progress> {
    const { checkpoints, setAside } = this.#subscription(key)
    const asked = new Set(partitions ?? checkpoints.keys())
    const candidates = ids ? [...new Set(ids)].flatMap((id) => setAside.get(id) ?? []) : [...setAside.values()]
    return {
      checkpoints: [...asked]
        .flatMap((partition) => checkpoints.get(partition) ?? [])
        .map((checkpoint) => ({ ...checkpoint, lastOffset: this.log.lastOffset(key, checkpoint.partition) })),
      setAside: candidates.filter(({ partition }) => asked.has(partition)).map((entry) => ({ ...entry })),
    }
  }

  async commit(
    key: SubscriptionKey,
    change: CheckpointChange,
    writes?: JoinedWrites,
  ): Promise<'committed' | 'stale' | FailedWrites> {
    const { checkpoints, setAside } = this.#subscription(key)
    if (change.checkpoints.some(({ partition, stamp }) => checkpoints.get(partition)?.stamp !== stamp)) return 'stale'
    const failure = writes && this.#run(writes)
    if (failure) return failure
    for (const { partition, offset, stamp } of change.checkpoints) {
      checkpoints.set(partition, { partition, offset, stamp: stamp + 1 })
    }
    for (const { partition, id, position, attempts, parked, error } of change.setAside) {
      const isErased = this.log.isErased({ ...key, id })
      setAside.set(id, { partition, id, position, attempts, parked, error: isErased ? null : error })
    }
    for (const id of change.caughtUp) setAside.delete(id)
    return 'committed'
  }

  async resume(key: SubscriptionKey, id?: string): Promise<number> {
    const { checkpoints, setAside } = this.#subscription(key)
    const resumed = [...setAside.values()].filter((entry) => entry.parked && (id === undefined || entry.id === id))
    for (const entry of resumed) setAside.set(entry.id, { ...entry, parked: false, attempts: 0 })
    for (const partition of new Set(resumed.map((entry) => entry.partition))) {
      const checkpoint = checkpoints.get(partition)!
      checkpoints.set(partition, { ...checkpoint, stamp: checkpoint.stamp + 1 })
    }
    return resumed.length
  }

  async rewind(key: SubscriptionKey, writes: JoinedWrites): Promise<'committed' | FailedWrites> {
    const failure = this.#run(writes)
    if (failure) return failure
    const { checkpoints, setAside } = this.#subscription(key)
    for (const [partition, { stamp }] of checkpoints)
      checkpoints.set(partition, { partition, offset: 0, stamp: stamp + 1 })
    setAside.clear()
    return 'committed'
  }

  /** Clears the stored errors of an aggregate that is being erased. */
  forgetErrors(stream: StreamName): void {
    for (const { setAside } of this.#subscriptions.get(kindKey(stream))?.values() ?? []) {
      const entry = setAside.get(stream.id)
      if (entry) setAside.set(stream.id, { ...entry, error: null })
    }
  }

  /** Copies the checkpoints, and returns a function that restores the copy. */
  backUp(): () => void {
    const copy = structuredClone(this.#subscriptions)
    return () => void (this.#subscriptions = structuredClone(copy))
  }

  #subscription(key: SubscriptionKey): Subscription {
    const byName = entryOf(this.#subscriptions, kindKey(key), () => new Map())
    return entryOf(byName, key.name, () => ({ checkpoints: new Map(), setAside: new Map() }))
  }

  /** This store cannot undo the user's writes, so a callback that returns has succeeded, however long it took. */
  #run(writes: JoinedWrites): FailedWrites | undefined {
    if (types.isAsyncFunction(writes.run)) return { error: new TypeError(NOT_SYNCHRONOUS) }
    try {
      refusePromise(writes.run(undefined), NOT_SYNCHRONOUS)
      return undefined
    } catch (error) {
      return { error }
    }
  }
}
