// The front door for this node's callers: it checks a command, admits it, and answers within its timeout.
import { bodyLimitsOf, checkCommand, strayFieldProblem, type Command } from '../command.ts'
import { isObserved, observeSend } from '../insight/observed.ts'
import { isRecord, type JsonLimits } from '../json.ts'
import { partitionOf } from '../partition.ts'
import { invalid, notExecuted, ResultCodes, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { quote } from '../text.ts'
import type { DeadlineQueue } from '../time/deadline-queue.ts'
import { Turnstile } from '../time/turnstile.ts'
import type { Riders } from '../wire.ts'
import { Budget } from './budget.ts'
import type { CallPlan } from './call.ts'
import { LocalCall, type LocalCallHome } from './local-call.ts'
import type { PartitionedRouter } from './partitioned-router.ts'
import { retrying } from './retry.ts'
import { routeOptionsProblem, type RouteOptions } from './route-options.ts'

/** Without a request id, one is made up. */
export type CommandInput = Omit<Command, 'requestId'> & { readonly requestId?: string | undefined }

export class Gateway implements LocalCallHome {
  readonly budget: Budget
  closing = false
  readonly #contexts: ReadonlySet<string>
  readonly #bodyLimits: JsonLimits
  readonly turns: Turnstile
  readonly deadlines: DeadlineQueue
  #madeUpIds = 0

  constructor(
    private readonly runtime: Runtime,
    readonly router: PartitionedRouter,
  ) {
    const { maxInFlight, maxInFlightBytes, contexts, localContexts } = runtime.settings
    this.budget = new Budget(maxInFlight, maxInFlightBytes)
    this.deadlines = runtime.deadlines
    this.turns = new Turnstile(runtime.clock)
    this.#contexts = new Set([...contexts, ...localContexts])
    this.#bodyLimits = bodyLimitsOf(runtime.settings)
  }

  newRequestId(): string {
    return `${this.runtime.node}-${(++this.#madeUpIds).toString(36)}`
  }

  route(input: CommandInput, options: RouteOptions = {}, riders?: Riders): Promise<Result> {
    if (!isRecord(input)) return this.#immediate(invalid('', `A command must be an object, not ${quote(input)}`))
    if (!isObserved(this.runtime)) return this.#admit(input, options, riders)
    return observeSend(this.runtime, { command: input, riders }, (traced) => this.#admit(input, options, traced))
  }

  #admit(input: CommandInput, options: RouteOptions, riders: Riders | undefined): Promise<Result> {
    const { clock, settings } = this.runtime
    const { requestId = this.newRequestId() } = input
    // Under overload most commands end here, so this must cost next to nothing, whatever their size.
    if (this.budget.isFull && !this.closing && !options?.retry && typeof requestId === 'string')
      return this.#busy(requestId)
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
    const plan = { command, bytes, deadline, signal, riders }
    if (options.retry) {
      // Each attempt has its own copy, in case an executor changes the one that it is given.
      const attempt = (): Promise<Result> => this.#attempt({ ...plan, command: structuredClone(command) }, timeoutAt)
      return retrying(attempt, plan, this.runtime.deadlines)
    }
    return this.#attempt(plan, timeoutAt)
  }

  #attempt(plan: CallPlan, timeoutAt: number): Promise<Result> {
    const { requestId } = plan.command
    if (this.closing) return this.#immediate(notExecuted(requestId, ResultCodes.CLOSING, 'The node is stopping'))
    if (plan.signal?.aborted)
      return this.#immediate(notExecuted(requestId, ResultCodes.WAIT_TIMEOUT, 'The call was aborted'))
    if (!this.budget.take(plan.bytes)) return this.#busy(requestId)
    const call = new LocalCall(plan, partitionOf(plan.command, this.runtime.partitions), timeoutAt, this)
    this.router.route(call)
    return call.result
  }

  #busy(requestId: string): Promise<Result> {
    return this.#immediate(
      notExecuted(requestId, ResultCodes.BUSY, 'This node has reached maxInFlight or maxInFlightBytes'),
    )
  }

  #immediate(result: Result): Promise<Result> {
    return Promise.resolve(this.turns.pass(result))
  }
}
