import { ResultCodes, type AggregateKey, type ExecuteContext, type Lease } from '@wow/cluster-core'
import { bodyLimitsOf, ChurnMap, detached, errorText, nameOf, quote, TIMED_OUT } from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import { fieldNamesOf } from '../aggregates/field-names.ts'
import { parseBody, parseNewerBody } from '../aggregates/parse-body.ts'
import { copyData, decode } from '../data/codec.ts'
import { commandProblem, type KernelCommand } from '../data/command.ts'
import { copyBody } from '../data/copy-data.ts'
import { fingerprintOf } from '../data/fingerprint.ts'
import { invalid, LoadError, notExecuted, outdated, type KernelOutcome } from '../data/outcomes.ts'
import type { StoreClock } from '../log/store-clock.ts'
import type { Stream } from '../ports/rows.ts'
import type { Head } from '../state/head.ts'
import { History } from '../state/history.ts'
import { Snapshots } from '../state/snapshots.ts'
import { StateCache } from '../state/state-cache.ts'
import { StateLoader } from '../state/state-loader.ts'
import { TimeSlice } from '../state/time-slice.ts'
import { Decider } from './decider.ts'
import { Eraser } from './erase.ts'
import { Lane, type LaneDependencies } from './lane.ts'
import { MIN_LOAD_MS, type Submission } from './pending-command.ts'
import { headToRead, readOutcome } from './read.ts'
import { RepeatRate } from './repeat-rate.ts'
import { MAX_TIMER_BODY_BYTES } from './timer-draft.ts'

export interface ExecutorSettings {
  readonly service: string
  readonly partitions: number
  readonly laneCapacity: number
  readonly maxBodyBytes: number
  readonly maxCachedAggregates: number
  readonly maxCacheBytes: number
}

type PartitionPlace = Pick<ExecuteContext, 'partition' | 'lease'>

/** What runs one kind of aggregate. */
interface Runner {
  readonly lanes: LaneDependencies
  readonly loader: StateLoader
  readonly eraser: Eraser
  /** The index of partition 0 of its context. */
  readonly firstPartitionIndex: number
  readonly cacheKeyPrefix: string
  /** By id. */
  readonly active: ChurnMap<string, ActiveAggregate>
}

/** An aggregate with open commands, reads or erasures. */
interface ActiveAggregate {
  readonly history: History
  readonly lane: Lane
  /** Reads and erasures do not wait in the lane. */
  tasksBesideLane: number
}

/** Runs the commands, reads and erasures that the cluster has routed to this node. */
export class Executor {
  /** By context, and then by the aggregate's name. */
  readonly #runners = new Map<string, Map<string, Runner>>()
  readonly #cache: StateCache
  readonly #snapshots: Snapshots
  #activeCount = 0
  #onIdle: (() => void) | undefined

  constructor(
    types: readonly AggregateType[],
    shared: Pick<LaneDependencies, 'log' | 'groupCommit' | 'listener' | 'runtime'>,
    storeClock: StoreClock | undefined,
    private readonly settings: ExecutorSettings,
  ) {
    const { log, listener, runtime } = shared
    const { laneCapacity } = settings
    const timeSlice = new TimeSlice(runtime.clock)
    const bodyLimits = bodyLimitsOf({ maxBodyBytes: Math.min(settings.maxBodyBytes, MAX_TIMER_BODY_BYTES) })
    const timerRules = { clock: runtime.clock, storeClock, bodyLimits }
    this.#cache = new StateCache(settings)
    this.#snapshots = new Snapshots(log, runtime)
    for (const [index, type] of types.entries()) {
      const { context, name } = type.aggregate
      const decider = new Decider({ ...timerRules, type })
      if (!this.#runners.has(context)) this.#runners.set(context, new Map())
      this.#runners.get(context)!.set(name, {
        lanes: { ...shared, type, timeSlice, laneCapacity, storeClock, decider, repeats: new RepeatRate() },
        loader: new StateLoader(type, log, this.#snapshots, timeSlice, runtime),
        eraser: new Eraser(type.evolver, log, listener, runtime.clock),
        firstPartitionIndex: this.#partitionIndexOf({ context, partition: 0 }),
        cacheKeyPrefix: `${index} `,
        active: new ChurnMap(),
      })
    }
  }

