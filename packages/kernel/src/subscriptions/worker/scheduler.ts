// Decides which rows go into the next call of the handler, and what follows from a failure.
//
// New rows come as one stream. A row whose aggregate is busy or failing waits in that aggregate's queue, and such an
// aggregate later catches up in solo jobs.
import { backoffMs, errorText, quote, Queue } from '@wow/cluster-core/toolkit'
import type { AggregateType } from '../../aggregates/aggregate-type.ts'
import type { Runtime } from '../../log/log-client.ts'
import { TOMBSTONE } from '../../log/rows.ts'
import type { FeedRow } from '../../ports/partition-feed.ts'
import { AggregateQueues } from './aggregate-queues.ts'
import { BatchSizer } from './batch-sizer.ts'
import { blanked, type Inbox } from './inbox.ts'
import { eventsOf, Job, type Delivery } from './job.ts'
import type { Backlog, Ledger, LocalCheckpoint } from './ledger.ts'
import { Outage } from './outage.ts'
import { MAX_SET_ASIDE } from '../status.ts'
import { isReaction, type Subscription } from '../subscription.ts'

const MAX_UNSAVED_ROWS = 16_384
const LONGEST_RETRY_PAUSE_MS = 60_000

/** A backlog stands for a query: its next rows must be read from its history, and then given to `loaded`. */
export type Work = Job | Backlog

export interface SchedulerDependencies {
  readonly subscription: Subscription
  /** By kind. */
  readonly types: readonly AggregateType[]
  readonly runtime: Runtime
  readonly inbox: Inbox
  readonly ledger: Ledger
  readonly maxBytes: () => number
  /** A retry has become due, or an aggregate has been set aside. */
  readonly onChange: () => void
}

export class Scheduler {
  readonly sizer: BatchSizer
  /** Their checkpoints are being handed over, so nothing of them starts any more. */
  readonly retiring = new Set<LocalCheckpoint>()
  /** Of the last call, if it failed. */
  error: string | null = null
  readonly #queues: AggregateQueues
  readonly #outage: Outage
  /** Rows that come before those of the inbox. */
  readonly #putBack = new Queue<Delivery>()
  #pausedUntil = -Infinity
  #taken = 0
  #isSoloTurn = true

  constructor(private readonly dependencies: SchedulerDependencies) {
    const { subscription, runtime, maxBytes, onChange } = dependencies
    this.sizer = new BatchSizer(isReaction(subscription) ? 1 : subscription.maxBatchSize)
    this.#queues = new AggregateQueues(runtime.deadlines, maxBytes, onChange)
    this.#outage = new Outage(runtime.clock, subscription.retryDelayMs)
  }

  get isInOutage(): boolean {
    return this.#outage.isOn
  }

  /** When a pause ends. It may be in the past. */
  get resumesAt(): number {
    return this.#outage.isOn ? Math.max(this.#outage.nextRoundAt, this.#pausedUntil) : this.#pausedUntil
  }

  isUnreadable(backlog: Backlog): boolean {
    return !backlog.parked && this.#queues.stateOf(backlog) === 'stopped'
  }

