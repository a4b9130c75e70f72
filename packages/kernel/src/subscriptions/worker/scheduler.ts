// Gives a worker its next job, and decides what follows when a job succeeds or fails.
import { backoffMs, quote } from '@wow/cluster-core/toolkit'
import type { FeedRow } from '../../ports/partition-feed.ts'
import { MAX_SET_ASIDE } from '../status.ts'
import { isReaction } from '../subscription.ts'
import { AggregateQueues } from './aggregate-queues.ts'
import { BatchSizer } from './batch-sizer.ts'
import { storableText } from '../../data/row-text.ts'
import { RepeatRiskError } from './handler-ref.ts'
import { JobBuilder, type SchedulerDependencies, type Work } from './job-builder.ts'
import type { Delivery, Job } from './job.ts'
import type { Backlog, LocalCheckpoint } from './ledger.ts'
import { Outage } from './outage.ts'
import { STORE_PAUSES } from './saver.ts'

const LONGEST_RETRY_PAUSE_MS = 60_000
/** An outage with so few suspects may be a few bad events after all. They are parked once it has lasted for minutes. */
const FEW_SUSPECTS = 16
const PATIENCE_PER_ATTEMPT_MS = 24_000
const MIN_PATIENCE_MS = 480_000
/** An aggregate that recovers after so many attempts suggests that the others would too. They are woken at most this often. */
const LONG_FAILURE_ATTEMPTS = 3
const WAKE_SPACING_MS = 5000
const LONG_OUTAGE_MS = 30_000
const CONTENTIONS_TO_REPORT = 5

export class Scheduler {
  readonly sizer: BatchSizer
  /** Their checkpoints are being handed over, so nothing of them starts any more. */
  readonly retiring = new Set<LocalCheckpoint>()
  readonly #queues: AggregateQueues
  readonly #outage: Outage
  readonly #jobs: JobBuilder
  #pausedUntil = -Infinity
  #wokenAt = -Infinity
  #contentions = 0
  /** Of the last call, if it failed. It holds for as long as that call's first row is unhandled. */
  #failure: { readonly text: string; readonly backlog: Backlog; readonly position: number } | undefined

  constructor(private readonly dependencies: SchedulerDependencies) {
    const { subscription, runtime, maxBytes, onChange } = dependencies
    this.sizer = new BatchSizer(isReaction(subscription) ? 1 : subscription.maxBatchSize)
    this.#queues = new AggregateQueues(runtime.deadlines, maxBytes, onChange)
    this.#outage = new Outage(runtime.clock, subscription.retryDelayMs, subscription.ordered)
    this.#jobs = new JobBuilder(dependencies, this.#queues, this.#outage, this.retiring)
  }

  get error(): string | null {
    const failure = this.#failure
    if (failure?.backlog.position !== failure?.position) this.#failure = undefined
    return this.#failure?.text ?? null
  }

  get isInOutage(): boolean {
    return this.#outage.isOn
  }

