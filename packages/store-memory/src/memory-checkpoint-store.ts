import { types } from 'node:util'
import type { Clock } from '@wow/cluster-core'
import { refusePromise } from '@wow/cluster-core/internal'
import type {
  AggregateKind,
  CheckpointChange,
  CheckpointStore,
  Claim,
  ClaimSummary,
  DueAggregate,
  FailedWrites,
  JoinedWrites,
  NewStart,
  Progress,
  ProgressRequest,
  RegisteredKind,
  RestoredProgress,
  SetAside,
  StreamName,
  SubscriptionKey,
} from '@wow/kernel'
import { indexAfter, rowAt } from './binary-search.ts'
import { entryOf, kindKey, kindOf, type Scope } from './maps.ts'
import type { RowTable } from './row-table.ts'
import type { SweepRecords } from './sweep-records.ts'

interface StoredCheckpoint {
  offset: number
  stamp: number
  worker: string | null
}

/** One subscription's progress in one kind of aggregate. */
interface KindProgress {
  /** By partition. */
  readonly checkpoints: StoredCheckpoint[]
  readonly setAside: Map<string, Omit<SetAside, 'kind'>>
  registeredAt: number
}

const NOT_SYNCHRONOUS =
  'On memoryStore the callback of a transaction must be synchronous: not async, and returning no promise'

/** No method awaits anything, which makes each one atomic. */
export class MemoryCheckpointStore implements CheckpointStore {
  /** By kind of aggregate, then name. */
  #progress = new Map<string, Map<string, KindProgress>>()

  constructor(
    private readonly clock: Clock,
    private readonly table: RowTable,
    private readonly sweeps: SweepRecords,
  ) {}