  /** Without `takesNewRows`, it leaves the inbox alone. */
  next(now: number, takesNewRows: boolean): Work | undefined {
    if (now < this.#pausedUntil) return undefined
    if (this.#outage.isOn) {
      const retry = (suspect: Backlog): Work | undefined =>
        this.#queues.stateOf(suspect) === 'busy' ? undefined : this.#soloJob(suspect, 1)
      return this.#outage.next(retry, () => this.#nextWork(now, 1, true))
    }
    const work = this.#nextWork(now, this.sizer.limit, takesNewRows)
    const { inbox } = this.dependencies
    // Nothing else can be tried, so a lone failure counts against its aggregate.
    if (work === undefined && (!this.#mayTakeRows || (inbox.size === 0 && !inbox.isBehind))) this.#judgeSuspects()
    return work
  }

  /** The answer to a query. The rows are not empty, and end at the backlog's `lastPosition` or before. */
  loaded(backlog: Backlog, rows: readonly FeedRow[]): Job | undefined {
    if (rows[0]!.position > backlog.position) backlog.advance(rows[0]!.position)
    for (const row of rows) this.#queues.keep({ backlog, row, number: 0 })
    this.#reopen(backlog)
    const isReady = this.#queues.heldAt(backlog, backlog.position) && this.#queues.stateOf(backlog) === 'ready'
    return isReady ? (this.#soloJob(backlog, this.#outage.isOn ? 1 : this.sizer.limit) as Job | undefined) : undefined
  }

  succeeded(job: Job): void {
    const queues = this.#queues
    this.error = null
    if (!job.isSolo) this.sizer.succeeded(job.commands)
    const [first] = job.deliveries as [Delivery]
    const hasRecovered = this.#outage.suspects.delete(first.backlog)
    for (const [backlog, end] of job.ends) {
      if (job.nextIndex === 0) backlog.advance(end)
      else {
        backlog.advance(backlog.position, job.nextIndex)
        queues.keep(first)
      }
      if (!backlog.isFinished) Object.assign(queues.of(backlog), { failsAlone: false, batchSize: 2 * job.commands })
      this.#reopen(backlog)
    }
    if (hasRecovered || this.#outage.suspects.size > 0) this.#clearSuspects(hasRecovered)
  }

  failed(job: Job, error: unknown): void {
    const { subscription, runtime } = this.dependencies
    const [{ backlog }] = job.deliveries as [Delivery]
    const text = (this.error = storableText(error))
    const message = `The handler of "${subscription.name}" failed, and will be tried again: ${text}`
    runtime.reporter.notify({ level: 'warn', kind: 'handler-failed', subject: subscription.name, message, error })
    if (job.commands === 1) {
      backlog.error = text
      backlog.time = job.deliveries[0]!.row.time
      backlog.attempts += Number(!this.#outage.isOn)
    }
    if (!job.isSolo && !this.#outage.isOn && !isReaction(subscription)) {
      const mayRetry = job.commands > 1 || (backlog.attempts === 1 && subscription.maxAttempts > 1)
      const next = this.sizer.failed(job.commands, mayRetry)
      if (next !== 'blame') return this.putBack(job, next === 'retry' ? this.#retryPauseMs(1) : 0)
    }
    if (job.commands > 1 && !job.isSolo) return this.putBack(job, 0)
    this.#queues.of(backlog).batchSize = 1
    this.#holdAgain(job)
    if (job.commands > 1 || this.#isCutShort(backlog)) return this.#reopen(backlog)
    this.#queues.setState(backlog, 'waiting')
    if (this.#queues.of(backlog).failsAlone) this.#setAside(backlog)
    else this.#outage.suspects.add(backlog)
  }

  /** The job's rows come next, after a pause of the whole worker. */
  putBack(job: Job, pauseMs: number): void {
    this.#pausedUntil = this.dependencies.runtime.clock.now() + pauseMs
    if (job.isSolo) this.#holdAgain(job)
    else this.#returnToStream(job.deliveries)
    for (const backlog of job.ends.keys()) this.#reopen(backlog)
  }

  /** The backlog has come from the store, at the start or after a resume. */
  restored(backlog: Backlog): void {
    const hasFailed = backlog.attempts > 0 || backlog.error !== null
    Object.assign(this.#queues.of(backlog), { failsAlone: hasFailed, batchSize: hasFailed ? 1 : Infinity })
    if (backlog.parked) this.#queues.setState(backlog, 'stopped')
    else if (backlog.attempts > 0) this.#queues.readyAfter(backlog, this.#retryPauseMs(backlog.attempts))
    else this.#reopen(backlog)
  }

  /** Forgets what may be personal data of an erased aggregate. */
  blank(backlog: Backlog): void {
    if (backlog.error === this.error) this.error = null
    backlog.error = null
    backlog.stored &&= { ...backlog.stored, error: null }
    this.#queues.blank(backlog)
    for (let left = this.#putBack.size; left > 0; left--) {
      const delivery = this.#putBack.shift()!
      this.#putBack.push(delivery.backlog === backlog ? { ...delivery, row: blanked(delivery.row) } : delivery)
    }
  }

  /** The checkpoint has left the ledger. */
  forget(checkpoint: LocalCheckpoint): void {
    this.retiring.delete(checkpoint)
    for (const backlog of checkpoint.backlogs.values()) {
      // Its rows in the stream then count as handled, and are dropped.
      backlog.position = Infinity
      this.#queues.remove(backlog)
      this.#outage.suspects.delete(backlog)
    }
    if (!this.#outage.isOn) this.#outage.resetRounds()
  }

  close(): void {
    this.#queues.close()
  }

  get #mayTakeRows(): boolean {
    const { ledger } = this.dependencies
    // During an outage every row stays in memory, so that they can go on in their order afterwards.
    if (this.#outage.isOn && this.#queues.isFull) return false
    return ledger.unsavedRows < MAX_UNSAVED_ROWS && ledger.setAsideCount < MAX_SET_ASIDE
  }

  /** Solo jobs and the stream take turns, so that neither starves the other. */
  #nextWork(now: number, limit: number, takesNewRows: boolean): Work | undefined {
    this.#isSoloTurn = !this.#isSoloTurn
    const solo = this.#isSoloTurn ? this.#nextSoloJob(limit) : undefined
    return solo ?? this.#streamJob(now, limit, takesNewRows) ?? this.#nextSoloJob(limit)
  }

  #streamJob(now: number, limit: number, takesNewRows: boolean): Job | undefined {
    const { inbox, maxBytes } = this.dependencies
    const job = new Job(false, limit, maxBytes() / 2)
    for (let next = this.#putBack.peek(); next; next = this.#putBack.peek()) {
      if (!job.hasRoomFor(next.row)) return job
      this.#putBack.shift()
      if (next.row.position >= next.backlog.position) this.#queues.of(next.backlog).inStream--
      this.#offer(job, next)
    }
    for (let next = inbox.peek(); next && takesNewRows && this.#mayTakeRows; next = inbox.peek()) {
      if (!job.hasRoomFor(next.row)) break
      const delivery = this.#take(next.slot, inbox.shift().row, now)
      if (delivery) this.#offer(job, delivery)
    }
    return job.commands > 0 ? job : undefined
  }

  #take(slot: number, row: FeedRow, now: number): Delivery | undefined {
    const { ledger, types } = this.dependencies
    const isOwnKind = row.aggregate === types[ledger.checkpoints.get(slot)!.kind]!.aggregate.name
    const backlog = ledger.take(slot, row, isOwnKind ? (this.#isEmpty(row) ? 'empty' : 'work') : 'none', now)
    if (backlog === undefined) return undefined
    if (row.kind === TOMBSTONE && row.position > backlog.position) {
      this.#queues.of(backlog).erasedAt = row.position
      if (this.#queues.stateOf(backlog) !== 'busy') this.#reopen(backlog)
      if (backlog.position === row.position) this.#queues.setState(backlog, 'open')
    }
    return { backlog, row, number: ++this.#taken }
  }

  /** Adds the row to the job if it is its aggregate's turn, and else lets it wait. */
  #offer(job: Job, delivery: Delivery): void {
    const { backlog, row } = delivery
    if (row.position < backlog.position || this.retiring.has(backlog.checkpoint)) return
    const isOpen = this.#queues.stateOf(backlog) === 'open'
    if (row.position === (isOpen ? backlog.position : job.ends.get(backlog)) && this.#add(job, delivery)) return
    if (this.#outage.isOn && this.#queues.stateOf(backlog) !== 'stopped') this.#queues.keep(delivery)
    else this.#queues.hold(delivery)
    if (this.#queues.stateOf(backlog) === 'open') this.#queues.setState(backlog, 'ready')
  }

  #nextSoloJob(limit: number): Work | undefined {
    for (const backlog of this.#queues.ready) {
      const work = this.#soloJob(backlog, limit)
      if (work) return work
    }
    return undefined
  }

  #soloJob(backlog: Backlog, limit: number): Work | undefined {
    const queues = this.#queues
    if (this.retiring.has(backlog.checkpoint) || backlog.isFinished) return void this.#reopen(backlog)
    let next = queues.heldAt(backlog, backlog.position)
    queues.setState(backlog, 'busy')
    if (next === undefined) return backlog
    const job = new Job(true, Math.min(limit, queues.of(backlog).batchSize), this.dependencies.maxBytes() / 2)
    for (; next && job.hasRoomFor(next.row); next = queues.heldAt(backlog, next.row.position + 1)) {
      queues.takeAt(backlog, next.row.position)
      if (!this.#add(job, next)) break
    }
    return job.commands > 0 ? job : undefined
  }

  /** The row is the next of its aggregate. Returns false if this code cannot read it. */
  #add(job: Job, delivery: Delivery): boolean {
    const { subscription, types } = this.dependencies
    const { backlog, row } = delivery
    const isFirst = row.position === backlog.position
    let { events } = delivery
    try {
      events ??= this.#isEmpty(row) ? [] : eventsOf(types[backlog.checkpoint.kind]!, row)
    } catch (error) {
      if (isFirst) this.#stopUnreadable(backlog, row, error)
      return false
    }
    const index = isFirst ? backlog.index : 0
    if (isFirst && index >= events.length) {
      backlog.advance(row.position + 1)
      this.#reopen(backlog)
      return true
    }
    if (isReaction(subscription) && index + 1 < events.length) {
      delivery.events = events
      job.nextIndex = index + 1
    }
    if (isFirst) backlog.time = row.time
    if (isFirst) this.#queues.setState(backlog, 'busy')
    job.add(delivery, index + job.nextIndex === 0 ? events : events.slice(index, job.nextIndex || undefined))
    return true
  }

  #isEmpty({ kind, events }: FeedRow): boolean {
    return kind === TOMBSTONE
      ? this.dependencies.subscription.onErased === undefined
      : kind === 'command' && events === null
  }

  /** Lets an aggregate that nothing holds up go on: in the stream if its next row is there, and else alone. */
  #reopen(backlog: Backlog): void {
    const queues = this.#queues
    if (!backlog.isFinished && queues.of(backlog).erasedAt > backlog.position) this.#skipToTombstone(backlog)
    if (backlog.isFinished) return queues.remove(backlog)
    const isInStream = queues.of(backlog).inStream > 0
    queues.setState(backlog, isInStream || this.retiring.has(backlog.checkpoint) ? 'open' : 'ready')
  }

  /** The rows before a tombstone are gone, and with them whatever held the aggregate up. */
  #skipToTombstone(backlog: Backlog): void {
    const queue = this.#queues.of(backlog)
    for (const delivery of this.#queues.takeHeld(backlog))
      if (delivery.row.position === queue.erasedAt) this.#queues.keep(delivery)
    Object.assign(queue, { inStream: 0, failsAlone: false })
    backlog.advance(queue.erasedAt)
    if (this.#outage.suspects.delete(backlog) && !this.#outage.isOn) this.#outage.resetRounds()
  }

  /** A failure proves nothing if the rows are gone, or if this node is handing the work over and may be stopping. */
  #isCutShort(backlog: Backlog): boolean {
    return this.#queues.of(backlog).erasedAt > backlog.position || this.retiring.has(backlog.checkpoint)
  }

  #holdAgain(job: Job): void {
    // The handler may have changed the events that it was given.
    for (const delivery of job.deliveries) this.#queues.keep({ ...delivery, events: undefined })
  }

  #returnToStream(deliveries: readonly Delivery[]): void {
    for (const delivery of deliveries.toReversed()) {
      this.#putBack.unshift(delivery)
      this.#queues.of(delivery.backlog).inStream++
    }
  }

  /** A call has succeeded. Unless it was a suspect's, that shows that the suspects fail for reasons of their own. */
  #clearSuspects(hasRecovered: boolean): void {
    const suspects = [...this.#outage.suspects]
    for (const backlog of suspects) this.#queues.of(backlog).failsAlone = !hasRecovered
    if (hasRecovered || this.#outage.isOn) {
      const idle = suspects.filter((backlog) => this.#queues.stateOf(backlog) !== 'busy')
      this.#returnToStream(
        idle.flatMap((backlog) => this.#queues.takeHeld(backlog)).sort((a, b) => a.number - b.number),
      )
      for (const backlog of idle) this.#reopen(backlog)
    } else this.#judgeSuspects()
    this.#outage.suspects.clear()
    this.#outage.resetRounds()
  }

  #judgeSuspects(): void {
    for (const backlog of this.#outage.suspects) {
      const { state, timer } = this.#queues.of(backlog)
      if (state === 'waiting' && timer === undefined) this.#setAside(backlog)
    }
  }

  #setAside(backlog: Backlog): void {
    const { subscription, runtime, types, onChange } = this.dependencies
    const { checkpoint, id, attempts, error } = backlog
    backlog.mayBePassed = true
    backlog.parked = attempts >= subscription.maxAttempts && !this.#outage.isOn
    checkpoint.noteChange()
    onChange()
    if (!backlog.parked) return this.#queues.readyAfter(backlog, this.#retryPauseMs(Math.max(attempts, 1)))
    this.#queues.setState(backlog, 'stopped')
    this.#outage.suspects.delete(backlog)
    const { name } = subscription
    const message = `The subscription "${name}" has parked ${types[checkpoint.kind]!.label} ${quote(id)} at attempt ${attempts}: ${error}. Fix the cause, then call node.subscription(${quote(name)}).resume().`
    runtime.reporter.notify({ level: 'error', kind: 'aggregate-parked', subject: name, message })
  }

  #stopUnreadable(backlog: Backlog, { time }: FeedRow, error: unknown): void {
    const { subscription, runtime, types, onChange } = this.dependencies
    Object.assign(backlog, { error: storableText(error), time, mayBePassed: true })
    backlog.checkpoint.noteChange()
    this.#queues.setState(backlog, 'stopped')
    this.#outage.suspects.delete(backlog)
    onChange()
    const { name } = subscription
    const message = `The subscription "${name}" is blocked on ${types[backlog.checkpoint.kind]!.label} ${quote(backlog.id)}: ${backlog.error}. Deploy a version that can read it.`
    runtime.reporter.notify({ level: 'warn', kind: 'events-unreadable', subject: name, message })
  }

  #retryPauseMs(attempts: number): number {
    const { subscription, runtime } = this.dependencies
    const firstMs = subscription.retryDelayMs
    return backoffMs(runtime.clock, attempts, { firstMs, maxMs: Math.max(LONGEST_RETRY_PAUSE_MS, firstMs) })
  }
}

function storableText(error: unknown): string {
  return errorText(error).toWellFormed().replaceAll('\0', '\uFFFD')
}
