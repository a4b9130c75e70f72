// Gives a worker its next job, and decides what follows when a job succeeds or fails.
import { backoffMs, quote } from '@wow/cluster-core/toolkit'
import type { FeedRow } from '../../ports/partition-feed.ts'
import { isReaction } from '../subscription.ts'
import { AggregateQueues } from './aggregate-queues.ts'
import { BatchSizer } from './batch-sizer.ts'
import { JobBuilder, storableText, type SchedulerDependencies, type Work } from './job-builder.ts'
import type { Delivery, Job } from './job.ts'
import type { Backlog, LocalCheckpoint } from './ledger.ts'
import { Outage } from './outage.ts'

const LONGEST_RETRY_PAUSE_MS = 60_000

export class Scheduler {
  readonly sizer: BatchSizer
  /** Their checkpoints are being handed over, so nothing of them starts any more. */
  readonly retiring = new Set<LocalCheckpoint>()
  /** Of the last call, if it failed. */
  error: string | null = null
  readonly #queues: AggregateQueues
  readonly #outage: Outage
  readonly #jobs: JobBuilder
  #pausedUntil = -Infinity

  constructor(private readonly dependencies: SchedulerDependencies) {
    const { subscription, runtime, maxBytes, onChange } = dependencies
    this.sizer = new BatchSizer(isReaction(subscription) ? 1 : subscription.maxBatchSize)
    this.#queues = new AggregateQueues(runtime.deadlines, maxBytes, onChange)
    this.#outage = new Outage(runtime.clock, subscription.retryDelayMs)
    this.#jobs = new JobBuilder(dependencies, this.#queues, this.#outage, this.retiring)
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
    if (rows[0]!.position > backlog.position) backlog.advance(rows[0]!.position)
    for (const row of rows) this.#queues.keep({ backlog, row, number: 0 })
    this.#jobs.reopen(backlog)
    const isReady = this.#queues.heldAt(backlog, backlog.position) && this.#queues.stateOf(backlog) === 'ready'
    return isReady
      ? (this.#jobs.soloJob(backlog, this.#outage.isOn ? 1 : this.sizer.limit) as Job | undefined)
      : undefined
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
      this.#jobs.reopen(backlog)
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
    if (job.commands > 1 || this.#isCutShort(backlog)) return this.#jobs.reopen(backlog)
    this.#queues.setState(backlog, 'waiting')
    if (this.#queues.of(backlog).failsAlone) this.#setAside(backlog)
    else this.#outage.suspects.add(backlog)
  }

  /** The job's rows come next, after a pause of the whole worker. */
  putBack(job: Job, pauseMs: number): void {
    this.#pausedUntil = this.dependencies.runtime.clock.now() + pauseMs
    if (job.isSolo) this.#holdAgain(job)
    else this.#jobs.returnToStream(job.deliveries)
    for (const backlog of job.ends.keys()) this.#jobs.reopen(backlog)
  }

  /** The backlog has come from the store, at the start or after a resume. */
  restored(backlog: Backlog): void {
    const hasFailed = backlog.attempts > 0 || backlog.error !== null
    Object.assign(this.#queues.of(backlog), { failsAlone: hasFailed, batchSize: hasFailed ? 1 : Infinity })
    if (backlog.parked) this.#queues.setState(backlog, 'stopped')
    else if (backlog.attempts > 0) this.#queues.readyAfter(backlog, this.#retryPauseMs(backlog.attempts))
    else this.#jobs.reopen(backlog)
  }

  /** Forgets what may be personal data of an erased aggregate. */
  blank(backlog: Backlog): void {
    if (backlog.error === this.error) this.error = null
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

  #setAside(backlog: Backlog): void {
    const { subscription, runtime, types, onChange } = this.dependencies
    const { checkpoint, id, attempts, error } = backlog
    backlog.mayBePassed = true
    backlog.parked = attempts >= subscription.maxAttempts && !this.#outage.isOn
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
