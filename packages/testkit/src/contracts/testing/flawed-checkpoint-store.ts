import type {
  AggregateKind,
  CheckpointChange,
  CheckpointStore,
  FailedWrites,
  SetAside,
  StoredRow,
  Stream,
  StreamName,
  SubscriptionKey,
} from '@wow/kernel'
import { flawedJoinedWrites, type JoinedWriteFlaw } from './flawed-joined-writes.ts'

export type CheckpointFlaw =
  | 'always starts at 0'
  | 'registers the kinds that are missing'
  | 'registers each kind at another moment'
  | 'mixes up aggregates'
  | 'mixes up the contexts of kinds'
  | 'checks only the first stamp'
  | 'counts its stamps'
  | 'ignores the sum of tokens'
  | 'checks only the first sum of tokens'
  | 'sums the tokens of one kind'
  | 'sums the low bits of negative tokens'
  | 'runs stale writes'
  | 'takes erasures on trust'
  | 'yields between its stamps and its change'
  | 'saves before the writes'
  | 'never replaces what is set aside'
  | 'lets every kind catch up'
  | 'ignores the ids of a read'
  | 'gives the time of the last passed row'
  | 'gives the newest position of what is set aside'
  | 'changes stamps at a resume'
  | 'resumes only the first kind'
  | 'skips at any index'
  | 'skips what is not parked'
  | 'keeps the error at a skip'
  | 'keeps the stamps at a rewind'
  | 'adds no kind at a rewind'
  | 'frees claims at a rewind'
  | 'takes live claims'
  | 'stamps what it has claimed before'
  | 'ignores who is gone'
  | 'frees the claims of other nodes'
  | 'summarizes every service'
  | 'counts the parked aggregates of other nodes'
  | 'drops one kind'
  | 'drops in every service'
  | 'reads no partition unless it is named'
  | 'clears the errors of one subscription'
  | 'clears the errors of every aggregate type'
  | 'raises stamps at an erasure'
  | 'stores errors after an erasure'
  | 'yields between its look for a tombstone and an error'
  | JoinedWriteFlaw

interface LogView {
  feed(place: Pick<Stream, 'service' | 'context' | 'partition'>): ((StoredRow & { aggregate: string }) | undefined)[]
  history(stream: StreamName): StoredRow[]
}

/** One subscription's progress in one kind. */
interface State extends AggregateKind {
  readonly name: string
  readonly points: { offset: number; stamp: number; worker: string | null }[]
  readonly aside: Map<string, SetAside>
}

