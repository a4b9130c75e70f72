// Puts a node together. The cluster brings each command to its owner, and there calls `execute`.
import type {
  Cluster,
  ClusterNode,
  ClusterStatus,
  ClusterView,
  Command,
  ExecuteContext,
  NodeOptions,
} from '@wow/cluster-core'
import { MAX_RESULT_DEPTH, nodeOptionsShape, parseOptions, prepareCluster } from '@wow/cluster-core/internal'
import { AggregateType } from '../aggregates/aggregate-type.ts'
import { publish } from '../aggregates/published-code.ts'
import { Executor } from '../commands/executor.ts'
import type { CommitListener } from '../commands/pending-append.ts'
import type { KernelOutcome } from '../data/outcomes.ts'
import { GroupCommit } from '../log/group-commit.ts'
import { LogClient, type Runtime } from '../log/log-client.ts'
import { LogHealth } from '../log/log-health.ts'
import { readStoreClock, StoreClock } from '../log/store-clock.ts'
import { refuseUnfinishedCopy } from '../moving/unfinished-copy.ts'
import { RetentionService } from '../retention/retention-service.ts'
import type { RetentionStatus } from '../retention/sweep-report.ts'
import { publishSchedules, ScheduleKeeper } from '../schedules/schedule-keeper.ts'
import { reactionFor, scheduler, SCHEDULER_ID } from '../schedules/scheduler.ts'
import { publishSubscriptions } from '../subscriptions/placement.ts'
import { signalSchema } from '../subscriptions/signals.ts'
import type { SubscriptionStatus } from '../subscriptions/status.ts'
import { Subscriptions, type SubscriptionsDependencies } from '../subscriptions/subscriptions.ts'
import { NO_TIMER_STATUS, timerProblems, type TimerStatus } from '../timers/timer-report.ts'
import { TimerService } from '../timers/timer-service.ts'
import { Waits } from '../waits/waits.ts'
import { WatchServer } from '../watching/serving/watch-server.ts'
import { Watching } from '../watching/watching.ts'
import { callerOf, routingOptions, runtimeOf, type Caller } from './caller.ts'
import { warnOfLeftovers } from './leftover-nodes.ts'
import { kernelOptionsSchema, pickOptions, type KernelOptions, type KernelSettings } from './options.ts'
import { StoredKindsWatch } from './stored-kinds.ts'

export interface KernelStatus {
  readonly problems: string[]
  /** Aggregates that have commands or reads under way. */
  readonly activeAggregates: number
  readonly cache: { readonly aggregates: number; readonly bytes: number }
  /** For the part of their work that this node does. */
  readonly subscriptions: SubscriptionStatus[]
  /** This node's callers that wait for subscriptions. */
  readonly waits: number
  /** This node's open calls of `watch`, `events` and `until`. */
  readonly watchers: number
  /** The watches that this node serves. Each is for all the watchers of one aggregate on one node or client. */
  readonly servedWatches: number
  readonly timers: TimerStatus
  /** One for each kind of aggregate with `retention`. */
  readonly retention: RetentionStatus[]
}

export type NodeStatus = ClusterStatus & KernelStatus

export interface WowNode extends ClusterNode, Caller {
  status(): NodeStatus
  inspect(): Promise<ClusterView<KernelStatus>>
}

/** Starts a node that runs the given aggregates. A start that fails leaves nothing open. */
export async function createNode(options: KernelOptions): Promise<WowNode> {
  const settings = parseOptions('createNode', kernelOptionsSchema, options)
  const opened = await openLog(settings)
  const node = new KernelNode(settings, opened)
  await node.start()
  const { cluster, caller } = node
  const forget = warnOfLeftovers(cluster, settings, opened.runtime)
  return {
    id: cluster.id,
    address: cluster.address,
    ...caller,
    status: () => cluster.status() as NodeStatus,
    inspect: () => cluster.inspect() as Promise<ClusterView<KernelStatus>>,
    stop() {
      forget()
      return node.stop()
    },
  }
}

interface OpenLog {
  readonly runtime: Runtime
  readonly log: LogClient
  /** Absent if the log has no `timers` port. */
  readonly storeClock: StoreClock | undefined
}

