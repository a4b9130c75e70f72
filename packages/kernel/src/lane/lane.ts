// One aggregate's commands, in order: load, decide, commit, answer.
//
// A pure command is decided on whatever state is at hand, with no look-up. If that state was stale or the request id is
// a repeat, the log refuses the rows, and only then does the lane catch up and look the ids up.
import { ResultCodes } from '@wow/cluster-core'
import { backoffMs, errorText, type Backoff } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, placed, STOPPING, type Answer } from '../answers.ts'
import type { Decider } from '../decide/decider.ts'
import type { Stream } from '../event-log.ts'
import type { AggregateType, KernelParts } from '../kernel-parts.ts'
import type { CommitOutcome, Room } from '../log/group-commit.ts'
import type { History } from '../state/history.ts'
import { answerRepeats, giveUnlogged, isAboutHistory, turnAway } from './answer-without-row.ts'
import { CommandTrace } from './command-trace.ts'
import { LaneQueue } from './lane-queue.ts'
import { PendingCommand, type Submission } from './pending-command.ts'
import { Run } from './run.ts'
import { settleDoubt } from './settle-doubt.ts'

const CONTENTION_PAUSES: Backoff = { firstMs: 2, maxMs: 50 }

/** The aggregate that a lane works for. */
export interface LaneHost {
  readonly parts: KernelParts
  readonly type: AggregateType
  readonly decider: Decider
  readonly stream: Stream
  readonly slot: number
  readonly history: History
  onLaneIdle(): void
}

export class Lane {
  working = false
  readonly #queue = new LaneQueue()
  #racesLost = 0
  /** After a conflict, the next run takes only the commands that were looked up, so that it can succeed. */
  #nextRunLimit = Infinity

  constructor(private readonly host: LaneHost) {}

  submit(request: Submission): Answer | Promise<Answer> {
    const { deadlines, settings, reporter } = this.host.parts
    if (this.#queue.open >= settings.laneCapacity) {
      return notExecutedAnswer(
        ResultCodes.BUSY,
        `The aggregate has ${settings.laneCapacity} open commands, its laneCapacity`,
      )
    }
    const pending = new PendingCommand(request, deadlines, !this.working)
    const trace = request.context.riders?.trace
    if (trace !== undefined) pending.stages = new CommandTrace(reporter, request.command, trace)
    this.#queue.add(pending)
    if (!this.working) void this.#work()
    return pending.answer
  }

