import { ResultCodes, type ExecuteContext } from '@wow/cluster-core'
import { ChurnMap, errorText, nameOf, quote, TIMED_OUT, type JsonLimits } from '@wow/cluster-core/internal'
import { parseBody } from '../aggregates/parse-body.ts'
import { copyData, decode } from '../data/codec.ts'
import { commandProblem, type KernelCommand } from '../data/command.ts'
import { fingerprintOf } from '../data/fingerprint.ts'
import { invalid, LoadError, notExecuted, outdated, type KernelOutcome } from '../data/outcomes.ts'
import { History } from '../state/history.ts'
import type { StateCache } from '../state/state-cache.ts'
import type { StateLoader } from '../state/state-loader.ts'
import type { Eraser } from './erase.ts'
import { Lane, type LaneDependencies } from './lane.ts'
import { MIN_LOAD_MS, type Submission } from './pending-command.ts'
import { headToRead, readOutcome } from './read.ts'

export interface ExecutorDependencies {
  readonly lanes: LaneDependencies
  readonly loader: StateLoader
  readonly eraser: Eraser
  readonly cache: StateCache
  readonly service: string
  readonly bodyLimits: JsonLimits
  /** The slot of partition 0 of this context. A slot is a number for one partition of one context. */
  readonly firstSlot: number
  /** Sets this kind of aggregate apart in the cache. */
  readonly cacheKeyPrefix: string
}

/** An aggregate with open commands, reads or erasures. */
interface ActiveAggregate {
  readonly history: History
  readonly lane: Lane
  /** Reads and erasures do not wait in the lane. */
  tasksBesideLane: number
}

/** Runs the commands, reads and erasures of one kind of aggregate that the cluster has routed to this node. */
export class Executor {
  readonly #active = new ChurnMap<string, ActiveAggregate>()
  #onIdle: (() => void) | undefined

  constructor(private readonly uses: ExecutorDependencies) {}

  get activeAggregates(): number {
    return this.#active.size
  }

  execute(command: KernelCommand, context: ExecuteContext): KernelOutcome | Promise<KernelOutcome> {
    const { aggregate } = this.uses.lanes.type
    const { revision = 1, kind } = command
    const problem = commandProblem(command)
    if (problem !== undefined) return invalid(problem)
    if (revision > aggregate.revision)
      return outdated(
        `The command for ${nameOf(command)} has revision ${revision}, and this node has revision ${aggregate.revision}`,
      )
    if (kind === 'read') return this.#read(command, context)
    if (kind === 'erase')
      return this.#besideLane(command, context, (history) => this.uses.eraser.erase(history, command, context))
    if (command.encoded !== undefined) return this.#executeEncoded(command, context)
    const submission = this.#prepare(command, context, revision)
    if (submission === undefined)
      return outdated(`${nameOf(command)} has no command ${quote(command.type)} on this node`)
    return this.#activate(command, context).lane.submit(submission)
  }

  /** Withdraws what can be withdrawn, and waits for the appends that are under way. */
  async stop(): Promise<void> {
    for (const { lane } of this.#active.values()) lane.stop()
    if (this.#active.size > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve))
  }

  #executeEncoded(
    { encoded, ...command }: KernelCommand,
    context: ExecuteContext,
  ): KernelOutcome | Promise<KernelOutcome> {
    let body: unknown
    try {
      body = copyData(decode(encoded), 'body', this.uses.bodyLimits).value
    } catch (error) {
      return invalid(`The body cannot be decoded: ${errorText(error)}`)
    }
    return this.execute({ ...command, body }, context)
  }

  /** Upcasts and parses the command. Gives nothing if this code does not know its type. */
  #prepare(command: KernelCommand, context: ExecuteContext, revision: number): Submission | undefined {
    const { aggregate, upcasters } = this.uses.lanes.type
    // First, in case a schema changes the body.
    const fingerprint = fingerprintOf(command.body, revision)
    const current = revision < aggregate.revision ? upcasters.command(command, revision) : command
    if (!('type' in current)) return { command, context, fingerprint, currentType: command.type, parsed: current }
    if (!Object.hasOwn(aggregate.commands, current.type)) return undefined
    const parsed = parseBody(aggregate.commands[current.type]!, current.body, command)
    return { command, context, fingerprint, currentType: current.type, parsed }
  }

  async #read(command: KernelCommand, context: ExecuteContext): Promise<KernelOutcome> {
    const { type, runtime } = this.uses.lanes
    try {
      // A long load goes on after its caller has given up, so that the next caller finds it done.
      const loading = this.#besideLane(command, context, (history) => headToRead(history, command))
      const head = await runtime.deadlines.within(
        Math.max(context.deadline, runtime.clock.now() + MIN_LOAD_MS),
        loading,
      )
      if (head !== TIMED_OUT) return readOutcome(head, type, command)
      return notExecuted(ResultCodes.WAIT_TIMEOUT, `The wait ended before ${nameOf(command)} was loaded`)
    } catch (error) {
      return LoadError.from(error, command).outcome
    }
  }

  #besideLane<T>(command: KernelCommand, context: ExecuteContext, task: (history: History) => Promise<T>): Promise<T> {
    const active = this.#activate(command, context)
    active.tasksBesideLane++
    const done = (): void => {
      active.tasksBesideLane--
      this.#retireIfIdle(active)
    }
    const running = task(active.history)
    running.then(done, done)
    return running
  }

  #activate(command: KernelCommand, { partition, lease }: ExecuteContext): ActiveAggregate {
    const slot = this.uses.firstSlot + partition
    const active = this.#active.get(command.id) ?? this.#newActive(command, partition, slot)
    active.history.useCache(lease === 'held' ? this.uses.cache.generationOf(slot) : undefined)
    return active
  }

  #newActive({ context, aggregate, id }: KernelCommand, partition: number, slot: number): ActiveAggregate {
    const { lanes, loader, service, cacheKeyPrefix } = this.uses
    const history = new History({ service, context, aggregate, id, partition }, loader, cacheKeyPrefix + id)
    const lane = new Lane(lanes, history, slot, () => this.#retireIfIdle(active))
    const active = { history, lane, tasksBesideLane: 0 }
    this.#active.set(id, active)
    return active
  }

  #retireIfIdle({ history, lane, tasksBesideLane }: ActiveAggregate): void {
    if (tasksBesideLane > 0 || lane.isWorking) return
    this.#active.delete(history.stream.id)
    if (this.#active.size === 0) this.#onIdle?.()
  }
}
