import type { Cluster } from '@wow/cluster-core'
import type { FeedRow } from '../ports/partition-feed.ts'
import type { Stream } from '../ports/rows.ts'
import type { Placement } from './placement.ts'
import type { Handled } from './signals.ts'
import type { SubscriptionStatus } from './status.ts'
import { indexOfKind } from './subscription.ts'
import { Supervisor, type ClaimingCluster } from './supervisor.ts'
import { Watches, type Watch } from './watches.ts'
import { slotOf } from './worker/ledger.ts'
import { statusOf } from './worker/worker-status.ts'
import type { WorkerDependencies } from './worker/worker.ts'

/** One subscription on one node. It passes commits, erasures and waits on to whichever worker is running. */
export class Subscriber {
  readonly supervisor: Supervisor
  readonly #watches = new Watches((watch, handled) => this.#signalWaiter(watch, handled))
  #handledEvents = 0
  #isLeaving = false
  #onProgress: (() => void) | undefined

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly cluster: ClaimingCluster & Pick<Cluster, 'signal'>,
    private readonly partitions: number,
  ) {
    this.supervisor = new Supervisor(dependencies, cluster, partitions, {
      isWaitedFor: () => this.#watches.size > 0,
      onHandled: (events) => (this.#handledEvents += events),
      onSaved: (checkpoint) => {
        this.#watches.check(checkpoint)
        this.#onProgress?.()
      },
      onShrunk: () => {
        this.pruneWatches()
        this.#onProgress?.()
      },
    })
  }

  follow(placement: Placement): void {
    const { name, kinds } = this.dependencies.key
    const wanted = new Set<number>()
    for (const [kind, { context, aggregate }] of kinds.entries()) {
      for (let partition = 0; partition < this.partitions; partition++)
        if (placement.workerOf(name, context, aggregate, partition) === this.cluster.id)
          wanted.add(slotOf({ kind, partition }))
    }
    if (!this.#isLeaving) this.supervisor.want(wanted)
  }

  /** This node has committed the rows. They are made only if they are needed. */
  push({ context, aggregate, partition }: Stream, rows: () => readonly FeedRow[]): void {
    const { worker } = this.supervisor
    if (worker === undefined) return
    const { subscription, key } = this.dependencies
    for (let kind = 0; kind < key.kinds.length; kind++) {
      const source = key.kinds[kind]!
      const slot = slotOf({ kind, partition })
      if (source.context !== context || !worker.ledger.checkpoints.has(slot)) continue
      worker.inbox.push(slot, rows())
      // An ordered worker needs a read before it can use them, which only rows of its own kinds are worth.
      if (subscription.ordered && source.aggregate !== aggregate) continue
      if (subscription.ordered) worker.inbox.noteNews(context)
      worker.wake()
    }
  }

  /** Another node has committed rows. */
  noteNews(context: string): void {
    this.supervisor.worker?.inbox.noteNews(context)
    this.supervisor.worker?.wake()
  }

  erased(context: string, aggregate: string, partition: number, id: string): void {
    const { subscription, runtime, types } = this.dependencies
    const { worker } = this.supervisor
    const kind = indexOfKind(subscription.aggregates, context, aggregate)
    const checkpoint = kind < 0 ? undefined : worker?.ledger.checkpoints.get(slotOf({ kind, partition }))
    if (checkpoint === undefined) return
    const backlog = checkpoint.backlogs.get(id)
    worker!.inbox.blank(checkpoint.slot, id)
    if (backlog) worker!.scheduler.blank(backlog)
    if (subscription.onErased) return
    const message = `A ${types[kind]!.label} was erased, but "${subscription.name}" has no onErased, so it keeps whatever it has copied. Give it one, empty if it keeps nothing.`
    runtime.reporter.notify({ level: 'warn', kind: 'erasure-unheard', subject: subscription.name, message })
  }

  /** `isRemote` says that another node has committed the row. */
  watch(context: string, aggregate: string, watch: Watch, row: FeedRow | undefined, isRemote: boolean): void {
    const { worker } = this.supervisor
    const kind = indexOfKind(this.dependencies.subscription.aggregates, context, aggregate)
    if (kind < 0) return this.#signalWaiter(watch, false)
    const slot = slotOf({ kind, partition: watch.place.partition })
    this.#watches.add(slot, watch, worker?.ledger.checkpoints.get(slot))
    if (isRemote) worker?.inbox.noteNews(context)
    worker?.hurry({ context, partition: watch.place.partition, row })
  }

  pruneWatches(): void {
    const { worker, wanted } = this.supervisor
    const isOwn = (slot: number): boolean => wanted.has(slot) || worker?.ledger.checkpoints.has(slot) === true
    this.#watches.prune(this.dependencies.runtime.clock.now(), isOwn)
  }

  status(): SubscriptionStatus {
    const { subscription, runtime } = this.dependencies
    return {
      ...statusOf(subscription, this.supervisor.worker, runtime.clock.wallNow()),
      handledEvents: this.#handledEvents,
    }
  }

  /** Lets the handler get to what callers wait for until `waitsUntil`, and end its calls until `until`. */
  async leave(waitsUntil: number, until: number): Promise<void> {
    const { supervisor } = this
    this.#isLeaving = true
    await this.#waitWhile(() => this.#watches.size > 0 && supervisor.wanted.size > 0, waitsUntil)
    supervisor.retireAll()
    await this.#waitWhile(() => supervisor.worker?.isRetiring === true, until)
    await this.dependencies.runtime.deadlines.within(
      until,
      this.stop().then(() => supervisor.freeClaims()),
    )
  }

  /** Abandons the calls under way. */
  stop(): Promise<void> {
    const stopped = this.supervisor.stop()
    this.#isLeaving = true
    this.pruneWatches()
    return stopped
  }

  async #waitWhile(condition: () => boolean, until: number): Promise<void> {
    const { clock, deadlines } = this.dependencies.runtime
    while (condition() && clock.now() < until)
      await deadlines.within(until, new Promise<void>((resolve) => (this.#onProgress = resolve)))
  }

  #signalWaiter({ node, wait }: Watch, handled: boolean): void {
    const signal: Handled = { kind: 'handled', node, wait, subscription: this.dependencies.key.name, handled }
    this.cluster.signal(node, signal)
  }
}
