import type { Checkpoint, CheckpointStore, JoinedWrites, SetAside, StreamName, SubscriptionKey } from '@wow/kernel'

export type CheckpointFlaw =
  | 'always starts at 0'
  | 'registers over a checkpoint'
  | 'mixes up aggregates'
  | 'checks only the first stamp'
  | 'runs stale writes'
  | 'yields between its stamps and its change'
  | 'saves before the writes'
  | 'wraps the error of the writes'
  | 'never replaces what is set aside'
  | 'ignores the ids of a read'
  | 'raises every stamp at a resume'
  | 'keeps the stamps at a rewind'
  | 'reads no partition unless it is named'
  | 'clears the errors of one subscription'
  | 'clears the errors of every aggregate type'
  | 'raises stamps at an erasure'
  | 'stores errors after an erasure'
  | 'yields between its look for a tombstone and an error'

interface LogView {
  lastOffset(key: SubscriptionKey, partition: number): number
  isErased(stream: StreamName): boolean
}

/** The plainest checkpoints that pass the contract, unless they are given a flaw. */
export function flawedCheckpointStore(
  { lastOffset, isErased }: LogView,
  flaw?: string,
): CheckpointStore & { forgetErrors(stream: StreamName): void } {
  const has = (wanted: CheckpointFlaw) => flaw === wanted
  const states = new Map<string, { points: Checkpoint[]; aside: Map<string, SetAside> }>()
  const state = ({ service, context, aggregate, name }: SubscriptionKey) => {
    const key = JSON.stringify([service, context, has('mixes up aggregates') || aggregate, name])
    return states.set(key, states.get(key) ?? { points: [], aside: new Map() }).get(key)!
  }
  const attempt = (writes?: JoinedWrites) => {
    try {
      return void writes?.run(undefined)
    } catch (error) {
      return { error: has('wraps the error of the writes') ? new Error(String(error)) : error }
    }
  }

  return {
    forgetErrors({ service, context, aggregate, id }) {
      const type = has('clears the errors of every aggregate type') ? [service, context] : [service, context, aggregate]
      for (const [key, { points, aside }] of states) {
        const entry = aside.get(id)
        if (!entry || !key.startsWith(JSON.stringify(type).slice(0, -1))) continue
        aside.set(id, { ...entry, error: null })
        const point = points[entry.partition]!
        if (has('raises stamps at an erasure')) points[entry.partition] = { ...point, stamp: point.stamp + 1 }
        if (has('clears the errors of one subscription')) return
      }
    },
    async register(key, { partitions, from }) {
      const { points } = state(key)
      for (
        let partition = has('registers over a checkpoint') ? 0 : points.length;
        partition < partitions;
        partition++
      ) {
        const offset = from === 'start' || has('always starts at 0') ? 0 : lastOffset(key, partition)
        points[partition] = { partition, offset, stamp: 100 }
      }
    },
    async read(key, { partitions, ids }) {
      const { points, aside } = state(key)
      const isAsked = ({ partition }: { partition: number }) =>
        partitions?.includes(partition) ?? !has('reads no partition unless it is named')
      const isNamed = ({ id }: SetAside) => has('ignores the ids of a read') || (ids?.includes(id) ?? true)
      return {
        checkpoints: points
          .filter(isAsked)
          .map((point) => ({ ...point, lastOffset: lastOffset(key, point.partition) })),
        setAside: [...aside.values()].filter(isAsked).filter(isNamed),
      }
    },
    async commit(key, { checkpoints, setAside, caughtUp }, writes) {
      const { points, aside } = state(key)
      const checked = checkpoints.slice(0, has('checks only the first stamp') ? 1 : undefined)
      if (checked.some(({ partition, stamp }) => points[partition]?.stamp !== stamp)) {
        if (has('runs stale writes')) attempt(writes)
        return 'stale'
      }
      const entries = setAside.map((entry) =>
        isErased({ ...key, id: entry.id }) && !has('stores errors after an erasure')
          ? { ...entry, error: null }
          : entry,
      )
      if (has('yields between its look for a tombstone and an error')) await Promise.resolve()
      if (has('yields between its stamps and its change')) await Promise.resolve()
      const failure = attempt(writes)
      if (failure && !has('saves before the writes')) return failure
      for (const point of checkpoints) points[point.partition] = { ...point, stamp: point.stamp + 1 }
      for (const entry of entries) {
        if (!(has('never replaces what is set aside') && aside.has(entry.id))) aside.set(entry.id, entry)
      }
      for (const id of caughtUp) aside.delete(id)
      return failure ?? 'committed'
    },
    async resume(key, id) {
      const { points, aside } = state(key)
      const freed = [...aside.values()].filter((entry) => entry.parked && entry.id === (id ?? entry.id))
      for (const entry of freed) aside.set(entry.id, { ...entry, parked: false, attempts: 0 })
      for (const [partition, point] of points.entries()) {
        const rises = has('raises every stamp at a resume') || freed.some((entry) => entry.partition === partition)
        if (rises) points[partition] = { ...point, stamp: point.stamp + 1 }
      }
      return freed.length
    },
    async rewind(key, writes) {
      const failure = attempt(writes)
      if (failure) return failure
      const stored = state(key)
      const rise = has('keeps the stamps at a rewind') ? 0 : 1
      stored.points = stored.points.map((point) => ({ ...point, offset: 0, stamp: point.stamp + rise }))
      stored.aside.clear()
      return 'committed'
    },
  }
}
