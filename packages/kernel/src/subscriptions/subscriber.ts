// One subscription on one node. It claims the checkpoints that the placement gives this node, and keeps a worker running
// for them. A claim lasts until its node frees it or is no longer a member, so a hand-over waits for the calls under way.
import type { Cluster } from '@wow/cluster-core'
import { backoffMs, errorText, quote, type Backoff } from '@wow/cluster-core/toolkit'
import { newStamp } from '../log/rows.ts'
import type { CheckpointName, ClaimSummary, Progress } from '../ports/checkpoint-store.ts'
import type { FeedRow } from '../ports/partition-feed.ts'
import type { Stream } from '../ports/rows.ts'
import type { Backlog } from './worker/ledger.ts'
import type { Placement } from './placement.ts'
import type { Handled } from './signals.ts'
import { progressOf, SHORT_LISTS, shortened, type SubscriptionStatus } from './status.ts'
import { indexOfKind } from './subscription.ts'
import { Watches, type Watch } from './watches.ts'
import { WorkLoop } from './worker/work-loop.ts'
import { Worker, type WorkerDependencies } from './worker/worker.ts'

const FAILURE_PAUSES: Backoff = { firstMs: 10, maxMs: 2000 }
/** While another node still has a checkpoint. */
const CLAIM_PAUSES: Backoff = { firstMs: 20, maxMs: 250 }

export type SubscriberCluster = Pick<Cluster, 'id' | 'signal' | 'hasMember' | 'membershipTerm' | 'refreshRoutes'>

export class Subscriber {
  readonly #watches = new Watches((watch, handled) => this.#signalWaiter(watch, handled))
  readonly #loop: WorkLoop
  #worker: Worker | undefined
  /** The membership under which the worker's claims were made. */
  #term: number | undefined
  #wanted = new Set<number>()
  /** The kinds that were added after the subscription first ran. */
  #newKinds: number[] = []
  #claiming: Promise<void> | undefined
  #mustClaim = false
  #claimAt = -Infinity
  /** Rises with each attempt to claim. */
  #claims = 0
  #blockedClaims = 0
  #failures = 0
  #handledEvents = 0
  #isLeaving = false
  #onProgress: (() => void) | undefined

  constructor(
    readonly dependencies: WorkerDependencies,
    private readonly cluster: SubscriberCluster,
    private readonly partitions: number,
  ) {
    this.#loop = new WorkLoop(dependencies.runtime.deadlines, (now) => this.#step(now))
  }

  get isWorking(): boolean {
    return this.#wanted.size > 0
  }

  register(): Promise<void> {
    const { store, key, subscription } = this.dependencies
    const start = { partitions: this.partitions, from: subscription.from }
    return store.inTurn(() => store.log.call('register a subscription', () => store.checkpoints.register(key, start)))
  }

