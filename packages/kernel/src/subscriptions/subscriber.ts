// One subscription on one node. Rows of all its partitions go to the handler in shared batches, one after another.
// Beside those, the aggregates that are set aside are tried again. Leases decide only who does the work: each commit
// checks its checkpoints' stamps, so a former owner that is still running can change nothing twice.
import { errorText } from '@wow/cluster-core/toolkit'
import type { RowPlace } from '../data/outcomes.ts'
import type { CheckpointChange } from '../ports/checkpoint-store.ts'
import type { PartitionRow } from '../ports/partition-feed.ts'
import type { WaitRequest } from '../waits/signals.ts'
import { Watches } from '../waits/watches.ts'
import { Batch } from './batch.ts'
import type { Cursor } from './cursor.ts'
import { Cursors } from './cursors.ts'
import { Deliveries } from './deliveries.ts'
import { Feed } from './feed.ts'
import { Permits } from './permits.ts'
import { Retries, type Retry } from './retries.ts'
import { MAX_SET_ASIDE, progressOf, SHORT_LISTS, type SubscriptionStatus } from './status.ts'
import type { SubscriberParts } from './subscriber-parts.ts'
import { WorkLoop } from './work-loop.ts'

/** Unless somebody waits, batches that are not full start this far apart, since each costs a write for each partition. */
const BATCH_SPACING_MS = 25
const MAX_RUNNING_RETRIES = 4
/** A hand-off keeps the partition's commands waiting too, so it gives a handler only this long. */
const HAND_OFF_WAIT_MS = 1000

export class Subscriber {
  readonly #watches: Watches
  readonly #feed: Feed
  readonly #deliveries: Deliveries
  readonly #retries: Retries
  readonly #cursors: Cursors
  readonly #loop: WorkLoop
  readonly #batchPermits: Permits
  readonly #retryPermits: Permits
  #nextBatchAt = -Infinity
  #isCrowded = false

