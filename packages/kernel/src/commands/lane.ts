// One aggregate's commands, in order: load, decide, commit, answer.
//
// A pure command is decided on the state in memory, without asking the log. If that state was stale or the request id is
// a duplicate, the append conflicts. Only then does the lane catch up and look up the request ids. While
// duplicates are common, it looks them up first.
import { ResultCodes } from '@wow/cluster-core'
import { backoffMs, errorText, nameOf, nextTurn, type Backoff } from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import { LoadError, notExecuted, STOPPING, type KernelOutcome, type OwnPlace, type Unlogged } from '../data/outcomes.ts'
import type { AppendFailure, BatchCapacity, CommitOutcome, GroupCommit } from '../log/group-commit.ts'
import type { LogClient, Runtime } from '../log/log-client.ts'
import { readStoreClock, type StoreClock } from '../log/store-clock.ts'
import type { Head } from '../state/head.ts'
import type { History } from '../state/history.ts'
import type { TimeSlice } from '../state/time-slice.ts'
import { lostCauseOutcome } from './causes.ts'
import type { Decider } from './decider.ts'
import { duplicateOutcome } from './duplicates.ts'
import { LaneQueue } from './lane-queue.ts'
import { PendingAppend, withRowPlace, type CommitListener } from './pending-append.ts'
import type { PendingCommand, Submission } from './pending-command.ts'
import type { RepeatRate } from './repeat-rate.ts'

const CONTENTION_PAUSES: Backoff = { firstMs: 2, maxMs: 50 }
const RESEND_PAUSES: Backoff = { firstMs: 10, maxMs: 250 }
const MAX_LOOK_UPS = 256

/** The same for all lanes of one kind of aggregate. */
export interface LaneDependencies {
  readonly type: AggregateType
  readonly decider: Decider
  readonly repeats: RepeatRate
  readonly groupCommit: GroupCommit
  readonly log: LogClient
  readonly timeSlice: TimeSlice
  /** Absent if the log has no `timers` port, which retention needs. */
  readonly storeClock: StoreClock | undefined
  readonly listener: CommitListener
  readonly runtime: Runtime
  readonly laneCapacity: number
}

export class Lane {
  readonly #queue = new LaneQueue()
  #isWorking = false
  #racesLost = 0
  /** After a conflict, the next append takes only the commands that were looked up, so that it can succeed. */
  #nextAppendLimit = Infinity

  /** `partitionIndex` is a number for the aggregate's context and partition. */
  constructor(
    private readonly dependencies: LaneDependencies,
    private readonly history: History,
    private readonly partitionIndex: number,
    private readonly onIdle: () => void,
  ) {}

  get isWorking(): boolean {
    return this.#isWorking
  }

