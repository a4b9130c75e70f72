// The front door for this node's callers: it checks a command, admits it, and answers within its timeout.
import { checkCommand, MAX_BODY_DEPTH, strayFieldProblem, type Command } from '../command.ts'
import { isRecord, type JsonLimits } from '../json.ts'
import { onAbort } from '../on-abort.ts'
import { partitionOf } from '../partition.ts'
import { invalid, notExecuted, ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { quote } from '../text.ts'
import { Turnstile } from '../time/turnstile.ts'
import type { Reply } from '../wire.ts'
import { Budget } from './budget.ts'
import type { Call } from './call.ts'
import { localResult } from './outcome.ts'
import type { PartitionedRouter } from './partitioned-router.ts'
import { retrying } from './retry.ts'
import { routeOptionsProblem, type RouteOptions } from './route-options.ts'

/** Without a request id, one is made up. */
export type CommandInput = Omit<Command, 'requestId'> & { readonly requestId?: string | undefined }

export class Gateway {
  readonly budget: Budget
  closing = false
  readonly #contexts: ReadonlySet<string>
  readonly #bodyLimits: JsonLimits
  readonly #turns: Turnstile
  #madeUpIds = 0

  constructor(
    private readonly runtime: Runtime,
    private readonly router: PartitionedRouter,
  ) {
    const { maxInFlight, maxInFlightBytes, maxBodyBytes, contexts, localContexts } = runtime.settings
    this.budget = new Budget(maxInFlight, maxInFlightBytes)
    this.#turns = new Turnstile(runtime.clock)
    this.#contexts = new Set([...contexts, ...localContexts])
    this.#bodyLimits = { maxBytes: maxBodyBytes, maxDepth: MAX_BODY_DEPTH }
  }

  newRequestId(): string {
    return `${this.runtime.node}-${(++this.#madeUpIds).toString(36)}`
  }

  route(input: CommandInput, options: RouteOptions = {}): Promise<Result> {
    const { clock, settings } = this.runtime
    if (!isRecord(input)) return this.#immediate(invalid('', `A command must be an object, not ${quote(input)}`))
    const { requestId = this.newRequestId() } = input
    const checked =
      routeOptionsProblem(options) ??
      strayFieldProblem(input) ??
      checkCommand(input as Command, requestId, this.#bodyLimits)
    if (typeof checked === 'string')
      return this.#immediate(invalid(typeof requestId === 'string' ? requestId : '', checked))
    const { command, bytes } = checked
    if (!this.#contexts.has(command.context)) {
      return this.#immediate(
        invalid(requestId, `The context ${quote(command.context)} is not among this node's contexts`),
      )
    }

    const { timeoutMs = settings.timeoutMs, signal } = options
    const timeoutAt = clock.now() + timeoutMs
    // The wait ends a little before the timeout, so that an owner's withdrawal gets here in time.
    const deadline = timeoutAt - Math.min(timeoutMs / 10, settings.channel.answerGraceMs)
    const call = { command, bytes, partition: partitionOf(command, settings.partitions), deadline, signal }
    if (options.retry) {
      // Each attempt has its own copy, in case an executor changes the one that it is given.
      const attempt = (): Promise<Result> => this.#attempt({ ...call, command: structuredClone(command) }, timeoutAt)
      return retrying(attempt, call, this.runtime.deadlines)
    }
    return this.#attempt(call, timeoutAt)
  }

  #attempt(call: Call, timeoutAt: number): Promise<Result> {
    const { requestId } = call.command
    if (this.closing) return this.#immediate(notExecuted(requestId, ResultCodes.CLOSING, 'The node is stopping'))
    if (call.signal?.aborted)
      return this.#immediate(notExecuted(requestId, ResultCodes.WAIT_TIMEOUT, 'The call was aborted'))
    if (!this.budget.take(call.bytes)) {
      return this.#immediate(
        notExecuted(requestId, ResultCodes.BUSY, 'This node has reached maxInFlight or maxInFlightBytes'),
      )
    }
    const reply = this.router.route(call)
    if (reply instanceof Promise) return this.#withinTimeout(call, reply, timeoutAt)
    this.budget.give(call.bytes)
    return this.#immediate(localResult(reply, requestId))
  }

  #immediate(result: Result): Promise<Result> {
    return Promise.resolve(this.#turns.pass(result))
  }

  #withinTimeout({ command, bytes, signal }: Call, reply: Promise<Reply>, timeoutAt: number): Promise<Result> {
    const { clock, deadlines } = this.runtime
    return new Promise((resolve) => {
      // Deferred, so that an answer that is already on this node still wins.
      const giveUp = (): void =>
        clock.defer(() => {
          const cause = signal?.aborted ? 'The call was aborted' : 'The timeout passed'
          resolve(unknown(command.requestId, `${cause} while the command was under way`))
        })
      const timeout = deadlines.add(timeoutAt, giveUp)
      const stopListening = signal && onAbort(signal, giveUp)
      // The place in the budget is kept until routing ends, also when the caller has gone.
      void reply.then((answer) => {
        this.budget.give(bytes)
        deadlines.cancel(timeout)
        stopListening?.()
        resolve(this.#turns.pass(localResult(answer, command.requestId)))
      })
    })
  }
}
