// One aggregate's commands, in order: load, decide, commit, answer.
//
// A pure command is decided on whatever state is at hand, with no look-up. If that state was stale or the request id is
// a repeat, the log's unique keys refuse the rows, and only then does the lane catch up and look the ids up.
import { ResultCodes } from '@wow/cluster-core'
import { backoffMs, errorText, Queue, type Backoff } from '@wow/cluster-core/toolkit'
import { notExecuted, Obstacle, repeatedAnswer, STOPPING, type Answer } from '../answers.ts'
import type { Decider } from '../decide/decider.ts'
import type { Stream } from '../event-log.ts'
import type { AggregateType, KernelParts } from '../kernel-parts.ts'
import type { CommitOutcome, Room } from '../log/group-commit.ts'
import type { History } from '../state/history.ts'
import { PendingCommand, type Request } from './pending-command.ts'
import { Run, type Step } from './run.ts'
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
  readonly #queue = new Queue<PendingCommand>()
  /** Out of the queue, and maybe not yet answered. */
  #taken: PendingCommand[] = []
  #racesLost = 0
  /** After a conflict, the next run takes only the commands that were looked up, so that it can succeed. */
  #nextRunLimit = Infinity

  constructor(private readonly host: LaneHost) {}

  submit(request: Request): Answer | Promise<Answer> {
    const { deadlines, settings } = this.host.parts
    if (this.#queue.size + this.#taken.length >= settings.laneCapacity) {
      return notExecuted(ResultCodes.BUSY, `The aggregate has ${settings.laneCapacity} open commands, its laneCapacity`)
    }
    const pending = new PendingCommand(request, deadlines, !this.working)
    const entry = this.#queue.push(pending)
    pending.onAnswered = () => this.#queue.remove(entry)
    if (!this.working) void this.#work()
    return pending.answer
  }

  /** All but those whose rows may be on their way to the log. */
  withdrawAll(answer: Answer): void {
    for (const pending of [...this.#taken, ...this.#takeAll()]) pending.withdraw(answer)
  }

  async #work(): Promise<void> {
    const { history, decider } = this.host
    this.working = true
    for (let next = this.#queue.peek(); next; next = this.#queue.peek()) {
      try {
        if (decider.doesIo(next)) await this.#runWithIo(next)
        else if (history.head === undefined) await history.refresh()
        else await this.#runPure()
      } catch (error) {
        await this.#turnAllAway(error)
      }
      this.#taken = []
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
    for (let next = this.#queue.peek(); next && !decider.doesIo(next); next = this.#queue.peek()) {
      if (run.steps.length >= limit || run.bytes >= room.bytes) break
      // A busy event loop may have kept its timer from firing.
      next.checkTime()
      if (next.answered) continue
      this.#taken.push(this.#queue.shift()!)
      if (!run.addRepeat(next)) run.add(next, decider.decide(next, run.head, now), now)
    }
    return run.takeRoom(room)
  }

  /** I/O should not be repeated lightly, so here the log is asked first. */
  async #runWithIo(pending: PendingCommand): Promise<void> {
    const { decider, history, parts, slot } = this.host
    const [head] = await Promise.all([history.refresh(), this.#answerRepeats([pending])])
    pending.checkTime()
    if (pending.answered) return
    this.#taken.push(this.#queue.shift()!)
    pending.phase = 'deciding'
    pending.didIo = true
    const now = parts.clock.wallNow()
    const verdict = await Promise.race([decider.decideWithIo(pending, head, now), pending.answer.then(() => undefined)])
    if (verdict === undefined || pending.answered) return
    const run = new Run(this.host, head)
    run.add(pending, verdict, now)
    if (run.rows.length === 0) return this.#give(run.steps[0]!)
    return this.#conclude(run, await parts.groupCommit.commit(slot, (room) => run.takeRoom(room)))
  }

  #conclude(run: Run, outcome: CommitOutcome): void | Promise<void> {
    if (outcome === 'conflict') return this.#recoverFromConflict(run)
    if (typeof outcome === 'object') return this.#recoverFromFailure(run, outcome.error, outcome.doubtful)
    this.#racesLost = 0
    this.host.history.advance(run.head)
    for (const step of run.steps) if (step.logged) step.pending.settle(step.answer)
    if (run.steps.some((step) => !step.logged)) return this.#confirmUnlogged(run)
  }

  /** An answer that leaves no row has not been checked by the log's keys: its state may be stale, its id a repeat. */
  async #confirmUnlogged(run: Run): Promise<void> {
    const steps = run.steps.filter((step) => !step.logged)
    const commands = steps.map((step) => step.pending)
    // Rows that committed prove that the run's state was the latest.
    const latest = run.rows.length > 0 ? run.base : this.host.history.refresh()
    const [{ position }] = await Promise.all([latest, this.#answerRepeats(commands)])
    if (position === run.base.position) return steps.forEach((step) => this.#give(step))
    for (const step of steps) if (!('body' in step.pending.parsed)) this.#give(step)
    this.#putBack(commands)
  }

  async #recoverFromConflict(run: Run): Promise<void> {
    const { history, parts } = this.host
    const commands = run.steps.map((step) => step.pending)
    for (const pending of commands) pending.contended = true
    this.#putBack(commands)
    if (this.#racesLost > 0) await parts.deadlines.sleep(backoffMs(parts.clock, this.#racesLost, CONTENTION_PAUSES))
    const [head] = await Promise.all([history.refresh(), this.#answerRepeats(commands)])
    if (head.position !== run.base.position) this.#racesLost++
    this.#nextRunLimit = commands.filter((pending) => !pending.answered).length || Infinity
  }

  async #recoverFromFailure(run: Run, error: unknown, doubtful: boolean): Promise<void> {
    if (doubtful) {
      const outcome = await settleDoubt(run, this.host, error)
      return outcome === 'given-up' ? this.#putBack(this.#taken) : this.#conclude(run, outcome)
    }
    const answer = notExecuted(ResultCodes.STORE_UNAVAILABLE, `The log did not take the command: ${errorText(error)}`)
    for (const { pending } of run.steps) pending.settle(answer)
  }

  async #answerRepeats(commands: readonly PendingCommand[]): Promise<void> {
    const { parts, stream } = this.host
    const open = commands.filter((pending) => !pending.answered)
    const rows = await Promise.all(
      open.map(({ command }) => parts.reader.find({ stream, requestId: command.requestId })),
    )
    rows.forEach((row, index) => row && open[index]!.settle(repeatedAnswer(row, open[index]!)))
  }

  /** The history cannot be had or understood. No row of these commands is on its way. */
  async #turnAllAway(error: unknown): Promise<void> {
    const commands = (this.#taken = [...this.#taken, ...this.#takeAll()])
    const answer = error instanceof Obstacle ? error.answer : ({ status: 'failed', message: errorText(error) } as const)
    const logIsReadable = !('status' in answer) || answer.status === 'failed'
    if (logIsReadable) await this.#answerRepeats(commands).catch(() => {})
    for (const pending of commands) {
      // A refusal lets the sender run the command, which would do its I/O a second time.
      const final = 'refused' in answer && pending.didIo ? notExecuted(ResultCodes.OUTDATED, answer.message!) : answer
      this.#give({ pending, answer: final, logged: false, error: (error as Error).cause ?? error })
    }
  }

  #give({ pending, answer, error }: Step): void {
    if (pending.answered) return
    if ('status' in answer && answer.status === 'failed') {
      const subject = `${this.host.type.label} ${pending.type}`
      this.host.parts.reporter.notify({
        level: 'error',
        kind: 'command-failed',
        subject,
        message: answer.message!,
        error,
      })
    }
    pending.settle(answer)
  }

  /** To the front of the queue, in their order, to be decided again. */
  #putBack(commands: readonly PendingCommand[]): void {
    this.#taken = []
    for (const pending of commands.toReversed()) {
      if (pending.answered) continue
      const entry = this.#queue.unshift(pending)
      pending.onAnswered = () => this.#queue.remove(entry)
      pending.phase = 'waiting'
      if (this.host.parts.stopping) pending.withdraw(STOPPING)
      else pending.checkTime()
    }
  }

  #takeAll(): PendingCommand[] {
    return Array.from({ length: this.#queue.size }, () => this.#queue.shift()!)
  }
}