  submit(submission: Submission): KernelOutcome | Promise<KernelOutcome> {
    const { laneCapacity, runtime } = this.dependencies
    if (this.#queue.open >= laneCapacity) {
      const message = `${nameOf(submission.command)} has ${laneCapacity} open commands, which is the laneCapacity`
      return notExecuted(ResultCodes.BUSY, message)
    }
    const pending = this.#queue.add(submission, runtime, !this.#isWorking)
    if (!this.#isWorking) void this.#work()
    return pending.outcome
  }

  /** Withdraws all commands but those whose rows may be on their way to the log. */
  stop(): void {
    for (const pending of this.#queue.takeAll()) pending.withdraw(STOPPING)
  }

  async #work(): Promise<void> {
    const { history } = this
    this.#isWorking = true
    for (let next = this.#queue.first; next; next = this.#queue.first) {
      const { arrivals } = this.#queue
      try {
        if (next.parsing) await Promise.race([next.parsing, next.outcome])
        else if (this.dependencies.decider.doesIo(next, history.head)) await this.#commitWithIo(next)
        else if (this.#needsLookUp(next)) await this.#settleDuplicates(this.#queue.firstFew(MAX_LOOK_UPS))
        else if (history.head === undefined) await history.refresh()
        else await this.#commitPure()
      } catch (error) {
        await this.#failLoad(LoadError.from(error, history.stream), arrivals)
      }
      this.#queue.forgetTaken()
    }
    this.#isWorking = false
    this.onIdle()
  }

  #needsLookUp(pending: PendingCommand): boolean {
    return !pending.wasLookedUp && this.dependencies.repeats.isHigh
  }

  /** With a backlog, the next append leaves before the last one is answered, so the log and this node work at once. */
  async #commitPure(): Promise<void> {
    const { groupCommit, runtime } = this.dependencies
    let append!: PendingAppend
    const commitQueued = (): Promise<CommitOutcome> =>
      groupCommit.commit(this.partitionIndex, (capacity) => (append = this.#decideQueued(capacity)))
    let outcome = await commitQueued()
    while (typeof outcome === 'number' && !append.hasUnlogged && groupCommit.isWorthOverlapping(this.#queue.waiting)) {
      const committed = append
      this.#advance(committed)
      this.#queue.forgetTaken()
      const next = commitQueued()
      await nextTurn(runtime.clock)
      this.#answer(committed, outcome)
      outcome = await next
    }
    return this.#finish(append, outcome)
  }

  /** Runs when the batch starts. It decides the queued pure commands, as far as the batch has room. */
  #decideQueued(capacity: BatchCapacity): PendingAppend {
    const { decider, groupCommit, type, runtime } = this.dependencies
    const append = this.#newAppend(this.history.head!)
    const half = Math.ceil(this.#queue.open / 2)
    const limit = Math.min(this.#nextAppendLimit, groupCommit.isWorthOverlapping(half) ? half : Infinity)
    const now = runtime.clock.wallNow()
    this.#nextAppendLimit = Infinity
    for (let next = this.#queue.first; next; next = this.#queue.first) {
      if (next.parsing || decider.doesIo(next, append.head) || append.entries.length >= limit || append.fills(capacity))
        break
      if (append.entries.length > 0 && this.#needsLookUp(next)) break
      // A busy event loop may have kept the command's timer from firing.
      next.withdrawIfOverdue()
      if (next.isSettled) continue
      this.#queue.takeFirst()
      // Before the user's code runs, since that could abort the caller's signal.
      next.markCommitting()
      const earlier = append.rowOf(next.command.requestId)
      if (earlier) append.addDuplicate(next, duplicateOutcome(earlier, next, type), earlier)
      else append.add(next, decider.decide(next, append.head, now))
      // Time is up, which closes the batch for all lanes.
      if (runtime.clock.now() >= capacity.closesAt) capacity.commands = 0
    }
    return append.subtractFrom(capacity)
  }

  /** I/O should not be repeated without need, so the state and the request id are checked against the log first. */
  async #commitWithIo(pending: PendingCommand): Promise<void> {
    const { decider, groupCommit, timeSlice, runtime } = this.dependencies
    const [head] = await Promise.all([this.history.refresh(), this.#settleDuplicates([pending])])
    while (timeSlice.isSpent) await timeSlice.next()
    pending.withdrawIfOverdue()
    if (pending.isSettled || head.erased) return
    this.#queue.takeFirst()
    pending.markDoingIo()
    const deciding = decider.decideWithIo(pending, head, runtime.clock.wallNow())
    const decided = await Promise.race([deciding, pending.outcome.then(() => undefined)])
    if (decided === undefined || pending.isSettled) return
    if (decided.row === undefined) return this.#settleUnlogged(pending, decided)
    pending.markCommitting()
    const append = this.#newAppend(head)
    append.add(pending, decided)
    return this.#finish(
      append,
      await groupCommit.commit(this.partitionIndex, (capacity) => append.subtractFrom(capacity)),
    )
  }

  #newAppend(base: Head): PendingAppend {
    const { type, storeClock } = this.dependencies
    const kept = type.retention && { decidedAt: storeClock!.earliest, keepMs: type.retention.keepMs }
    return new PendingAppend(this.history.stream, base, kept)
  }

  #finish(append: PendingAppend, outcome: CommitOutcome): void | Promise<void> {
    if (outcome === 'conflict') return this.#recoverFromConflict(append)
    if (typeof outcome === 'object') return this.#recoverFromFailure(append, outcome)
    if (outcome === 'no-rows') this.#racesLost = 0
    else {
      this.#advance(append)
      this.#answer(append, outcome)
    }
    if (append.hasUnlogged) return this.#confirmUnlogged(append)
  }

  #advance(committed: PendingAppend): void {
    this.#racesLost = 0
    this.history.update(committed.head, committed.base)
    this.dependencies.repeats.addNew(committed.rows.length)
  }

  #answer(append: PendingAppend, firstOffset: number): void {
    const shift = firstOffset - append.rows[0]!.position
    let waited: OwnPlace[] | undefined
    for (const { pending, outcome, row } of append.entries) {
      if (row === undefined) continue
      const placed = withRowPlace(outcome, row.position, row.position + shift, pending.context)
      if (placed !== outcome) (waited ??= []).push(placed.row!)
      pending.settle(placed)
    }
    this.dependencies.listener.committed(append, firstOffset, waited)
  }

  /** The log has not checked an outcome without a row: its state may be stale, or its request id a duplicate. */
  async #confirmUnlogged(append: PendingAppend): Promise<void> {
    const entries = append.entries.filter(({ row }) => !row)
    // Rows that committed prove that the state was the latest.
    const latest = append.rows.length > 0 ? append.base : this.history.refresh()
    const [{ token }] = await Promise.all([latest, this.#settleDuplicates(entries.map(({ pending }) => pending))])
    for (const entry of entries) {
      const { parsed, command } = entry.pending
      const dependsOnState = 'body' in parsed || append.base.erased || command.timer !== undefined
      if (token === append.base.token || !dependsOnState) this.#settleUnlogged(entry.pending, entry)
    }
    this.#putBack()
  }

  async #recoverFromConflict(append: PendingAppend): Promise<void> {
    const { clock, deadlines } = this.dependencies.runtime
    const commands = append.entries.map(({ pending }) => pending)
    for (const pending of commands) pending.markConflicted()
    this.#putBack()
    if (this.#racesLost > 0) await deadlines.sleep(backoffMs(clock, this.#racesLost, CONTENTION_PAUSES))
    const [head] = await Promise.all([this.history.refresh(), this.#settleDuplicates(commands)])
    if (head.token !== append.base.token) this.#racesLost++
    else await Promise.all([append.causes && this.#settleLostCauses(commands), this.#correctClock(append)])
    this.#nextAppendLimit = commands.filter((pending) => !pending.isSettled).length || Infinity
  }

  /** The append may have expired because this node misjudges the store's clock. Then the next one would too. */
  async #correctClock({ expiresAt, stream }: PendingAppend): Promise<void> {
    const { log, storeClock } = this.dependencies
    if (expiresAt !== undefined) await readStoreClock(log, storeClock!, stream.service).catch(() => {})
  }

  async #recoverFromFailure(append: PendingAppend, { error, isInDoubt }: AppendFailure): Promise<void> {
    if (isInDoubt) return this.#resend(append, error)
    const message = `The log did not take the command for ${nameOf(append.stream)}: ${errorText(error)}`
    for (const { pending } of append.entries) pending.settle(notExecuted(ResultCodes.STORE_UNAVAILABLE, message))
  }

  /**
   * An append in doubt may still commit, so not finding its rows proves nothing. The same rows are sent again until they
   * commit or conflict. Commands whose wait ends meanwhile are UNKNOWN.
   */
  async #resend(append: PendingAppend, cause: unknown): Promise<void> {
    const { groupCommit, log, runtime, type } = this.dependencies
    const { stream, rows, entries } = append
    const message = `The log did not say whether it committed the command for ${nameOf(stream)}: ${errorText(cause)}`
    const commands = entries.filter(({ row }) => row).map(({ pending }) => pending)
    for (let failures = 1; ; failures++) {
      for (const pending of commands)
        if (pending.isOverdue || log.isStopping) pending.settle({ status: 'unknown', message })
      if (commands.every((pending) => pending.isSettled)) return this.#putBack()
      await runtime.deadlines.sleep(backoffMs(runtime.clock, failures, RESEND_PAUSES))
      const outcome = await groupCommit.commit(this.partitionIndex, (capacity) => append.subtractFrom(capacity))
      if (typeof outcome === 'number') return this.#finish(append, outcome)
      if (outcome !== 'conflict') continue
      // The conflict may be with the first attempt. Its rows commit all or none, so one look-up is enough.
      const stored = await log.find({ stream, requestId: rows[0]!.requestId }).catch(() => null)
      if (stored === null) continue
      if (stored?.token === rows[0]!.token) return this.#finish(append, stored.offset)
      if (!type.retention) return this.#finish(append, 'conflict')
      // Retention may have deleted these rows since, or may delete what conflicts with them before the first attempt arrives.
      for (const pending of commands) pending.settle({ status: 'unknown', message })
      return this.#putBack()
    }
  }

  /** `arrivals` is how many commands had arrived when the load began. */
  async #failLoad({ outcome, cause, isLogUnavailable }: LoadError, arrivals: number): Promise<void> {
    // The unreadable row may be gone by now, so commands that arrived later load again.
    const commands = this.#queue.takeAll(isLogUnavailable ? Infinity : arrivals)
    if (!isLogUnavailable) await this.#settleDuplicates(commands).catch(() => {})
    for (const pending of commands) this.#settleUnlogged(pending, { outcome, error: cause })
  }

  /** Gives the logged outcome to each command whose request id has one. No row is kept, since rows may be large. */
  #settleDuplicates(commands: readonly PendingCommand[]): Promise<unknown> {
    const { log, repeats, type } = this.dependencies
    const lookUps = commands.map(async (pending) => {
      if (pending.isSettled) return
      const row = await log.find({ stream: this.history.stream, requestId: pending.command.requestId })
      pending.wasLookedUp = true
      if (row === undefined) return
      repeats.addRepeat()
      pending.settle(withRowPlace(duplicateOutcome(row, pending, type), row.position, row.offset, pending.context))
    })
    return Promise.all(lookUps)
  }

  #settleLostCauses(commands: readonly PendingCommand[]): Promise<unknown> {
    const lookUps = commands.map(async (pending) => {
      if (pending.isSettled) return
      const outcome = await lostCauseOutcome(this.dependencies.log, pending.command, this.history.stream)
      if (outcome) pending.settle(outcome)
    })
    return Promise.all(lookUps)
  }

  #settleUnlogged(pending: PendingCommand, { outcome, error }: Unlogged): void {
    const { type, runtime } = this.dependencies
    if (!pending.isSettled && 'status' in outcome && outcome.status === 'failed') {
      const subject = `${type.label} ${pending.command.type}`
      runtime.reporter.notify({ level: 'error', kind: 'command-failed', subject, message: outcome.message!, error })
    }
    pending.settle(outcome)
  }

  #putBack(): void {
    this.#queue.putBack(this.dependencies.log.isStopping ? STOPPING : undefined)
  }
}
