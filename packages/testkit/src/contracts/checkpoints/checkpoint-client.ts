import type { CheckpointChange, CheckpointStore, JoinedWrites, Progress, SetAside, SubscriptionKey } from '@wow/kernel'
import { expect } from 'vitest'
import type { LogWith } from '../log/log-client.ts'
import { range } from '../samples.ts'

type Extras = Partial<Omit<CheckpointChange, 'checkpoints'>>

/** The new offset of each partition that a change names. */
type Offsets = Readonly<Record<number, number>>

export function parked(id: string, changes: Partial<SetAside> = {}): SetAside {
  return { partition: 0, id, position: 2, attempts: 5, parked: true, error: 'It broke', ...changes }
}

export function byId(entries: readonly SetAside[]): SetAside[] {
  return entries.toSorted((a, b) => (a.id < b.id ? -1 : 1))
}

function expectCommitted(outcome: unknown): void {
  expect(outcome).toBe('committed')
}

/** Writes that suit every store: they are synchronous and do not use the connection. */
export class CountedWrites implements JoinedWrites {
  readonly timeoutMs = 20_000
  calls = 0
  readonly run = (): void => void this.calls++
}

/** One subscription's calls. Stores may start their stamps anywhere, so the client reads them before each change. */
export class CheckpointClient {
  readonly key: SubscriptionKey
  readonly #store: CheckpointStore

  constructor(log: LogWith<'checkpoints'>, service: string, changes: Partial<SubscriptionKey> = {}) {
    this.key = { service, context: 'bank', aggregate: 'account', name: 'balances', ...changes }
    this.#store = log.checkpoints
  }

  async register(from: 'start' | 'now' = 'start', partitions = 3): Promise<this> {
    await this.#store.register(this.key, { partitions, from })
    return this
  }

  /** Sorted by partition and by id. */
  async read(partitions = range(256), ids?: readonly string[]): Promise<Progress> {
    const { checkpoints, setAside } = await this.#store.read(this.key, { partitions, ids })
    return { checkpoints: checkpoints.toSorted((a, b) => a.partition - b.partition), setAside: byId(setAside) }
  }

  async offsets(): Promise<number[]> {
    return (await this.read()).checkpoints.map(({ offset }) => offset)
  }

  async change(offsets: Offsets, extras: Extras = {}): Promise<CheckpointChange> {
    const stored = await this.read(Object.keys(offsets).map(Number))
    const checkpoints = stored.checkpoints.map(({ partition, stamp }) => ({
      partition,
      stamp,
      offset: offsets[partition]!,
    }))
    return { checkpoints, setAside: [], caughtUp: [], ...extras }
  }

  commit(change: CheckpointChange, writes?: JoinedWrites): ReturnType<CheckpointStore['commit']> {
    return this.#store.commit(this.key, change, writes)
  }

  async move(offsets: Offsets, extras?: Extras): Promise<void> {
    expectCommitted(await this.commit(await this.change(offsets, extras)))
  }

  /** By how much each partition's stamp has risen. */
  async risesSince(before: Progress): Promise<number[]> {
    return (await this.read()).checkpoints.map(({ stamp }, index) => stamp - before.checkpoints[index]!.stamp)
  }
}
