import type { Command, ExecuteContext, Lease } from '@wow/cluster-core'
import { bodyLimitsOf, detached, nameOf } from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import { outdated, type KernelOutcome } from '../data/outcomes.ts'
import type { GroupCommit } from '../log/group-commit.ts'
import type { LogClient, Runtime } from '../log/log-client.ts'
import { Snapshots } from '../state/snapshots.ts'
import { StateCache } from '../state/state-cache.ts'
import { StateLoader } from '../state/state-loader.ts'
import { TimeSlice } from '../state/time-slice.ts'
import { Decider } from './decider.ts'
import { Eraser } from './erase.ts'
import { Executor } from './executor.ts'
import type { CommitListener } from './pending-append.ts'

export interface ExecutorSettings {
  readonly service: string
  readonly partitions: number
  readonly laneCapacity: number
  readonly maxBodyBytes: number
  readonly maxCachedAggregates: number
  readonly maxCacheBytes: number
}

/** One executor for each kind of aggregate, and the cache and snapshots that they share. */
export class Executors {
  readonly #byContext = new Map<string, Map<string, Executor>>()
  readonly #all: Executor[] = []
  readonly #contexts: string[]
  readonly #cache: StateCache
  readonly #snapshots: Snapshots

  constructor(
    types: readonly AggregateType[],
    uses: { log: LogClient; groupCommit: GroupCommit; listener: CommitListener; runtime: Runtime },
    private readonly settings: ExecutorSettings,
  ) {
    const { log, listener, runtime } = uses
    const { service, laneCapacity } = settings
    const timeSlice = new TimeSlice(runtime.clock)
    this.#contexts = [...new Set(types.map(({ aggregate }) => aggregate.context))]
    this.#cache = new StateCache(settings)
    this.#snapshots = new Snapshots(log, runtime)
    for (const [index, type] of types.entries()) {
      const { context, name } = type.aggregate
      const executor = new Executor({
        lanes: { ...uses, type, decider: new Decider(type, runtime.clock), timeSlice, laneCapacity },
        loader: new StateLoader(type, log, this.#snapshots, timeSlice, runtime),
        eraser: new Eraser(type.evolver, log, listener, runtime.clock),
        cache: this.#cache,
        service,
        bodyLimits: bodyLimitsOf(settings),
        firstSlot: this.#slotOf({ context, partition: 0 }),
        cacheKeyPrefix: `${index} `,
      })
      this.#all.push(executor)
      this.#byContext.set(context, (this.#byContext.get(context) ?? new Map()).set(name, executor))
    }
  }

  get usage(): { activeAggregates: number; cache: StateCache['usage'] } {
    return {
      activeAggregates: this.#all.reduce((sum, each) => sum + each.activeAggregates, 0),
      cache: this.#cache.usage,
    }
  }

  execute(command: Command, context: ExecuteContext): KernelOutcome | Promise<KernelOutcome> {
    const executor = this.#byContext.get(command.context)?.get(command.aggregate)
    if (executor === undefined) return outdated(`This node has no aggregate of the kind of ${nameOf(command)}`)
    // A lane serves many callers, so it must not run in the async context of the first.
    return detached(() => executor.execute(command, context))
  }

  gain(lease: Lease): void {
    this.#cache.open(this.#slotOf(lease))
  }

  lose(lease: Lease): void {
    this.#cache.drop(this.#slotOf(lease))
  }

  async stop(): Promise<void> {
    await Promise.all(this.#all.map((executor) => executor.stop()))
    await this.#snapshots.flush()
  }

  /** A number for each partition of each context. */
  #slotOf({ context, partition }: Omit<Lease, 'epoch'>): number {
    return this.#contexts.indexOf(context) * this.settings.partitions + partition
  }
}