/** The plainest checkpoints that pass the contract, unless they are given a flaw. */
export function flawedCheckpointStore(
  { feed, history }: LogView,
  flaw?: string,
): CheckpointStore & { forgetErrors(stream: StreamName): void } {
  const has = (wanted: CheckpointFlaw) => flaw === wanted
  const runner = flawedJoinedWrites(flaw)
  const all = new Map<string, State>()
  const statesOf = ({ service, name, kinds }: SubscriptionKey) =>
    kinds.map(({ context, aggregate }) => {
      const kind = [has('mixes up the contexts of kinds') || context, has('mixes up aggregates') || aggregate]
      const key = JSON.stringify([service, name, kind])
      return all.set(key, all.get(key) ?? { service, context, aggregate, name, points: [], aside: new Map() }).get(key)!
    })
  const create = (state: State, partitions: number, from: 'start' | 'now') => {
    for (let partition = state.points.length; partition < partitions; partition++) {
      const offset = from === 'start' || has('always starts at 0') ? 0 : feed({ ...state, partition }).length
      state.points.push({ offset, stamp: 100, worker: null })
    }
  }
  const isCurrent = (states: State[], { checkpoints }: CheckpointChange) =>
    checkpoints.every(({ kind, partition, offset, stamp, tokenSum }, index) => {
      const state = states[kind]!
      const point = state.points[partition]
      if (point?.stamp !== stamp) return index > 0 && has('checks only the first stamp')
      if (has('ignores the sum of tokens') || (index > 0 && has('checks only the first sum of tokens'))) return true
      const tokens = feed({ ...state, partition })
        .slice(point.offset, offset)
        .filter((row) => !has('sums the tokens of one kind') || row!.aggregate === state.aggregate)
        .map((row) => (has('sums the low bits of negative tokens') ? row!.token >>> 0 : row!.token % 2 ** 32))
      return tokens.reduce((sum, token) => sum + token, 0) === tokenSum
    })
  const withoutErasedErrors = (states: State[], entries: readonly SetAside[]) =>
    entries.map((entry) => {
      const isErased = history({ ...states[entry.kind]!, id: entry.id }).at(-1)?.kind === 'erased'
      return isErased && !has('stores errors after an erasure') ? { ...entry, error: null } : entry
    })

  async function commit(states: State[], change: CheckpointChange, write?: () => Promise<FailedWrites | undefined>) {
    const isErased = ({ kind, id }: { kind: number; id: string }) =>
      history({ ...states[kind]!, id }).at(-1)?.kind === 'erased'
    if (!isCurrent(states, change) || !(has('takes erasures on trust') || (change.erased ?? []).every(isErased))) {
      if (has('runs stale writes')) await write?.()
      return 'stale'
    }
    if (has('yields between its stamps and its change')) await Promise.resolve()
    const failure = write && (await write())
    if (failure && !has('saves before the writes')) return failure
    const entries = withoutErasedErrors(states, change.setAside)
    if (has('yields between its look for a tombstone and an error')) await Promise.resolve()
    for (const { kind, partition, offset, stamp } of change.checkpoints) {
      const point = states[kind]!.points[partition]!
      Object.assign(point, { offset, stamp: has('counts its stamps') ? stamp + 1 : change.stamp })
    }
    for (const entry of entries) {
      const { aside } = states[entry.kind]!
      if (!(has('never replaces what is set aside') && aside.has(entry.id))) aside.set(entry.id, entry)
    }
    for (const { kind, id } of change.caughtUp) {
      for (const { aside } of has('lets every kind catch up') ? states : [states[kind]!]) aside.delete(id)
    }
    return failure ?? 'committed'
  }

  return {
    forgetErrors({ service, context, aggregate, id }) {
      for (const { points, aside, ...state } of all.values()) {
        const entry = aside.get(id)
        if (!entry || state.service !== service || state.context !== context) continue
        if (state.aggregate !== aggregate && !has('clears the errors of every aggregate type')) continue
        aside.set(id, { ...entry, error: null })
        if (has('raises stamps at an erasure')) points[entry.partition]!.stamp++
        if (has('clears the errors of one subscription')) return
      }
    },
    async register(key, { partitions, from }) {
      const states = statesOf(key)
      if (states.some(({ points }) => points.length > 0) && !has('registers the kinds that are missing')) return
      for (const state of states) {
        create(state, partitions, from)
        if (has('registers each kind at another moment')) await new Promise(setImmediate)
      }
    },
    async read(key, { partitions, ids }) {
      const isAsked = ({ partition }: { partition: number }) =>
        partitions?.includes(partition) ?? !has('reads no partition unless it is named')
      const isNamed = ({ id }: SetAside) => has('ignores the ids of a read') || (ids?.includes(id) ?? true)
      const checkpoints = statesOf(key).flatMap((state, kind) =>
        state.points.map((point, partition) => {
          const rows = feed({ ...state, partition })
          const next = rows[point.offset - Number(has('gives the time of the last passed row'))]
          return { ...point, kind, partition, lastOffset: rows.length, nextTime: next?.time ?? null }
        }),
      )
      const setAside = statesOf(key).flatMap((state, kind) =>
        Array.from(state.aside.values(), (entry) => {
          const rows = history({ ...state, id: entry.id })
          const passed = rows.filter(({ offset }) => offset <= state.points[entry.partition]!.offset)
          const lastPosition = (has('gives the newest position of what is set aside') ? rows : passed).length
          return { ...entry, kind, lastPosition, time: rows[entry.position - 1]?.time ?? null }
        }),
      )
      return { checkpoints: checkpoints.filter(isAsked), setAside: setAside.filter(isAsked).filter(isNamed) }
    },
    async claim(key, { node, wanted, gone, stamp }) {
      await runner.beforeClaim()
      const mayTake = (worker: string | null) =>
        worker === null ||
        has('takes live claims') ||
        (worker === node && has('stamps what it has claimed before')) ||
        (gone.includes(worker) && !has('ignores who is gone'))
      for (const [kind, { points }] of statesOf(key).entries()) {
        for (const [partition, point] of points.entries()) {
          if (wanted.some((name) => name.kind === kind && name.partition === partition)) {
            if (mayTake(point.worker)) Object.assign(point, { worker: node, stamp })
          } else if (point.worker === node || has('frees the claims of other nodes')) point.worker = null
        }
      }
    },
    async summarize(service, node) {
      const states = [...all.values()].filter((state) => state.service === service || has('summarizes every service'))
      return Array.from(
        Map.groupBy(states, ({ name }) => name),
        ([name, kinds]) => {
          const own = kinds.flatMap(({ points }) => points.filter(({ worker }) => worker === node))
          const parked = kinds
            .flatMap(({ points, aside }) =>
              [...aside.values()].flatMap((it) => (it.parked ? points[it.partition]! : [])),
            )
            .filter((point) => own.includes(point) || has('counts the parked aggregates of other nodes'))
          const stampSum = own.reduce((sum, { stamp }) => sum + stamp, 0)
          return { name, checkpoints: own.length, stampSum, parked: parked.length }
        },
      ).filter(({ checkpoints }) => checkpoints > 0)
    },
    commit: (key, change, writes) =>
      writes
        ? runner.inTurn((attempt) => commit(statesOf(key), change, () => attempt(writes)))
        : commit(statesOf(key), change),
    async resume(key, id) {
      let count = 0
      for (const { points, aside } of statesOf(key).slice(0, has('resumes only the first kind') ? 1 : undefined)) {
        for (const entry of aside.values()) {
          if (!entry.parked || entry.id !== (id ?? entry.id)) continue
          aside.set(entry.id, { ...entry, parked: false, attempts: 0 })
          if (has('changes stamps at a resume')) points[entry.partition]!.stamp++
          count++
        }
      }
      return count
    },
    async skip(key, { kind, id, position, index }, next) {
      const { aside } = statesOf(key)[kind]!
      const entry = aside.get(id)
      if (entry?.position !== position || (entry.index !== index && !has('skips at any index'))) return false
      if (!entry.parked && !has('skips what is not parked')) return false
      const error = has('keeps the error at a skip') ? entry.error : null
      aside.set(id, { ...entry, ...next, parked: false, attempts: 0, error })
      return true
    },
    rewind: (key, { partitions, stamp }, writes) =>
      runner.inTurn(async (attempt) => {
        const failure = await attempt(writes)
        if (failure) return failure
        for (const state of statesOf(key)) {
          if (!has('adds no kind at a rewind')) create(state, partitions, 'start')
          for (const point of state.points) {
            point.offset = 0
            if (!has('keeps the stamps at a rewind')) point.stamp = stamp
            if (has('frees claims at a rewind')) point.worker = null
          }
          state.aside.clear()
        }
        return 'committed'
      }),
    async drop(service, name) {
      const dropped = [...all]
        .filter(([, state]) => state.name === name && state.points.length > 0)
        .filter(([, state]) => state.service === service || has('drops in every service'))
        .slice(0, has('drops one kind') ? 1 : undefined)
      for (const [key] of dropped) all.delete(key)
      return dropped.length > 0
    },
  }
}
