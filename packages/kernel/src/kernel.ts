import type { Command, ExecuteContext, Lease } from '@wow/cluster-core'
import { detached, MAX_RESULT_DEPTH, quote } from '@wow/cluster-core/toolkit'
import { AggregateExecutor } from './aggregate-executor.ts'
import { outdated, type Answer } from './answers.ts'
import type { AggregateType, KernelParts } from './kernel-parts.ts'
import { GroupCommit } from './log/group-commit.ts'
import { closeLog, logAccess } from './log/log-access.ts'
import { LogHealth } from './log/log-health.ts'
import { contextsOf, type KernelSettings } from './options.ts'
import { Peers } from './peers.ts'
import { SnapshotWriter } from './snapshots/snapshot-writer.ts'
import { StateCache } from './state/state-cache.ts'
import { problemsOf, type SubscriptionStatus } from './subscriptions/status.ts'
import type { Subscription } from './subscriptions/subscription.ts'
import { Subscriptions, type SubscriptionsHome } from './subscriptions/subscriptions.ts'
import { TimeSlice } from './time-slice.ts'
import { signalSchema } from './waits/signals.ts'
import { Waits } from './waits/waits.ts'

export interface KernelStatus {
  readonly problems: string[]
  /** Aggregates that have commands or reads under way. */
  readonly activeAggregates: number
  readonly cache: { readonly aggregates: number; readonly bytes: number }
  /** For the partitions that this node holds. */
  readonly subscriptions: SubscriptionStatus[]
  /** This node's callers that wait for subscriptions. */
  readonly waits: number
}

/** The executor that `createNode` gives the cluster. */
export class Kernel {
  readonly parts: KernelParts
  readonly subscriptions: Subscriptions
  readonly waits: Waits
  readonly health: LogHealth
  readonly #contexts: readonly string[]
  readonly #executors = new Map<string, Map<string, AggregateExecutor>>()
  #stopped: Promise<void> | undefined

  constructor(settings: KernelSettings, ref: SubscriptionsHome['ref']) {
    const { store, aggregates, maxBatchBytes } = settings
    const access = logAccess(settings)
    const resultLimits = { maxBytes: settings.maxResultBytes, maxDepth: MAX_RESULT_DEPTH }
    this.health = new LogHealth(access)
    this.parts = {
      ...access,
      settings,
      peers: new Peers(),
      groupCommit: new GroupCommit(store.log, access.calls, this.health, maxBatchBytes),
      timeSlice: new TimeSlice(access.clock),
      cache: new StateCache(settings),
      snapshots: new SnapshotWriter(store.log, { ...access, limits: resultLimits }),
      resultLimits,
      onCommit: (append, offset) => this.subscriptions.committed(append, offset),
      onErasure: (stream, offset) => this.subscriptions.erased(stream, offset),
      stopping: false,
    }
    this.#contexts = contextsOf(settings)
    for (const context of this.#contexts) this.#executors.set(context, new Map())
    aggregates.forEach((aggregate, index) => {
      const firstSlot = this.#slotOf({ context: aggregate.context, partition: 0 })
      const executor = new AggregateExecutor(this.parts, aggregate, { index, firstSlot })
      this.#executors.get(aggregate.context)!.set(aggregate.name, executor)
    })
    const typeOf = ({ aggregate }: Subscription): AggregateType =>
      this.#executors.get(aggregate.context)!.get(aggregate.name)!.type
    this.subscriptions = new Subscriptions({ parts: this.parts, ref, typeOf })
    this.waits = new Waits(this.parts)
  }

  execute(command: Command, context: ExecuteContext): Answer | Promise<Answer> {
    const executor = this.#executors.get(command.context)?.get(command.aggregate)
    if (executor === undefined) return outdated(`This node has no aggregate ${quote(command.aggregate)}`)
    const answer = detached(() => executor.execute(command, context))
    const wait = context.riders?.wait
    return wait === undefined ? answer : this.subscriptions.watch(wait, command, answer)
  }

  /** What is no signal of this version is ignored. */
  onSignal(given: unknown): void {
    const signal = signalSchema.safeParse(given).data
    if (signal?.kind === 'appended') this.subscriptions.onAppended(signal)
    // A node that had this address before may have left waits with the same numbers.
    else if (signal && signal.node === this.parts.peers.self) this.waits.onHandled(signal)
  }

  gainPartition(lease: Lease): void {
    this.parts.cache.openShelf(this.#slotOf(lease))
    this.subscriptions.gain(lease)
  }

  losePartition(lease: Lease & { readonly lost: boolean }): Promise<void> {
    this.parts.cache.dropShelf(this.#slotOf(lease))
    return this.subscriptions.lose(lease)
  }

  status(): KernelStatus {
    const activeAggregates = this.#allExecutors().reduce((sum, executor) => sum + executor.active, 0)
    const subscriptions = Array.from(this.subscriptions.byName.values(), (subscriber) => subscriber.status())
    const problems = subscriptions.flatMap(problemsOf).concat(this.parts.calls.problem ?? [])
    return { problems, activeAggregates, cache: this.parts.cache.usage, subscriptions, waits: this.waits.size }
  }

  /** Ends the work under way and closes the log. It never rejects, and may be called twice. */
  stop(): Promise<void> {
    return (this.#stopped ??= this.#stop())
  }

  async #stop(): Promise<void> {
    const { parts } = this
    parts.stopping = parts.reader.stopped = true
    this.waits.stop()
    await Promise.all([this.subscriptions.stop(), ...this.#allExecutors().map((executor) => executor.stop())])
    await parts.snapshots.flush(parts.clock.now() + parts.settings.storeTimeoutMs)
    await closeLog(parts)
  }

  #allExecutors(): AggregateExecutor[] {
    return [...this.#executors.values()].flatMap((byName) => [...byName.values()])
  }

  /** A number for each partition of each context. */
  #slotOf({ context, partition }: Omit<Lease, 'epoch'>): number {
    return this.#contexts.indexOf(context) * this.parts.settings.partitions + partition
  }
}