async function openLog(settings: KernelSettings): Promise<OpenLog> {
  const runtime = runtimeOf(settings)
  const log = new LogClient(settings.store.log, runtime, settings)
  const storeClock = log.store.timers && new StoreClock(runtime.clock)
  await log.store.open({ retention: settings.aggregates.some(({ retention }) => retention !== undefined) })
  try {
    await refuseUnfinishedCopy(log, settings.service)
    if (storeClock) await readStoreClock(log, storeClock, settings.service)
  } catch (error) {
    await log.close()
    throw error
  }
  return { runtime, log, storeClock }
}

class KernelNode {
  readonly cluster: Cluster
  readonly caller: Caller
  readonly #join: () => Promise<void>
  readonly #log: LogClient
  readonly #executor: Executor
  readonly #subscriptions: Subscriptions
  readonly #waits: Waits
  readonly #watching: Watching
  readonly #watchServer: WatchServer
  readonly #storedKinds: StoredKindsWatch
  readonly #timers: TimerService | undefined
  readonly #schedules: ScheduleKeeper | undefined
  readonly #retention: RetentionService
  #workStopped: Promise<void> | undefined

  constructor(given: KernelSettings, { runtime, log, storeClock }: OpenLog) {
    const settings = withScheduler(given, runtime, (aggregate, options) => this.caller.ids(aggregate, options))
    const { service } = settings
    const health = new LogHealth(log, runtime.clock, settings)
    const { cluster, start } = this.#prepareCluster(settings, health, storeClock?.earliest ?? 0)
    const waits = new Waits(cluster, log, runtime.deadlines, given)
    const watching = new Watching(cluster, log, runtime, settings)
    const onControl = (): Promise<void> => this.#subscriptions.poll()
    const limits = { maxBytes: settings.maxResultBytes, maxDepth: MAX_RESULT_DEPTH }
    const types = settings.aggregates.map((aggregate) => new AggregateType(aggregate, limits))
    const groupCommit = new GroupCommit(log, health, runtime.clock)
    this.cluster = cluster
    this.caller = callerOf(given, { cluster, runtime, log, waits, watching, onControl })
    this.#join = start
    this.#log = log
    this.#waits = waits
    this.#watching = watching
    // Handlers can still send commands while the node waits for them to end.
    const draining = callerOf(settings, {
      cluster: { ...cluster, route: cluster.routeUntilLeft },
      runtime,
      log,
      waits,
      watching,
    })
    const ref = draining.ref as unknown as SubscriptionsDependencies['ref']
    const shared = { service, runtime, log, cluster }
    this.#subscriptions = new Subscriptions({ ...shared, ref, types, storeClock }, settings)
    this.#timers = storeClock && new TimerService({ ...shared, storeClock }, settings)
    this.#schedules = storeClock && new ScheduleKeeper({ ...shared, ref: draining.ref(scheduler, SCHEDULER_ID) })
    this.#executor = new Executor(
      types,
      { log, groupCommit, listener: this.#listener(), runtime },
      storeClock,
      settings,
    )
    const latestHead = this.#executor.latestHead.bind(this.#executor)
    this.#watchServer = new WatchServer({ ...shared, types, latestHead }, settings)
    const swept = types.filter(({ aggregate }) => aggregate !== scheduler || settings.schedules.length > 0)
    this.#retention = new RetentionService(swept, {
      ...shared,
      // The options' check has made sure of it, if any aggregate has retention.
      storeClock: storeClock!,
      writer: cluster.id,
      cachedHead: (stream) => this.#executor.cachedHead(stream),
      onDeleted: (stream) => {
        this.#executor.evict(stream)
        this.#watchServer.sources.reload(stream)
      },
    })
    this.#storedKinds = new StoredKindsWatch(log, runtime, settings)
  }

  async start(): Promise<void> {
    try {
      await this.#subscriptions.register()
      await this.#join()
    } catch (error) {
      await this.#stopWork()
      throw error
    }
    this.#subscriptions.start()
    this.#timers?.start()
    this.#retention.start()
    await this.#storedKinds.watch(() => this.cluster.status().metadata)
  }

  async stop(): Promise<void> {
    await Promise.all([this.#watching.stop(), this.cluster.stop()])
    // The cluster stops waiting for `onStop` after `drainTimeoutMs`, so wait for it here.
    await this.#stopWork()
  }

  #prepareCluster(
    settings: KernelSettings,
    health: LogHealth,
    startedAt: number,
  ): { cluster: Cluster; start(): Promise<void> } {
    const { schedules, subscriptions } = settings
    // A node without schedules owns no partition of the scheduler's. It runs the scheduler only to remove schedules.
    const aggregates = settings.aggregates.filter((aggregate) => aggregate !== scheduler || schedules.length > 0)
    return prepareCluster({
      ...pickOptions<NodeOptions>(settings, nodeOptionsShape),
      ...routingOptions({ ...settings, aggregates }),
      localContexts: schedules.length > 0 ? [] : [scheduler.context],
      whenOwnerAway: settings.whenOwnerAway,
      metadata: {
        ...publish(aggregates),
        ...publishSubscriptions(subscriptions, aggregates),
        ...publishSchedules(schedules, startedAt),
      },
      execute: (command, context) => this.#execute(command, context),
      onAcquire: (lease) => {
        this.#executor.gain(lease)
        this.#timers?.gain(lease)
        this.#retention.gain(lease)
      },
      onRelease: (lease) => {
        this.#executor.lose(lease)
        this.#timers?.lose(lease)
        this.#retention.lose(lease)
      },
      onRoutes: () => {
        this.#subscriptions.followRoutes()
        this.#schedules?.followRoutes()
      },
      onLeave: () => {
        this.#timers?.stop()
        return this.#subscriptions.leave()
      },
      onSignal: (signal) => this.#onSignal(signal),
      onAsk: (question) => this.#watchServer.answer(question),
      unfitness: () => health.probeAndGetProblem(),
      describe: () => this.#status(),
      onStop: () => this.#stopWork(),
    })
  }

  #listener(): CommitListener {
    return {
      committed: (append, offset, waited) => {
        this.#subscriptions.committed(append, offset, waited)
        this.#timers?.committed(append)
        this.#retention.committed(append)
        this.#watchServer.sources.committed(append, offset)
      },
      erased: (stream) => {
        this.#subscriptions.erased(stream)
        this.#watchServer.sources.reload(stream)
      },
    }
  }

  #execute(command: Command, context: ExecuteContext): KernelOutcome | Promise<KernelOutcome> {
    const outcome = this.#executor.execute(command, context)
    const wait = context.extras?.wait
    return wait === undefined ? outcome : this.#subscriptions.watch(wait, command, outcome)
  }

  /** Signals that this version does not know are ignored. */
  #onSignal(given: unknown): void {
    const signal = signalSchema.safeParse(given).data
    if (signal?.kind === 'appended') this.#subscriptions.onAppended(signal)
    else if (signal?.kind === 'watch') this.#subscriptions.onWatch(signal, true)
    // A node that had this address before may have left waits with the same numbers.
    else if (signal?.node === this.cluster.id) this.#waits.onHandled(signal)
  }

  #status(): KernelStatus {
    const { subscriptions, problems } = this.#subscriptions.status()
    const timers = this.#timers?.status ?? NO_TIMER_STATUS
    problems.push(
      ...timerProblems(timers),
      ...[this.#log.problem ?? []].flat(),
      ...this.#storedKinds.problems,
      ...this.#retention.problems,
    )
    const open = { waits: this.#waits.size, watchers: this.#watching.size, servedWatches: this.#watchServer.size }
    return { problems, ...this.#executor.usage, subscriptions, ...open, timers, retention: this.#retention.status }
  }

  /** Ends the work under way and closes the log. It never rejects, and may be called twice. */
  #stopWork(): Promise<void> {
    const stop = async (): Promise<void> => {
      this.#log.beginStop()
      this.#waits.stop()
      this.#watchServer.stop()
      this.#timers?.stop()
      await Promise.all([this.#subscriptions.stop(), this.#executor.stop(), this.#retention.stop()])
      await this.#log.close()
    }
    return (this.#workStopped ??= stop())
  }
}

/** Adds the aggregate and the reactions of which schedules are made. */
function withScheduler(settings: KernelSettings, runtime: Runtime, ids: Caller['ids']): KernelSettings {
  const reactions = settings.schedules.map((schedule) => reactionFor(schedule, runtime, ids))
  const { aggregates, subscriptions } = settings
  return { ...settings, aggregates: [...aggregates, scheduler], subscriptions: [...subscriptions, ...reactions] }
}
