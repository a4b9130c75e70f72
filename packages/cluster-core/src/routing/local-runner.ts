import type { Execute } from '../execute.ts'
import { isThenable } from '../thenables.ts'
import type { JsonLimits } from '../json.ts'
import type { Tenure } from '../ownership/tenure.ts'
import { failed, notExecuted, ResultCodes, unknown } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import type { DegradeReason } from '../status.ts'
import { errorText, nameOf } from '../text.ts'
import { DeadlineQueue, type Deadline } from '../time/deadline-queue.ts'
import type { Reply } from '../wire.ts'
import type { Call } from './call.ts'
import { MAX_RESULT_DEPTH, replyFor } from './outcome.ts'

/** Calls `execute` for local and for forwarded commands. It never throws, and answers every call. */
export class LocalRunner {
  /** How many commands have run with the lease, and without it. */
  held = 0
  degraded = 0
  stopped = false
  readonly #limits: JsonLimits
  readonly #timeouts: DeadlineQueue

  constructor(
    private readonly runtime: Runtime,
    private readonly execute: Execute,
  ) {
    this.#timeouts = new DeadlineQueue(runtime.clock)
    this.#limits = { maxBytes: maxOutcomeBytes(runtime.settings.maxResultBytes), maxDepth: MAX_RESULT_DEPTH + 1 }
  }

  /** Runs a command whose partition this node does not hold, if `whenOwnerAway` allows that. */
  runWithoutLease(call: Call, reason: DegradeReason): void {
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

  /** No command starts after this. */
  stop(): void {
    this.stopped = true
  }

  /** Answers UNKNOWN for every command that is still running. */
  abandonAll(): void {
    this.#timeouts.fireAll()
    this.#timeouts.close()
  }

  #await(outcome: PromiseLike<unknown>, call: Call, tenure: Tenure | undefined): void {
    // A custom thenable may throw, or call back twice.
    const promise = Promise.resolve(outcome)
    const timeout = this.#timeouts.schedule(
      new RunTimeout(call, call.deadline + this.runtime.settings.channel.answerGraceMs),
    )
    promise.then(
      (value) => this.#end(timeout, tenure, this.#returned(call, value)),
      (error: unknown) => this.#end(timeout, tenure, this.#threw(call, error)),
    )
  }

  #end(timeout: RunTimeout, tenure: Tenure | undefined, reply: Reply): void {
    this.#timeouts.cancel(timeout)
    tenure?.commandEnded()
    if (!timeout.hasAnswered) timeout.call.answer(reply)
  }

  #returned(call: Call, outcome: unknown): Reply {
    const reply = replyFor(outcome, call.command.requestId, this.#limits)
    if (reply.violation !== undefined) this.#report(call, reply.violation)
    return reply
  }

  #threw(call: Call, error: unknown): Reply {
    const message = `execute threw: ${errorText(error)}`
    this.#report(call, message, error)
    return { result: failed(call.command.requestId, message) }
  }

  #report({ command }: Call, problem: string, error?: unknown): void {
    const message = `${nameOf(command)}: ${problem}`
    this.runtime.reporter.notify({ level: 'error', kind: 'command-failed', subject: command.context, message, error })
  }
}

/** Answers UNKNOWN for a command that hangs, which frees its share of the budget. A hand-off still waits for it. */
class RunTimeout implements Deadline {
  index = -1
  hasAnswered = false

  constructor(
    readonly call: Call,
    readonly at: number,
  ) {}

  onDue(): void {
    this.hasAnswered = true
    const message = 'The command was still running when its deadline passed or the node stopped'
    this.call.answer({ result: unknown(this.call.command.requestId, message) })
  }
}

/** Leaves room for the fields around a value of the largest size. */
export function maxOutcomeBytes(maxResultBytes: number): number {
  return maxResultBytes + 8192
}
