import { ResultCodes, type Command, type ExecuteContext } from '@wow/cluster-core'
import { onAbort, type Deadline, type DeadlineQueue } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, type Answer } from '../answers.ts'
import type { ParsedBody } from '../decide/parse-body.ts'
import type { CommandTrace } from './command-trace.ts'

/** A command that finds its lane idle has this long to load and be decided, even if its deadline has passed. */
export const HEAD_START_MS = 250
/** An `io` decide that is still running this long after its deadline is abandoned, so that its lane can go on. */
const IO_GRACE_MS = 2000

const OVERTAKEN = notExecutedAnswer(ResultCodes.CONTENDED, 'A writer with newer code got to the aggregate first')

export interface Submission {
  readonly command: Command
  readonly context: ExecuteContext
  readonly fingerprint: string
  /** Its type after the upcasters. */
  readonly decideAs: string
  readonly parsed: ParsedBody | Promise<ParsedBody>
}

/** A command in a lane, from its arrival to its one answer. It withdraws itself when its time is up, if it still can. */
export class PendingCommand implements Deadline {
  readonly command: Command
  readonly context: ExecuteContext
  readonly fingerprint: string
  readonly decideAs: string
  /** There once `parsing` is not. */
  parsed!: ParsedBody
  /** Its schema is asynchronous, and still at work. It keeps its place in the lane meanwhile. */
  parsing: Promise<void> | undefined
  readonly answer: Promise<Answer>
  /** There if it is sampled. */
  stages: CommandTrace | undefined
  /** `committing`: a row that decides its answer may be on its way to the log, so it cannot be withdrawn. */
  phase: 'waiting' | 'deciding' | 'committing' | 'answered' = 'waiting'
  /** From 1, in the order in which its lane got its commands. */
  arrival = 0
  attempts = 0
  didIo = false
  contended = false
  /** Its lane's way to forget it, wherever it is. */
  onAnswered: (() => void) | undefined
  /** When to check the time next. */
  at: number
  index = -1
  #resolve!: (answer: Answer) => void
  readonly #withdrawAt: number
  readonly #stopListening: (() => void) | undefined
  #aborter: AbortController | undefined

  constructor(
    request: Submission,
    private readonly deadlines: DeadlineQueue,
    laneIsIdle: boolean,
  ) {
    this.command = request.command
    this.context = request.context
    this.fingerprint = request.fingerprint
    this.decideAs = request.decideAs
    if (request.parsed instanceof Promise) this.parsing = request.parsed.then((parsed) => this.#setParsed(parsed))
    else this.parsed = request.parsed
    const { deadline, signal } = request.context
    this.answer = new Promise((resolve) => (this.#resolve = resolve))
    this.#withdrawAt = laneIsIdle ? Math.max(deadline, deadlines.clock.now() + HEAD_START_MS) : deadline
    this.at = deadline
    deadlines.schedule(this)
    this.#stopListening = signal && onAbort(signal, () => this.checkTime())
  }

  get type(): string {
    return this.command.type
  }

  get answered(): boolean {
    return this.phase === 'answered'
  }

  get overdue(): boolean {
    return this.context.signal?.aborted === true || this.deadlines.clock.now() >= this.context.deadline
  }

  get signal(): AbortSignal {
    this.#aborter ??= new AbortController()
    if (this.overdue) this.#aborter.abort()
    return this.#aborter.signal
  }

  /** Its decide has asked for the signal, and that has aborted. */
  get signalled(): boolean {
    return this.#aborter?.signal.aborted === true
  }

  /** Only the first answer counts. */
  settle(answer: Answer): void {
    if (this.answered) return
    this.phase = 'answered'
    this.deadlines.cancel(this)
    this.#stopListening?.()
    this.onAnswered?.()
    this.stages?.end()
    // A refusal lets another node run the command, which would do its I/O a second time.
    this.#resolve(this.didIo && 'refused' in answer ? OVERTAKEN : answer)
  }

  withdraw(answer: Answer): void {
    if (this.phase === 'committing') return
    // Made if need be, since the decide may ask for its signal only later.
    if (this.phase === 'deciding') (this.#aborter ??= new AbortController()).abort()
    this.settle(answer)
  }

  /** Withdraws the command if its time is up, or else sees to it that this is asked again when it will be. */
  checkTime(): void {
    if (!this.overdue || this.phase === 'committing' || this.answered) return
    const { deadline, signal } = this.context
    const deciding = this.phase === 'deciding'
    if (deciding) this.#aborter?.abort()
    const lastMoment = deciding ? deadline + IO_GRACE_MS : signal?.aborted ? -Infinity : this.#withdrawAt
    if (this.deadlines.clock.now() < lastMoment) {
      this.deadlines.cancel(this)
      this.at = lastMoment
      this.deadlines.schedule(this)
    } else if (this.contended && !deciding && !signal?.aborted) {
      this.withdraw(
        notExecutedAnswer(ResultCodes.CONTENDED, 'Other writers got to the aggregate first, until the deadline'),
      )
    } else {
      this.withdraw(notExecutedAnswer(ResultCodes.WAIT_TIMEOUT, 'The wait ended before the command was decided'))
    }
  }

  onDue(): void {
    this.checkTime()
  }

  #setParsed(parsed: ParsedBody): void {
    this.parsed = parsed
    this.parsing = undefined
  }
}
