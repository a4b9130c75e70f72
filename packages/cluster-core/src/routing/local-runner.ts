import type { JsonLimits } from '../json.ts'
import type { Tenure } from '../ownership/tenure.ts'
import type { DegradeReason } from '../ports/observer.ts'
import { failed, notExecuted, ResultCodes, unknown } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { DeadlineQueue } from '../time/deadline-queue.ts'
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

  constructor(private readonly runtime: Runtime) {
    this.#overdue = new DeadlineQueue(runtime.clock)
    this.#limits = { maxBytes: maxOutcomeBytes(runtime.settings.maxResultBytes), maxDepth: MAX_RESULT_DEPTH + 1 }
  }

  /** For a command of a leased context that has no tenure to run under. */
  runBesideOwner(call: Call, reason: DegradeReason): Reply | Promise<Reply> {
    this.runtime.reporter.degraded(call.command, reason)
    if (this.runtime.settings.whenOwnerAway === 'run-here') return this.run(call, undefined)
    return { result: notExecuted(call.command.requestId, ResultCodes.OWNER_AWAY, 'The command did not reach an owner') }
  }

  run(call: Call, tenure: Tenure | undefined): Reply | Promise<Reply> {
    const { command, partition, deadline, signal } = call
    if (this.stopped) return { result: notExecuted(command.requestId, ResultCodes.CLOSING, 'The node is stopping') }
    if (tenure) this.held++
    else this.degraded++
    tenure?.commandStarted()
    let reply: Reply
    try {
      const lease = tenure ? 'held' : 'not-held'
      const outcome = this.runtime.settings.execute(command, {
        lease,
        partition,
        epoch: tenure?.lease.epoch,
        deadline,
        node: this.runtime.node,
        signal,
      })
      if (isThenable(outcome)) return this.#await(outcome, call, tenure)
      reply = this.#returned(call, outcome)
    } catch (error) {
      reply = this.#threw(call, error)
    }
    tenure?.commandEnded()
    return reply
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

  #await(outcome: PromiseLike<unknown>, call: Call, tenure: Tenure | undefined): Promise<Reply> {
    const { settings } = this.runtime
    const { requestId } = call.command
    return new Promise((resolve) => {
      // An executor that hangs must not keep its place in the budgets. A hand-off still waits for it.
      const overdue = this.#overdue.add(call.deadline + settings.channel.answerGraceMs, () =>
        resolve({ result: unknown(requestId, 'The command was still running when the wait for it ended') }),
      )
      const end = (reply: Reply): void => {
        this.#overdue.cancel(overdue)
        tenure?.commandEnded()
        resolve(reply)
      }
      // A hand-made thenable may throw, or call back twice.
      Promise.resolve(outcome).then(
        (value) => end(this.#returned(call, value)),
        (error: unknown) => end(this.#threw(call, error)),
      )
    })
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

/** Leaves room for the fields around a value of the largest size. */
export function maxOutcomeBytes(maxResultBytes: number): number {
  return maxResultBytes + 8192
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}