  constructor(readonly parts: SubscriberParts) {
    this.#loop = new WorkLoop(parts.kernel.deadlines, {
      step: (now) => this.#step(now),
      onError: (error) => this.#reportStall(error),
    })
    this.#watches = new Watches(parts)
    this.#batchPermits = new Permits(parts.kernel.clock, 1)
    this.#retryPermits = new Permits(parts.kernel.clock, MAX_RUNNING_RETRIES)
    this.#feed = new Feed(parts)
    this.#deliveries = new Deliveries(parts)
    this.#retries = new Retries(parts, this.#deliveries, () => this.#loop.wake())
    this.#cursors = new Cursors(parts, this.#feed, this.#retries)
  }

  holds(partition: number): boolean {
    return this.#cursors.get(partition) !== undefined
  }

  /** True if the waiter will be signalled. */
  watch(request: WaitRequest, place: RowPlace): boolean {
    const cursor = this.#cursors.get(place.partition)
    this.hearOf(place.partition, place.offset)
    return cursor !== undefined && this.#watches.add(cursor, request, place)
  }

  start(): void {
    this.#loop.start()
  }

  gain(partition: number): void {
    this.#cursors.add(partition)
    this.#loop.wake()
  }

  /** First lets the handler finish what it has, and what somebody waits for, so that the next owner repeats nothing. */
  async lose(partition: number, { lost }: { readonly lost: boolean }): Promise<void> {
    const cursor = this.#cursors.get(partition)
    if (cursor === undefined) return
    const until = lost ? -Infinity : this.parts.kernel.clock.now() + HAND_OFF_WAIT_MS
    await this.#loop.waitWhile(() => cursor.isBusy || this.#watches.has(cursor), until)
    this.#watches.forget(cursor)
    if (this.#cursors.get(partition) === cursor) this.#drop(cursor)
  }

  /** Rows that this node has just committed, or else only the offset of a row that another has. */
  hearOf(partition: number, news: readonly PartitionRow[] | number): void {
    const cursor = this.#cursors.get(partition)
    if (cursor === undefined) return
    if (typeof news === 'number') this.#feed.learnOf(cursor, news)
    else this.#feed.push(cursor, news)
    this.#loop.wake()
  }

  /** The aggregate is erased. The rows at hand will be read from the log again. */
  forget(partition: number, { aggregate, id }: { readonly aggregate: string; readonly id: string }): void {
    const cursor = this.#cursors.get(partition)
    if (cursor === undefined) return
    this.#feed.putBack(cursor)
    if (aggregate !== this.parts.key.aggregate) return
    this.#warnIfNoOnErased()
    // In place, since its retry goes by this very object.
    Object.assign(cursor.setAside.get(id) ?? {}, { error: null })
  }

  poll(): Promise<void> {
    this.#watches.expire()
    return this.#loop.track(this.#cursors.poll().then(() => this.#checkCrowding()))
  }

  status(): SubscriptionStatus {
    const cursors = this.#cursors.all
    const setAside = cursors.flatMap((cursor) => [...cursor.setAside.values()])
    return {
      ...progressOf(this.parts.subscription, cursors, setAside, SHORT_LISTS),
      handledEvents: this.#deliveries.handledEvents,
      unreadableCount: setAside.filter((entry) => this.#retries.unreadable.has(entry)).length,
    }
  }

  expectStop(): void {
    this.#deliveries.countsFailures = false
  }

  stop(): Promise<void> {
    for (const cursor of this.#cursors.all) this.#drop(cursor)
    return this.#loop.stop()
  }

  #drop(cursor: Cursor): void {
    this.#cursors.remove(cursor.partition)
    this.#deliveries.abandon(cursor)
  }

  #step(now: number): number {
    if (this.#cursors.wantsToLoad) void this.#loop.track(this.#load())
    if (this.#feed.wantsToRead) void this.#loop.track(this.#feed.read())
    return Math.min(this.#startRetries(now), this.#startBatch(now))
  }

  /** Each of these two returns when to try again, unless something else happens first. */
  #startRetries(now: number): number {
    while (this.#retryPermits.freeAt <= now) {
      const retry = this.#retries.next()
      if (retry === undefined) return Infinity
      void this.#loop.track(this.#retry(retry))
    }
    return this.#retryPermits.freeAt
  }

  #startBatch(now: number): number {
    if (this.#feed.rows === 0 || this.#isCrowded) return Infinity
    const isUrgent = this.#watches.size > 0 || this.#feed.rows >= this.#deliveries.batchSize
    const startAt = Math.max(this.#batchPermits.freeAt, isUrgent ? now : this.#nextBatchAt)
    if (now < startAt) return startAt
    const batch = this.#nextBatch()
    if (batch.offsets.size === 0) return Infinity
    this.#nextBatchAt = now + BATCH_SPACING_MS
    void this.#loop.track(this.#deliver(batch))
    return this.#feed.rows > 0 ? this.#batchPermits.freeAt : Infinity
  }

  #nextBatch(): Batch {
    const batch = new Batch(this.parts)
    const { maxBatchBytes } = this.parts.kernel.log.limits
    this.#feed.take((cursor, row) => {
      const hasRoom = batch.commands < this.#deliveries.batchSize && batch.bytes < maxBatchBytes && batch.admits(row)
      if (hasRoom) batch.pass(cursor, row)
      return hasRoom
    })
    return batch
  }

  async #load(): Promise<void> {
    for (const cursor of await this.#cursors.load()) this.#watches.check(cursor)
    this.#checkCrowding()
  }

  async #deliver(batch: Batch): Promise<void> {
    const cursors = [...batch.offsets.keys()]
    for (const cursor of cursors) cursor.isBusy = true
    const change = await this.#batchPermits.use(() => this.#deliveries.deliver(batch, batch.onSuccess()))
    this.#conclude(cursors, change)
  }

  async #retry(retry: Retry): Promise<void> {
    const { cursor } = retry
    cursor.isBusy = true
    // Rows that piled up behind a handler that hangs would crowd out those of the other partitions.
    this.#feed.close(cursor)
    const change = await this.#retryPermits.use(() => this.#retries.run(retry))
    if (cursor.isCurrent) this.#feed.open(cursor)
    if (change === 'unreadable') cursor.isBusy = false
    else this.#conclude([cursor], change, retry)
  }

  #conclude(cursors: readonly Cursor[], change: CheckpointChange | undefined, retry?: Retry): void {
    for (const cursor of cursors) cursor.isBusy = false
    if (change === undefined) {
      for (const cursor of cursors) this.#cursors.markOutOfDate(cursor)
      return this.#loop.failed()
    }
    this.#loop.succeeded()
    this.#cursors.apply(change, cursors, retry)
    for (const cursor of cursors) this.#watches.check(cursor)
    if (this.#isCrowded || change.setAside.length > 0) this.#checkCrowding()
  }

  #checkCrowding(): void {
    this.#isCrowded = this.#cursors.all.reduce((sum, { setAside }) => sum + setAside.size, 0) >= MAX_SET_ASIDE
  }

  #warnIfNoOnErased(): void {
    const { kernel, subscription, type } = this.parts
    if (subscription.onErased) return
    const message = `A ${type.label} was erased, but "${subscription.name}" has no onErased, so it keeps whatever it has copied. Give it one, empty if it keeps nothing.`
    kernel.reporter.notify({ level: 'warn', kind: 'erasure-unheard', subject: subscription.name, message })
  }

  #reportStall(error: unknown): void {
    const { kernel, subscription } = this.parts
    const message = `The subscription "${subscription.name}" cannot go on for now: ${errorText(error)}`
    kernel.reporter.notify({ level: 'warn', kind: 'subscription-stalled', subject: subscription.name, message, error })
  }
}