  follow(placement: Placement): void {
    const { name, kinds } = this.dependencies.key
    const wanted = new Set<number>()
    for (const [kind, { context, aggregate }] of kinds.entries())
      for (let partition = 0; partition < this.partitions; partition++)
        if (placement.workerOf(name, context, aggregate, partition) === this.cluster.id)
          wanted.add(this.#slotOf({ kind, partition }))
    if (!this.#isLeaving) this.#want(wanted)
  }

  /** The routes have been read, or the membership has run out. */
  checkMembership(): void {
    if (this.#worker && this.cluster.membershipTerm() !== this.#term) this.#restart(undefined)
    if (this.#mustClaim) this.#loop.wake()
  }

  /** This node has committed the rows. They are made only if they are needed. */
  push({ context, aggregate, partition }: Stream, lastOffset: number, rows: () => readonly FeedRow[]): void {
    const worker = this.#worker
    if (worker === undefined) return
    const { subscription, key } = this.dependencies
    for (let kind = 0; kind < key.kinds.length; kind++) {
      const [source, slot] = [key.kinds[kind]!, kind * this.partitions + partition]
      if (source.context !== context || !this.#wanted.has(slot)) continue
      if (!subscription.ordered) worker.inbox.push(slot, rows())
      else if (source.aggregate === aggregate) worker.inbox.announce(slot, lastOffset)
      else continue
      worker.wake()
    }
  }

  /** Another node has committed rows. */
  noteNews(context: string): void {
    this.#worker?.inbox.noteNews(context)
    this.#worker?.wake()
  }

  erased(context: string, aggregate: string, partition: number, id: string): void {
    const { subscription, runtime, types } = this.dependencies
    const kind = indexOfKind(subscription.aggregates, context, aggregate)
    const slot = this.#slotOf({ kind, partition })
    const checkpoint = kind < 0 ? undefined : this.#worker?.ledger.checkpoints.get(slot)
    if (checkpoint === undefined) return
    const backlog = checkpoint.backlogs.get(id)
    this.#worker!.inbox.blank(slot, id)
    if (backlog) this.#worker!.scheduler.blank(backlog)
    if (subscription.onErased) return
    const message = `A ${types[kind]!.label} was erased, but "${subscription.name}" has no onErased, so it keeps whatever it has copied. Give it one, empty if it keeps nothing.`
    runtime.reporter.notify({ level: 'warn', kind: 'erasure-unheard', subject: subscription.name, message })
  }

  /** `isRemote` says that the row was committed by another node. */
  watch(context: string, aggregate: string, watch: Watch, isRemote: boolean): void {
    const kind = indexOfKind(this.dependencies.subscription.aggregates, context, aggregate)
    if (kind < 0) return this.#signalWaiter(watch, false)
    const slot = this.#slotOf({ kind, partition: watch.place.partition })
    const checkpoint = this.#worker?.ledger.checkpoints.get(slot)
    this.#watches.add(slot, watch)
    if (checkpoint) this.#watches.check(checkpoint)
    if (isRemote) this.noteNews(context)
    this.#worker?.wake()
  }

  /**
   * Starts a poll. The returned function takes the store's summary of this node's claims, and so finds what no save has
   * shown: a rebuild, a resume, or a loss of commits.
   */
  beginPoll(): (summary: ClaimSummary | undefined) => Promise<void> {
    const worker = this.#worker
    const claims = this.#isSettled ? this.#claims : undefined
    const parked = this.#backlogs().filter(({ stored }) => stored?.parked)
    const sums = worker?.recentStampSums ?? new Set()
    // The last may belong to a save that is still under way.
    const latest = [...sums].at(-1)
    sums.clear()
    sums.add(worker?.ledger.stampSum ?? 0).add(latest ?? worker?.ledger.stampSum ?? 0)
    worker?.poll()
    this.#pruneWatches()
    return async (summary) => {
      if (worker !== this.#worker) return
      if (this.#isSettled && claims === this.#claims && !sums.has(summary?.stampSum ?? 0)) this.#restart(undefined)
      else if (worker && (summary?.parked ?? 0) < parked.length) await this.#findResumed(worker, parked)
    }
  }

  status(): SubscriptionStatus {
    const { subscription, runtime } = this.dependencies
    const worker = this.#worker
    const checkpoints = Array.from(
      worker?.ledger.checkpoints.values() ?? [],
      ({ slot, kind, partition, offset, unsaved }) => {
        const { lastOffset = offset, nextTime = null } = worker!.inbox.knownEnd(slot) ?? {}
        return { kind, partition, offset, lastOffset, nextTime: unsaved[0]?.time ?? nextTime }
      },
    )
    const unfinished = this.#backlogs().filter((backlog) => !backlog.isFinished)
    const entries = unfinished.map((backlog) => ({
      ...backlog.toEntry(),
      lastPosition: backlog.passedPosition,
      time: backlog.time,
    }))
    const nextTime = worker?.inbox.peek()?.row.time
    const progress = progressOf(
      subscription,
      { checkpoints, setAside: entries, nextTime },
      runtime.clock.wallNow(),
      SHORT_LISTS,
    )
    return {
      ...progress,
      error: shortened(worker?.scheduler.error ?? progress.error, SHORT_LISTS),
      partitions: new Set(checkpoints.map(({ partition }) => partition)).size,
      handledEvents: this.#handledEvents,
      unreadableCount: unfinished.filter((backlog) => worker!.scheduler.isUnreadable(backlog)).length,
      isBackingOff: worker?.scheduler.isInOutage ?? false,
    }
  }

  /** Besides those that its status shows. */
  get problems(): string[] {
    const { subscription, types } = this.dependencies
    if (this.#newKinds.length === 0 || !this.isWorking) return []
    const kinds = this.#newKinds.map((kind) => types[kind]!.label).join(' and ')
    const rebuild = subscription.reset
      ? `Call node.subscription(${quote(subscription.name)}).rebuild(), or give`
      : 'Give'
    return [
      `The subscription "${subscription.name}" gets no events of ${kinds}, since it has already run without them. ${rebuild} it a new name.`,
    ]
  }

  /** Lets the handler get to what callers wait for until `waitsUntil`, and end its calls until `until`. */
  async leave(waitsUntil: number, until: number): Promise<void> {
    this.#isLeaving = true
    await this.#waitWhile(() => this.#watches.size > 0 && this.isWorking, waitsUntil)
    this.#want(new Set())
    await this.#waitWhile(() => (this.#worker?.ledger.checkpoints.size ?? 0) > 0, until)
    await this.stop()
  }

  /** Abandons the calls under way. */
  async stop(): Promise<void> {
    const worker = this.#worker
    this.#isLeaving = true
    this.#worker = undefined
    this.#wanted = new Set()
    this.#loop.stop()
    this.#pruneWatches()
    await Promise.all([worker?.close(), this.#claiming])
  }

  get #isSettled(): boolean {
    return !this.#mustClaim && this.#claiming === undefined && (this.#worker?.scheduler.retiring.size ?? 0) === 0
  }

  #want(wanted: Set<number>): void {
    if (wanted.symmetricDifference(this.#wanted).size === 0) return
    this.#wanted = wanted
    this.#blockedClaims = 0
    this.#worker?.retire([...this.#worker.ledger.checkpoints.values()].filter(({ slot }) => !wanted.has(slot)))
    this.#claimAfter(0)
  }

  #claimAfter(pauseMs: number): void {
    this.#mustClaim = true
    this.#claimAt = this.dependencies.runtime.clock.now() + pauseMs
    this.#loop.wake()
  }

  #step(now: number): number {
    const term = this.cluster.membershipTerm()
    if (this.#claiming || !this.#mustClaim || term === undefined) return Infinity
    if (now < this.#claimAt) return this.#claimAt
    this.#mustClaim = false
    this.#claims++
    this.#claiming = this.#claim(term, [])
      .catch((error: unknown) => this.#reportStall(error))
      .then(() => {
        this.#claiming = undefined
        this.#loop.wake()
      })
    return Infinity
  }

  /** Makes the store's claims agree with what this node wants, and gives the new ones to the worker. */
  async #claim(term: number, gone: string[]): Promise<void> {
    const { store, key, runtime, subscription } = this.dependencies
    const { cluster } = this
    const [worker, wanted] = [this.#worker, this.#wanted]
    const held = new Set(worker?.ledger.checkpoints.keys())
    const missing = wanted.difference(held)
    const claim = {
      node: cluster.id,
      wanted: Array.from(wanted.union(held), (slot) => this.#nameOf(slot)),
      gone,
      stamp: newStamp(runtime.clock),
    }
    await store.query('claim checkpoints', () => store.checkpoints.claim(key, claim))
    if (missing.size === 0) return
    const partitions = [...new Set(Array.from(missing, (slot) => slot % this.partitions))]
    const progress = await store.query('read checkpoints', () => store.checkpoints.read(key, { partitions }))
    if (worker !== this.#worker || wanted !== this.#wanted || term !== cluster.membershipTerm())
      return this.#claimAfter(0)
    if (progress.checkpoints.length === 0) {
      await this.register()
      throw new Error('the store had lost its checkpoints, so it starts anew')
    }
    this.#noteNewKinds(progress)
    const found = progress.checkpoints.filter((checkpoint) => missing.has(this.#slotOf(checkpoint)))
    const own = found.filter((checkpoint) => checkpoint.worker === cluster.id)
    if (own.length === found.length || !subscription.ordered) this.#startOn({ ...progress, checkpoints: own }, term)
    if (own.length === found.length) return
    const isAbsent = (node: string | null): node is string =>
      node !== null && !gone.includes(node) && !cluster.hasMember(node)
    const strangers = [...new Set(found.map((checkpoint) => checkpoint.worker))].filter(isAbsent)
    // A node that has just joined is missing from the routes too, until they are read again.
    if (strangers.length > 0 && (await cluster.refreshRoutes()) && strangers.some(isAbsent))
      return this.#claim(term, strangers.filter(isAbsent))
    if (!this.#mustClaim) this.#claimAfter(backoffMs(runtime.clock, ++this.#blockedClaims, CLAIM_PAUSES))
  }

  #startOn(progress: Progress, term: number): void {
    if (progress.checkpoints.length === 0) return
    this.#term = term
    this.#worker ??= new Worker(this.dependencies, {
      mayWork: () => this.cluster.membershipTerm() === term,
      isWaitedFor: () => this.#watches.size > 0,
      onHandled: (events) => (this.#handledEvents += events),
      onSaved: (checkpoint) => {
        this.#watches.check(checkpoint)
        this.#onProgress?.()
      },
      onCommitted: () => (this.#failures = 0),
      onRetired: () => {
        this.#claimAfter(0)
        this.#pruneWatches()
        this.#onProgress?.()
      },
      onLost: (error) => this.#restart(error),
    })
    this.#worker.add(progress, (name) => this.#slotOf(name))
  }

  #restart(error: unknown): void {
    void this.#worker?.close()
    this.#worker = undefined
    this.#onProgress?.()
    if (error === undefined) this.#claimAfterFailure()
    else this.#reportStall(error)
  }

  #claimAfterFailure(): void {
    this.#claimAfter(backoffMs(this.dependencies.runtime.clock, ++this.#failures, FAILURE_PAUSES))
  }

  async #findResumed(worker: Worker, parked: readonly Backlog[]): Promise<void> {
    const { store, key } = this.dependencies
    const before = new Map(parked.map((backlog) => [backlog, backlog.stored]))
    const partitions = [...new Set(parked.map(({ checkpoint }) => checkpoint.partition))]
    const { setAside } = await store.query('read checkpoints', () => store.checkpoints.read(key, { partitions }))
    for (const entry of setAside) {
      const backlog = worker.ledger.checkpoints.get(this.#slotOf(entry))?.backlogs.get(entry.id)
      if (worker === this.#worker && !entry.parked && backlog?.parked && before.get(backlog) === backlog.stored)
        worker.resume(backlog, entry)
    }
  }

  #noteNewKinds({ checkpoints }: Progress): void {
    const { key, runtime } = this.dependencies
    const stored = new Set(checkpoints.map(({ kind }) => kind))
    this.#newKinds = [...key.kinds.keys()].filter((kind) => !stored.has(kind))
    for (const message of this.problems)
      runtime.reporter.notify({ level: 'error', kind: 'aggregate-added', subject: key.name, message })
  }

  #backlogs(): Backlog[] {
    return [...(this.#worker?.ledger.checkpoints.values() ?? [])].flatMap(({ backlogs }) => [...backlogs.values()])
  }

  #pruneWatches(): void {
    const isOwn = (slot: number): boolean =>
      this.#wanted.has(slot) || this.#worker?.ledger.checkpoints.has(slot) === true
    this.#watches.prune(this.dependencies.runtime.clock.now(), isOwn)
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

  #reportStall(error: unknown): void {
    const { runtime, key, store } = this.dependencies
    this.#claimAfterFailure()
    if (store.log.isStopping) return
    const message = `The subscription "${key.name}" cannot go on for now: ${errorText(error)}`
    runtime.reporter.notify({ level: 'warn', kind: 'subscription-stalled', subject: key.name, message, error })
  }

  #slotOf({ kind, partition }: CheckpointName): number {
    return kind * this.partitions + partition
  }

  #nameOf(slot: number): CheckpointName {
    return { kind: Math.floor(slot / this.partitions), partition: slot % this.partitions }
  }
}