  async register(...[key, start]: Parameters<CheckpointStore['register']>): Promise<'trimmed' | undefined> {
    if (this.#find(key).some(Boolean)) return undefined
    if (start.from === 'start' && this.#refusesStart(key, start)) return 'trimmed'
    for (const kind of kindsOf(key))
      this.#create(kind, key.name, start.partitions, (partition) =>
        start.from === 'now' ? this.table.lastOffset(kind, partition) : 0,
      )
    return undefined
  }

  async read(key: SubscriptionKey, { partitions, ids }: ProgressRequest): Promise<Progress> {
    const kinds = kindsOf(key)
    const parts = this.#find(key).map((progress, kind): Progress => {
      const { checkpoints = [], setAside = new Map<string, never>() } = progress ?? {}
      const asked = new Set((partitions ?? [...checkpoints.keys()]).filter((partition) => partition in checkpoints))
      const entries = ids ? [...new Set(ids)].flatMap((id) => setAside.get(id) ?? []) : [...setAside.values()]
      return {
        checkpoints: Array.from(asked, (partition) => {
          const [checkpoint, rows] = [checkpoints[partition]!, this.table.partition(kinds[kind]!, partition)]
          return {
            kind,
            partition,
            ...checkpoint,
            lastOffset: rows.at(-1)?.offset ?? 0,
            nextTime: rows[indexAfter(rows, 'offset', checkpoint.offset)]?.time ?? null,
          }
        }),
        setAside: entries
          .filter(({ partition }) => asked.has(partition))
          .map((entry) => {
            const rows = this.table.history({ ...kinds[kind]!, id: entry.id })
            const lastPosition =
              rows.findLast(({ offset }) => offset <= checkpoints[entry.partition]!.offset)?.position ?? 0
            return { kind, ...entry, lastPosition, time: rowAt(rows, 'position', entry.position)?.time ?? null }
          }),
      }
    })
    return { checkpoints: parts.flatMap((part) => part.checkpoints), setAside: parts.flatMap((part) => part.setAside) }
  }

  async claim(key: SubscriptionKey, { node, wanted, gone, stamp }: Claim): Promise<void> {
    for (const [kind, progress] of this.#find(key).entries()) {
      const partitions = new Set(wanted.filter((name) => name.kind === kind).map(({ partition }) => partition))
      for (const [partition, checkpoint] of progress?.checkpoints.entries() ?? []) {
        const { worker } = checkpoint
        if (!partitions.has(partition)) checkpoint.worker = worker === node ? null : worker
        else if (worker === null || gone.includes(worker)) Object.assign(checkpoint, { worker: node, stamp })
      }
    }
  }

  async summarize(service: string, node: string): Promise<ClaimSummary[]> {
    const summaries = new Map<string, { -readonly [Field in keyof ClaimSummary]: ClaimSummary[Field] }>()
    for (const { name, progress } of this.#registered(service)) {
      const { checkpoints, setAside } = progress
      const own = checkpoints.filter(({ worker }) => worker === node)
      if (own.length === 0) continue
      const summary = entryOf(summaries, name, () => ({ name, checkpoints: 0, stampSum: 0, parked: 0 }))
      summary.checkpoints += own.length
      for (const { stamp } of own) summary.stampSum += stamp
      for (const { parked, partition } of setAside.values())
        summary.parked += Number(parked && checkpoints[partition]!.worker === node)
    }
    return [...summaries.values()]
  }

  async commit(
    key: SubscriptionKey,
    change: CheckpointChange,
    writes?: JoinedWrites,
  ): Promise<'committed' | 'stale' | FailedWrites> {
    const [kinds, progress] = [kindsOf(key), this.#find(key)]
    const isCurrent = change.checkpoints.every(({ kind, partition, offset, stamp, tokenSum }) => {
      const stored = progress[kind]?.checkpoints[partition]
      if (stored?.stamp !== stamp) return false
      const rows = this.table.partition(kinds[kind]!, partition)
      const passed = rows.slice(indexAfter(rows, 'offset', stored.offset), indexAfter(rows, 'offset', offset))
      return passed.reduce((sum, { token }) => sum + (token % 2 ** 32), 0) === tokenSum
    })
    const isErased = ({ kind, id }: Pick<SetAside, 'kind' | 'id'>): boolean =>
      this.table.isErased({ ...kinds[kind]!, id })
    if (!isCurrent || !(change.erased ?? []).every(isErased)) return 'stale'
    const failure = writes && this.#run(writes)
    if (failure) return failure
    for (const { kind, partition, offset } of change.checkpoints)
      Object.assign(progress[kind]!.checkpoints[partition]!, { offset, stamp: change.stamp })
    for (const { kind, partition, id, position, index, attempts, parked, error } of change.setAside) {
      progress[kind]!.setAside.set(id, {
        partition,
        id,
        position,
        index,
        attempts,
        parked,
        error: isErased({ kind, id }) ? null : error,
      })
    }
    for (const { kind, id } of change.caughtUp) progress[kind]!.setAside.delete(id)
    return 'committed'
  }

  async resume(key: SubscriptionKey, id?: string): Promise<number> {
    const entries = this.#find(key).flatMap((progress) => [...(progress?.setAside.values() ?? [])])
    const resumed = entries.filter((entry) => entry.parked && (id === undefined || entry.id === id))
    for (const entry of resumed) Object.assign(entry, { parked: false, attempts: 0 })
    return resumed.length
  }

  async skip(...[key, parked, { position, index }]: Parameters<CheckpointStore['skip']>): Promise<boolean> {
    const entry = this.#find(key)[parked.kind]?.setAside.get(parked.id)
    if (!entry?.parked || entry.position !== parked.position || entry.index !== parked.index) return false
    Object.assign(entry, { position, index, parked: false, attempts: 0, error: null })
    return true
  }

  async rewind(...[key, start, writes]: Parameters<CheckpointStore['rewind']>): ReturnType<CheckpointStore['rewind']> {
    if (this.#refusesStart(key, start)) return 'trimmed'
    const failure = this.#run(writes)
    if (failure) return failure
    for (const kind of kindsOf(key)) {
      const { checkpoints, setAside } = this.#create(kind, key.name, start.partitions, () => 0)
      for (const checkpoint of checkpoints) Object.assign(checkpoint, { offset: 0, stamp: start.stamp })
      setAside.clear()
    }
    return 'committed'
  }

  async drop(service: string, name: string): Promise<boolean> {
    const dropped = this.#registered(service).filter((each) => each.name === name)
    for (const { kind } of dropped) this.#progress.get(kindKey(kind))!.delete(name)
    return dropped.length > 0
  }

  /** Clears the stored errors of an aggregate that is being erased. */
  forgetErrors(stream: StreamName): void {
    for (const { setAside } of this.#progress.get(kindKey(stream))?.values() ?? [])
      Object.assign(setAside.get(stream.id) ?? {}, { error: null })
  }

  isSubscribed(kind: AggregateKind): boolean {
    return (this.#progress.get(kindKey(kind))?.size ?? 0) > 0
  }

  /** Returns a function that names the subscriptions with a checkpoint, of any kind, that has not reached an offset. */
  namesBehind({ service, context }: Scope, partition: number): (offset: number) => string[] {
    const prefix = kindKey({ service, context, aggregate: '' })
    const reached: { name: string; offset: number }[] = []
    for (const [key, byName] of this.#progress) {
      if (!key.startsWith(prefix)) continue
      for (const [name, { checkpoints }] of byName)
        reached.push({ name, offset: checkpoints[partition]?.offset ?? Infinity })
    }
    return (offset) => reached.filter((each) => each.offset < offset).map(({ name }) => name)
  }

  lowestSetAside(stream: StreamName): DueAggregate['setAside'] {
    let lowest: DueAggregate['setAside'] = null
    for (const [subscription, { setAside }] of this.#progress.get(kindKey(stream)) ?? []) {
      const position = setAside.get(stream.id)?.position ?? Infinity
      if (position < (lowest?.position ?? Infinity)) lowest = { subscription, position }
    }
    return lowest
  }

  listRegistered(service: string): RegisteredKind[] {
    return this.#registered(service).map(({ kind: { context, aggregate }, name, progress: { registeredAt } }) => ({
      context,
      aggregate,
      name,
      registeredAt,
    }))
  }

  setProgress(service: string, { name, offsets, registeredAt, ...kind }: RestoredProgress): void {
    const [progress] = this.#find({ service, name, kinds: [kind] })
    if (progress === undefined) return
    progress.registeredAt = registeredAt
    for (const [partition, checkpoint] of progress.checkpoints.entries())
      checkpoint.offset = offsets[partition] ?? checkpoint.offset
  }

  /** Copies the checkpoints, and returns a function that restores the copy. */
  backUp(): () => void {
    const copy = structuredClone(this.#progress)
    return () => void (this.#progress = structuredClone(copy))
  }

  #find(key: SubscriptionKey): (KindProgress | undefined)[] {
    return kindsOf(key).map((kind) => this.#progress.get(kindKey(kind))?.get(key.name))
  }

  #registered(service: string): { kind: AggregateKind; name: string; progress: KindProgress }[] {
    return [...this.#progress].flatMap(([key, byName]) => {
      const kind = kindOf(key)
      return kind.service === service ? Array.from(byName, ([name, progress]) => ({ kind, name, progress })) : []
    })
  }

  #refusesStart(key: SubscriptionKey, { allowPartial }: NewStart): boolean {
    return !allowPartial && kindsOf(key).some((kind) => this.sweeps.of(kind).isTrimmed)
  }

  /** Unless it exists. */
  #create(
    kind: AggregateKind,
    name: string,
    partitions: number,
    offsetOf: (partition: number) => number,
  ): KindProgress {
    const byName = entryOf(this.#progress, kindKey(kind), () => new Map())
    return entryOf(byName, name, () => ({
      checkpoints: Array.from({ length: partitions }, (_, partition) => ({
        offset: offsetOf(partition),
        stamp: 0,
        worker: null,
      })),
      setAside: new Map(),
      registeredAt: Math.floor(this.clock.wallNow()),
    }))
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

function kindsOf({ service, kinds }: SubscriptionKey): AggregateKind[] {
  return kinds.map(({ context, aggregate }) => ({ service, context, aggregate }))
}