  /** All but those whose rows may be on their way to the log. */
  withdrawAll(answer: Answer): void {
    for (const pending of this.#queue.takeAll()) pending.withdraw(answer)
  }

  async #work(): Promise<void> {
    const { history, decider } = this.host
    this.working = true
    for (let next = this.#queue.first; next; next = this.#queue.first) {
      const { arrivals } = this.#queue
      try {
        if (next.parsing) await Promise.race([next.parsing, next.answer])
        else if (decider.doesIo(next, history.head)) await this.#runWithIo(next)
        else if (history.head === undefined) await history.refresh()
        else await this.#runPure()
      } catch (error) {
        // The row at fault may have been lost before the later commands came, so those get a load of their own.
        await turnAway(this.host, this.#queue.takeAll(isAboutHistory(error) ? arrivals : Infinity), error)
      }
      this.#queue.forgetTaken()
    }
    this.working = false
    this.host.onLaneIdle()
  }

  async #runPure(): Promise<void> {
    let run!: Run
    const outcome = await this.host.parts.groupCommit.commit(this.host.slot, (room) => (run = this.#decideRun(room)))
    return this.#conclude(run, outcome)
  }

  #decideRun(room: Room): Run {
    const { decider, history, parts } = this.host
    const run = new Run(this.host, history.head!)
    const limit = Math.min(room.commands, this.#nextRunLimit)
    const now = parts.clock.wallNow()
    this.#nextRunLimit = Infinity
    for (
      let next = this.#queue.first;
      next && !next.parsing && !decider.doesIo(next, run.head);
      next = this.#queue.first
    ) {
      if (run.steps.length >= limit || run.bytes >= room.bytes) break
      // A busy event loop may have kept its timer from firing.
      next.checkTime()
      if (next.answered) continue
      this.#queue.takeFirst()
      // Before the user's code runs, since that could abort the caller's signal.
      next.phase = 'committing'
      if (!run.addRepeat(next)) run.add(next, decider.decide(next, run.head, now), now)
      if (parts.clock.now() >= room.closesAt) {
        room.commands = 0
        break
      }
    }
    return run.takeRoom(room)
  }

  /** I/O should not be repeated lightly, so here the log is asked first. */
  async #runWithIo(pending: PendingCommand): Promise<void> {
    const { decider, history, parts, slot } = this.host
    const [head] = await Promise.all([history.refresh(), answerRepeats(this.host, [pending])])
    while (parts.timeSlice.isSpent) await parts.timeSlice.next()
    pending.checkTime()
    if (pending.answered || head.erased) return
    this.#queue.takeFirst()
    pending.phase = 'deciding'
    pending.didIo = true
    const now = parts.clock.wallNow()
    const verdict = await Promise.race([decider.decideWithIo(pending, head, now), pending.answer.then(() => undefined)])
    if (verdict === undefined || pending.answered) return
    pending.phase = 'committing'
    const run = new Run(this.host, head)
    run.add(pending, verdict, now)
    if (run.rows.length === 0) return giveUnlogged(this.host, run.steps[0]!)
    return this.#conclude(run, await parts.groupCommit.commit(slot, (room) => run.takeRoom(room)))
  }

  #conclude(run: Run, outcome: CommitOutcome): void | Promise<void> {
    if (outcome === 'conflict') return this.#recoverFromConflict(run)
    if (typeof outcome === 'object') return this.#recoverFromFailure(run, outcome.error, outcome.doubtful)
    this.#racesLost = 0
    if (outcome !== 'no-rows') this.#announce(run, outcome)
    if (run.steps.some((step) => !step.row)) return this.#confirmUnlogged(run)
  }

  #announce(run: Run, firstOffset: number): void {
    this.host.history.update(run.head, run.base)
    const shift = firstOffset - run.rows[0]!.position
    for (const { pending, answer, row } of run.steps)
      if (row) pending.settle(placed(answer, row.position, row.position + shift, pending.context))
    this.host.parts.onCommit(run, firstOffset)
  }

  /** An answer that leaves no row has not been checked by the log: its state may be stale, its id a repeat. */
  async #confirmUnlogged(run: Run): Promise<void> {
    const steps = run.steps.filter((step) => !step.row)
    const commands = steps.map((step) => step.pending)
    // Rows that committed prove that the run's state was the latest.
    const latest = run.rows.length > 0 ? run.base : this.host.history.refresh()
    const [{ token }] = await Promise.all([latest, answerRepeats(this.host, commands)])
    if (token === run.base.token) return steps.forEach((step) => giveUnlogged(this.host, step))
    for (const step of steps) if (!('body' in step.pending.parsed)) giveUnlogged(this.host, step)
    this.#putBack()
  }

  async #recoverFromConflict(run: Run): Promise<void> {
    const { history, parts } = this.host
    const commands = run.steps.map((step) => step.pending)
    for (const pending of commands) pending.contended = true
    this.#putBack()
    if (this.#racesLost > 0) await parts.deadlines.sleep(backoffMs(parts.clock, this.#racesLost, CONTENTION_PAUSES))
    const [head] = await Promise.all([history.refresh(), answerRepeats(this.host, commands)])
    if (head.token !== run.base.token) this.#racesLost++
    this.#nextRunLimit = commands.filter((pending) => !pending.answered).length || Infinity
  }

  async #recoverFromFailure(run: Run, error: unknown, doubtful: boolean): Promise<void> {
    if (doubtful) {
      const outcome = await settleDoubt(run, this.host, error)
      return outcome === 'given-up' ? this.#putBack() : this.#conclude(run, outcome)
    }
    const answer = notExecutedAnswer(
      ResultCodes.STORE_UNAVAILABLE,
      `The log did not take the command: ${errorText(error)}`,
    )
    for (const { pending } of run.steps) pending.settle(answer)
  }

  #putBack(): void {
    this.#queue.putBack(this.host.parts.stopping ? STOPPING : undefined)
  }
}
