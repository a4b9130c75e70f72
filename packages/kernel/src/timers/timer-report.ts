import type { AggregateKey, Result } from '@wow/cluster-core'
import { nameOf, quote } from '@wow/cluster-core/internal'
import type { LogClient } from '../log/log-client.ts'
import type { StoreClock } from '../log/store-clock.ts'
import type { SummaryLimits, TimerScope, TimerSummary } from '../ports/timer-index.ts'
import type { DueQueue } from './due-queue.ts'

/** A timer is overdue once it is this late. */
const OVERDUE_MS = 1000
/** A backlog that is this late is listed among the node's problems. */
const PROBLEM_MS = 10_000
const SPACING_MS = 1000
/** Counting is work for the store, so a large count is refreshed less often. */
const SPACING_PER_TIMER_MS = 0.05
const LIMITS: SummaryLimits = { maxCount: 100_000, maxFailures: 20 }
const MAX_ERROR_LENGTH = 500
const NOTHING: TimerSummary = { overdue: 0, failing: 0, failures: [] }

export interface FailingTimer extends AggregateKey {
  readonly name: string
  readonly dueAt: number
  readonly attempts: number
  readonly error: string
}

/** For the partitions that one node owns. The counts stop at 100,000, and may be a few seconds old. */
export interface TimerStatus {
  /** How many timers' commands this node has had logged since it started. */
  readonly fired: number
  /** How many are more than a second late, the failing ones included. */
  readonly overdue: number
  /** How late the oldest of those is, or 0. */
  readonly lateMs: number
  /** How many have been tried without being logged. */
  readonly failing: number
  /** The oldest 20 of those. */
  readonly failures: FailingTimer[]
}

export const NO_TIMER_STATUS: TimerStatus = { fired: 0, overdue: 0, lateMs: 0, failing: 0, failures: [] }

/** Keeps the status of a node's timers. It asks the store only while some are overdue or failing. */
export class TimerReport {
  #summary = NOTHING
  #fired = 0
  #isOutdated = false
  #nextCheckAt = -Infinity

  constructor(
    private readonly log: LogClient,
    private readonly storeClock: StoreClock,
    private readonly queue: DueQueue,
    private readonly onChecked: () => void,
  ) {}

  get failing(): number {
    return this.#summary.failing
  }

  get status(): TimerStatus {
    const { overdue, failing } = this.#summary
    const failures = this.#summary.failures.map(({ context, aggregate, id, name, dueAt, attempts, error }) => {
      return { context, aggregate, id, name, dueAt, attempts, error: error.slice(0, MAX_ERROR_LENGTH) }
    })
    const oldest = Math.min(overdue > 0 ? this.queue.earliestDueAt : Infinity, failures[0]?.dueAt ?? Infinity)
    const lateMs = Math.max(this.storeClock.earliest - oldest, 0)
    return { fired: this.#fired, overdue: overdue + failing, lateMs, failing, failures }
  }

  noteLogged(result: Result): void {
    if (!('duplicate' in result && result.duplicate)) this.#fired++
  }

  /** A timer has failed, or the node has other partitions. */
  invalidate(): void {
    this.#isOutdated = true
  }

  /** Starts a check if one is due, and returns when to be called again. */
  step(now: number, scope: () => TimerScope): number {
    if (now < this.#nextCheckAt) return this.#nextCheckAt
    const dueBy = this.storeClock.earliest - OVERDUE_MS
    const { overdue, failing } = this.#summary
    const needsStore = this.#isOutdated || overdue + failing > 0 || this.queue.earliestDueAt <= dueBy
    this.#nextCheckAt = needsStore ? Infinity : now + SPACING_MS
    if (needsStore) void this.#check(now, scope(), dueBy)
    return this.#nextCheckAt
  }

  async #check(now: number, scope: TimerScope, dueBy: number): Promise<void> {
    const { log } = this
    this.#isOutdated = false
    try {
      this.#summary = await log.poll('count timers', () => log.store.timers!.summarize(scope, dueBy, LIMITS))
    } catch {
      // The log client has reported it.
      this.#isOutdated = true
    }
    this.#nextCheckAt = now + SPACING_MS + (this.#summary.overdue + this.#summary.failing) * SPACING_PER_TIMER_MS
    this.onChecked()
  }
}

export function timerProblems({ overdue, lateMs, failing, failures: [oldest] }: TimerStatus): string[] {
  if (oldest !== undefined) {
    const count = failing === 1 ? 'A timer keeps' : `${failing} timers keep`
    return [`${count} failing. The oldest is ${quote(oldest.name)} of ${nameOf(oldest)}: ${oldest.error}`]
  }
  return lateMs < PROBLEM_MS ? [] : [`${overdue} timers are overdue, the oldest by ${Math.round(lateMs / 1000)} s.`]
}