  get usage(): { activeAggregates: number; cache: StateCache['usage'] } {
    return { activeAggregates: this.#activeCount, cache: this.#cache.usage }
  }

  execute(command: KernelCommand, context: ExecuteContext): KernelOutcome | Promise<KernelOutcome> {
    const runner = this.#runners.get(command.context)?.get(command.aggregate)
    if (runner === undefined) return outdated(`This node has no code for ${nameOf(command)}`)
    const problem = commandProblem(command)
    if (problem !== undefined) return invalid(problem)
    const [sent, own] = [command.revision ?? 1, runner.lanes.type.aggregate.revision]
    if (sent > own)
      return outdated(`The command for ${nameOf(command)} has revision ${sent}, and this node has revision ${own}`)
    // A lane serves many callers, so it must not run in the async context of the first.
    return detached(() => this.#run(runner, command, context))
  }

  /** The aggregate's head as the log has it now. This node must have its code. Rejects with a `LoadError`. */
  latestHead(stream: Stream): Promise<Head> {
    const runner = this.#runnerOf(stream)
    // The cache has a generation only for a partition that this node holds.
    const place = { partition: stream.partition, lease: 'held' } as const
    return this.#besideLane(runner, stream, place, (history) => history.refresh())
  }

  /** It may be stale. This node must have the aggregate's code. */
  cachedHead(stream: Stream): Head | undefined {
    const { firstPartitionIndex, cacheKeyPrefix } = this.#runnerOf(stream)
    return this.#cache.generationOf(firstPartitionIndex + stream.partition)?.peek(cacheKeyPrefix + stream.id)
  }

  /** The aggregate has been deleted. */
  evict(stream: Stream): void {
    const { firstPartitionIndex, cacheKeyPrefix } = this.#runnerOf(stream)
    this.#cache.generationOf(firstPartitionIndex + stream.partition)?.delete(cacheKeyPrefix + stream.id)
  }

  gain(lease: Lease): void {
    this.#cache.open(this.#partitionIndexOf(lease))
  }

  lose(lease: Lease): void {
    this.#cache.drop(this.#partitionIndexOf(lease))
  }

  /** Withdraws what can be withdrawn, and waits for the appends that are under way. */
  async stop(): Promise<void> {
    for (const byName of this.#runners.values())
      for (const { active } of byName.values()) for (const { lane } of active.values()) lane.stop()
    if (this.#activeCount > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve))
    await this.#snapshots.flush()
  }

  #runnerOf({ context, aggregate }: Stream): Runner {
    return this.#runners.get(context)!.get(aggregate)!
  }

  #run(runner: Runner, command: KernelCommand, context: ExecuteContext): KernelOutcome | Promise<KernelOutcome> {
    if (command.kind === 'read') return this.#read(runner, command, context)
    if (command.kind === 'erase')
      return this.#besideLane(runner, command, context, (history) => runner.eraser.erase(history, command, context))
    if (command.encoded !== undefined) {
      try {
        const body = copyData(decode(command.encoded), 'body', bodyLimitsOf(this.settings)).value
        command = { ...command, body, encoded: undefined }
      } catch (error) {
        return invalid(`The body for ${nameOf(command)} cannot be decoded: ${errorText(error)}`)
      }
    }
    const submission = prepare(runner.lanes.type, command, context)
    if (submission === undefined)
      return outdated(`${nameOf(command)} has no command ${quote(command.type)} on this node`)
    return this.#activate(runner, command, context).lane.submit(submission)
  }

  async #read(runner: Runner, command: KernelCommand, context: ExecuteContext): Promise<KernelOutcome> {
    const { clock, deadlines } = runner.lanes.runtime
    try {
      // A long load goes on after its caller has given up, so that the next caller finds it done.
      const loading = this.#besideLane(runner, command, context, (history) => headToRead(history, command))
      const head = await deadlines.within(Math.max(context.deadline, clock.now() + MIN_LOAD_MS), loading)
      if (head !== TIMED_OUT) return readOutcome(head, runner.lanes.type, command)
      return notExecuted(ResultCodes.WAIT_TIMEOUT, `The wait ended before ${nameOf(command)} was loaded`)
    } catch (error) {
      return LoadError.from(error, command).outcome
    }
  }

  #besideLane<T>(
    runner: Runner,
    key: AggregateKey,
    place: PartitionPlace,
    task: (history: History) => Promise<T>,
  ): Promise<T> {
    const active = this.#activate(runner, key, place)
    active.tasksBesideLane++
    const done = (): void => {
      active.tasksBesideLane--
      this.#retireIfIdle(runner, active)
    }
    const running = task(active.history)
    running.then(done, done)
    return running
  }

  #activate(runner: Runner, key: AggregateKey, { partition, lease }: PartitionPlace): ActiveAggregate {
    const active = runner.active.get(key.id) ?? this.#newActive(runner, key, partition)
    active.history.useCache(
      lease === 'held' ? this.#cache.generationOf(runner.firstPartitionIndex + partition) : undefined,
    )
    return active
  }

  #newActive(runner: Runner, { context, aggregate, id }: AggregateKey, partition: number): ActiveAggregate {
    const stream = { service: this.settings.service, context, aggregate, id, partition }
    const history = new History(stream, runner.loader, runner.cacheKeyPrefix + id)
    const lane = new Lane(runner.lanes, history, runner.firstPartitionIndex + partition, () =>
      this.#retireIfIdle(runner, active),
    )
    const active = { history, lane, tasksBesideLane: 0 }
    runner.active.set(id, active)
    this.#activeCount++
    return active
  }

  #retireIfIdle(runner: Runner, { history, lane, tasksBesideLane }: ActiveAggregate): void {
    if (tasksBesideLane > 0 || lane.isWorking) return
    runner.active.delete(history.stream.id)
    if (--this.#activeCount === 0) this.#onIdle?.()
  }

  /** A partition index is a number for one partition of one context. */
  #partitionIndexOf({ context, partition }: Omit<Lease, 'epoch'>): number {
    return [...this.#runners.keys()].indexOf(context) * this.settings.partitions + partition
  }
}

/** Upcasts and parses the command. Gives nothing if this code does not know its type. */
function prepare(
  { aggregate, upcasters }: AggregateType,
  command: KernelCommand,
  context: ExecuteContext,
): Submission | undefined {
  const { revision = 1, fieldCount = 0 } = command
  // First, in case a schema changes the body. A timer's request id never comes with another body, so it needs none.
  const fingerprint = command.timer ? '' : fingerprintOf(command.body, revision)
  const current = revision < aggregate.revision ? upcasters.command(command, revision) : command
  if (!('type' in current)) return { command, context, fingerprint, currentType: command.type, parsed: current }
  if (!Object.hasOwn(aggregate.commands, current.type)) return undefined
  // A recurring timer's next tick needs the body as it was sent.
  const body = command.timer ? copyBody(current.body) : current.body
  const schema = aggregate.commands[current.type]!
  const hasNewerCaller = revision === aggregate.revision && fieldCount > (fieldNamesOf(schema)?.size ?? Infinity)
  const parsed = hasNewerCaller ? parseNewerBody(schema, body, command) : parseBody(schema, body, command)
  return { command, context, fingerprint, currentType: current.type, parsed }
}
