import type { Execute } from '../execute.ts'
import { isThenable } from '../thenables.ts'
import type { JsonLimits } from '../json.ts'
import type { Tenure } from '../ownership/tenure.ts'
import type { DegradeReason } from '../ports/observer.ts'
import { failed, notExecuted, ResultCodes, unknown } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { DeadlineQueue, type Deadline } from '../time/deadline-queue.ts'
import type { Reply } from '../wire.ts'
import type { Call } from './call.ts'
import { MAX_RESULT_DEPTH, replyFor } from './outcome.ts'

/** Runs commands on this node, for its own callers and for its peers alike. It never throws, and always answers. */
export class LocalRunner {
  held = 0
  degraded = 0
  stopped = false
  readonly #limits: JsonLimits
  readonly #overdue: DeadlineQueue

  constructor(
    private readonly runtime: Runtime,
    private readonly execute: Execute,
  ) {
    this.#overdue = new DeadlineQueue(runtime.clock)
    this.#limits = { maxBytes: maxOutcomeBytes(runtime.settings.maxResultBytes), maxDepth: MAX_RESULT_DEPTH + 1 }
  }

  /** For a command of a leased context that has no tenure to run under. */
  runBesideOwner(call: Call, reason: DegradeReason): void {
    this.runtime.reporter.degraded(call.command, reason)
    this.runtime.degrades.add(reason)
    if (this.runtime.settings.whenOwnerAway === 'run-here') return this.run(call, undefined)
    call.answer({
      result: notExecuted(call.command.requestId, ResultCodes.OWNER_AWAY, 'The command did not reach an owner'),
    })
  }

  run(call: Call, tenure: Tenure | undefined): void {
    const { command, partition, deadline, signal, extras } = call
    if (this.stopped)
      return call.answer({ result: notExecuted(command.requestId, ResultCodes.CLOSING, 'The node is stopping') })
    if (tenure) this.held++
    else this.degraded++
    tenure?.commandStarted()
    if (this.runtime.activity.isRecording) this.runtime.activity.ran(command)
    let reply: Reply
    try {
      const { execute } = this
      const { node } = this.runtime
      const lease = tenure ? 'held' : 'not-held'
      const outcome = execute(command, {
        lease,
        partition,
        epoch: tenure?.lease.epoch,
        deadline,
        node,
        signal,
        extras,
      })
      if (isThenable(outcome)) return this.#await(outcome, call, tenure)
      reply = this.#returned(call, outcome)
    } catch (error) {
      reply = this.#threw(call, error)
    }
    tenure?.commandEnded()
    call.answer(reply)
  }

  /** Nothing starts to run after this. */
  stop(): void {
    this.stopped = true
  }

  /** Answers UNKNOWN for what is still running. */
  abandonAll(): void {
    this.#overdue.fireAll()
    this.#overdue.close()
  }

  #await(outcome: PromiseLike<unknown>, call: Call, tenure: Tenure | undefined): void {
    // A hand-made thenable may throw, or call back twice.
    const promise = Promise.resolve(outcome)
    const overdue = this.#overdue.schedule(
      new Overdue(call, call.deadline + this.runtime.settings.channel.answerGraceMs),
    )
    promise.then(
      (value) => this.#end(overdue, tenure, this.#returned(call, value)),
      (error: unknown) => this.#end(overdue, tenure, this.#threw(call, error)),
    )
  }

  #end(overdue: Overdue, tenure: Tenure | undefined, reply: Reply): void {
    this.#overdue.cancel(overdue)
    tenure?.commandEnded()
    if (!overdue.hasAnswered) overdue.call.answer(reply)
  }

  #returned(call: Call, outcome: unknown): Reply {
    const reply = replyFor(outcome, call.command.requestId, this.#limits)
    if (reply.breach !== undefined) this.#report(call, reply.breach)
    return reply
  }

  #threw(call: Call, error: unknown): Reply {
    const message = `execute threw: ${errorText(error)}`
    this.#report(call, message, error)
    return { result: failed(call.command.requestId, message) }
  }

  #report({ command }: Call, message: string, error?: unknown): void {
    this.runtime.reporter.notify({ level: 'error', kind: 'command-failed', subject: command.context, message, error })
  }
}

/** An executor that hangs must not keep its place in the budgets. A hand-off still waits for it. */
class Overdue implements Deadline {
  index = -1
  hasAnswered = false

  constructor(
    readonly call: Call,
    readonly at: number,
  ) {}

  onDue(): void {
    this.hasAnswered = true
    const message = 'The command was still running when the wait for it ended'
    this.call.answer({ result: unknown(this.call.command.requestId, message) })
  }
}

/** Leaves room for the fields around a value of the largest size. */
export function maxOutcomeBytes(maxResultBytes: number): number {
  return maxResultBytes + 8192
}