  get isInLongOutage(): boolean {
    return this.#outage.isOn && this.#outage.durationMs >= LONG_OUTAGE_MS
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
    if (this.#outage.isOn) this.#limitOutage()
    if (this.#outage.isOn) {
      const retry = (suspect: Backlog): Work | undefined =>
        this.#queues.stateOf(suspect) === 'busy' ? undefined : this.#jobs.soloJob(suspect, 1)
      return this.#outage.next(retry, () => this.#jobs.next(now, 1, true))
    }
    const work = this.#jobs.next(now, this.sizer.limit, takesNewRows)
    const { inbox } = this.dependencies
    // Nothing else can be tried, so a lone failure counts against its aggregate.
    if (work === undefined && (!this.#jobs.mayTakeRows || (inbox.size === 0 && !inbox.isBehind))) this.#judgeSuspects()
    return work
  }

  /** The answer to a query. The rows are not empty, and end at the backlog's `lastPosition` or before. */
  loaded(backlog: Backlog, rows: readonly FeedRow[]): Job | undefined {
    // Later rows that were read before the erasure must not be delivered after those that it has removed.
    if (rows.some(({ isBlanked }) => isBlanked)) {
      this.dependencies.inbox.blank(backlog.checkpoint.slot, backlog.id)
      this.blank(backlog)
    }
    if (rows[0]!.position > backlog.position) backlog.advance(rows[0]!.position)
    for (const row of rows) this.#queues.keep({ backlog, row, number: 0 })
    this.#jobs.reopen(backlog)
    const isReady = this.#queues.heldAt(backlog, backlog.position) && this.#queues.stateOf(backlog) === 'ready'
    return isReady
      ? (this.#jobs.soloJob(backlog, this.#outage.isOn ? 1 : this.sizer.limit) as Job | undefined)
      : undefined
  }

  /** The query has failed. */
  loadLater(backlog: Backlog, pauseMs: number): void {
    this.#queues.readyAfter(backlog, pauseMs)
  }

  succeeded(job: Job): void {
    const queues = this.#queues
    this.#failure = undefined
    this.#contentions = 0
    if (!job.isSolo) this.sizer.succeeded(job.commands)
    const [first] = job.deliveries as [Delivery]
    const hasRecovered = this.#outage.suspects.delete(first.backlog)
    if (first.backlog.attempts >= LONG_FAILURE_ATTEMPTS) this.#wakeWaiting()
    for (const [backlog, end] of job.ends) {
      if (job.nextIndex === 0) backlog.advance(end)
      else {
        backlog.advance(backlog.position, job.nextIndex)
        queues.keep(first)
      }
      if (!backlog.isFinished) Object.assign(queues.of(backlog), { failsAlone: false, batchSize: 2 * job.commands })
      this.#jobs.reopen(backlog)
    }
    if (hasRecovered || this.#outage.suspects.size > 0) this.#clearSuspects(hasRecovered)
  }

  failed(job: Job, error: unknown, hasTimedOut: boolean): void {
    const { subscription } = this.dependencies
    const [{ backlog }] = job.deliveries as [Delivery]
    const text = this.#noteFailure(job, error)
    if (job.commands === 1) {
      backlog.error = text
      backlog.time = job.deliveries[0]!.row.time
      backlog.attempts += Number(!this.#outage.isOn)
    }
    const mustPark = job.commands === 1 && error instanceof RepeatRiskError
    if (!job.isSolo && !this.#outage.isOn && !isReaction(subscription) && !mustPark) {
      const mayRetry = job.commands > 1 || (backlog.attempts === 1 && subscription.maxAttempts > 1)
      const next = this.sizer.failed(job.commands, mayRetry, hasTimedOut)
      if (next !== 'blame') return this.#putBack(job, next === 'retry' ? this.#retryPauseMs(1) : 0)
    }
    if (job.commands > 1 && !job.isSolo) return this.#putBack(job, 0)
    this.#queues.of(backlog).batchSize = 1
    this.#holdAgain(job)
    if (job.commands > 1 || this.#isCutShort(backlog)) return this.#jobs.reopen(backlog)
    this.#queues.setState(backlog, 'waiting')
    if (mustPark || this.#queues.of(backlog).failsAlone) this.#setAside(backlog, mustPark)
    else this.#outage.suspects.add(backlog)
  }

  /** The job's transaction has lost to another. That counts against no aggregate, but shows if it goes on. */
  contended(job: Job, error: unknown): void {
    if (++this.#contentions >= CONTENTIONS_TO_REPORT) this.#noteFailure(job, error)
    this.#putBack(job, backoffMs(this.dependencies.runtime.clock, this.#contentions, STORE_PAUSES))
  }

  /** The backlog has come from the store, at the start or after a resume. */
  restored(backlog: Backlog): void {
    if (this.#failure?.backlog === backlog) this.#failure = undefined
    // Whoever has resumed it has accepted the risk.
    if (!backlog.parked && backlog.attempts === 0 && RepeatRiskError.describes(backlog.error))
      backlog.triedSince = undefined
    const hasFailed = backlog.attempts > 0 || backlog.error !== null
    Object.assign(this.#queues.of(backlog), { failsAlone: hasFailed, batchSize: hasFailed ? 1 : Infinity })
    if (backlog.parked) this.#queues.setState(backlog, 'stopped')
    else if (backlog.attempts > 0) this.#queues.readyAfter(backlog, this.#retryPauseMs(backlog.attempts))
    else this.#jobs.reopen(backlog)
  }

  /** Forgets what may be personal data of an erased aggregate. */
  blank(backlog: Backlog): void {
    this.#failure = undefined
    backlog.error = null
    backlog.stored &&= { ...backlog.stored, error: null }
    this.#queues.blank(backlog)
    this.#jobs.blank(backlog)
  }

  /** The checkpoint has left the ledger. */
  forget(checkpoint: LocalCheckpoint): void {
    this.retiring.delete(checkpoint)
    for (const backlog of checkpoint.backlogs.values()) {
      // Its rows in the stream then count as handled, and are dropped.
      backlog.position = Infinity
      this.#queues.remove(backlog)
      this.#outage.clear(backlog)
    }
  }

  close(): void {
    this.#queues.close()
  }

  #noteFailure(job: Job, error: unknown): string {
    const { subscription, runtime } = this.dependencies
    const [{ backlog }] = job.deliveries as [Delivery]
    const text = storableText(error)
    this.#failure = { text, backlog, position: backlog.position }
    const message = `The handler of "${subscription.name}" failed, and will be tried again: ${text}`
    runtime.reporter.notify({ level: 'warn', kind: 'handler-failed', subject: subscription.name, message, error })
    return text
  }

  /** The job's rows come next, after a pause of the whole worker. */
  #putBack(job: Job, pauseMs: number): void {
    this.#pausedUntil = this.dependencies.runtime.clock.now() + pauseMs
    if (job.isSolo) this.#holdAgain(job)
    else this.#jobs.returnToStream(job.deliveries)
    for (const backlog of job.ends.keys()) this.#jobs.reopen(backlog)
  }

  /** Keeps a few bad aggregates, or ones with long queues, from passing for an outage for ever. */
  #limitOutage(): void {
    const { subscription, onChange } = this.dependencies
    const { suspects, durationMs } = this.#outage
    const patienceMs = Math.max(subscription.maxAttempts * PATIENCE_PER_ATTEMPT_MS, MIN_PATIENCE_MS)
    if (suspects.size <= FEW_SUSPECTS && durationMs >= patienceMs) {
      for (const backlog of suspects) if (this.#queues.stateOf(backlog) !== 'busy') this.#setAside(backlog, true)
    } else if (!subscription.ordered && !this.#jobs.mayTakeRows && suspects.size < MAX_SET_ASIDE / 2) {
      for (const backlog of suspects) {
        if (backlog.mayBePassed) continue
        backlog.mayBePassed = true
        onChange()
      }
    }
  }

  /** Retries them now, oldest first. That attempt is on top of their schedule, so it does not count. */
  #wakeWaiting(): void {
    const now = this.dependencies.runtime.clock.now()
    if (now < this.#wokenAt + WAKE_SPACING_MS) return
    this.#wokenAt = now
    for (const backlog of this.#queues.waiting().sort((a, b) => (a.time ?? 0) - (b.time ?? 0))) {
      backlog.attempts = Math.max(backlog.attempts - 1, 0)
      this.#queues.setState(backlog, 'ready')
    }
  }

  #warnOfOvertaking([first, ...others]: readonly Backlog[]): void {
    const { subscription, runtime, types } = this.dependencies
    if (!subscription.ordered || first === undefined) return
    const failing = `${types[first.checkpoint.kind]!.label} ${quote(first.id)}${others.length > 0 ? ` and ${others.length} more` : ''}`
    const message = `The subscription "${subscription.name}" has handled a later command ahead of ${failing}, for which its handler failed. If its read model depends on that order, rebuild it once the cause is fixed.`
    runtime.reporter.notify({ level: 'warn', kind: 'order-overtaken', subject: subscription.name, message })
  }

  /** A failure proves nothing if the rows are gone, or if this node is handing the work over and may be stopping. */
  #isCutShort(backlog: Backlog): boolean {
    return this.#queues.of(backlog).erasedAt > backlog.position || this.retiring.has(backlog.checkpoint)
  }

  #holdAgain(job: Job): void {
    // The handler may have changed the events that it was given.
    for (const delivery of job.deliveries) this.#queues.keep({ ...delivery, events: undefined })
  }

  /** A call has succeeded. Unless it was a suspect's, that shows that the suspects fail for reasons of their own. */
  #clearSuspects(hasRecovered: boolean): void {
    const suspects = [...this.#outage.suspects]
    for (const backlog of suspects) this.#queues.of(backlog).failsAlone = !hasRecovered
    if (!hasRecovered) this.#warnOfOvertaking(suspects)
    if (hasRecovered || this.#outage.isOn) {
      const idle = suspects.filter((backlog) => this.#queues.stateOf(backlog) !== 'busy')
      this.#jobs.returnToStream(
        idle.flatMap((backlog) => this.#queues.takeHeld(backlog)).sort((a, b) => a.number - b.number),
      )
      for (const backlog of idle) this.#jobs.reopen(backlog)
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

  #setAside(backlog: Backlog, mustPark = false): void {
    const { subscription, runtime, types, onChange } = this.dependencies
    const { checkpoint, id, attempts, error } = backlog
    backlog.mayBePassed = true
    backlog.parked = mustPark || (attempts >= subscription.maxAttempts && !this.#outage.isOn)
    checkpoint.noteChange()
    onChange()
    if (!backlog.parked) return this.#queues.readyAfter(backlog, this.#retryPauseMs(Math.max(attempts, 1)))
    this.#queues.setState(backlog, 'stopped')
    this.#outage.clear(backlog)
    const { name } = subscription
    const message = `The subscription "${name}" has parked ${types[checkpoint.kind]!.label} ${quote(id)} at attempt ${attempts}: ${error}. Fix the cause, then call node.subscription(${quote(name)}).resume().`
    runtime.reporter.notify({ level: 'error', kind: 'aggregate-parked', subject: name, message })
  }

  #retryPauseMs(attempts: number): number {
    const { subscription, runtime } = this.dependencies
    const firstMs = subscription.retryDelayMs
    return backoffMs(runtime.clock, attempts, { firstMs, maxMs: Math.max(LONGEST_RETRY_PAUSE_MS, firstMs) })
  }
}
