// The front door for this node's callers: it checks a command, admits it, and answers within its timeout.
import { bodyLimitsOf, checkCommand, isKnownKind, misspeltFieldProblem, type Command } from '../command.ts'
import { isObserved, Observation } from '../insight/observation.ts'
import { isRecord, type JsonLimits } from '../json.ts'
import { partitionOf } from '../partition.ts'
import { invalid, notExecuted, ResultCodes, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { quote } from '../text.ts'
import type { DeadlineQueue } from '../time/deadline-queue.ts'
import { EventLoopYielder } from '../time/event-loop-yielder.ts'
import type { Extras } from '../wire.ts'
import { Budget } from './budget.ts'
import type { CallPlan } from './call.ts'
import { LocalCall, type LocalCallHome } from './local-call.ts'
import type { PartitionedRouter } from './partitioned-router.ts'
import { retrying } from './retry.ts'
import { routeOptionsProblem, type RouteOptions } from './route-options.ts'

/** Without a request id, one is made up. */
export type CommandInput = { readonly [Field in keyof Command as Exclude<Field, 'requestId'>]: Command[Field] } & {
  readonly requestId?: string | undefined
}

export class Gateway implements LocalCallHome {
  readonly budget: Budget
  closing = false
  readonly #contexts: ReadonlySet<string>
  readonly #bodyLimits: JsonLimits
  readonly yielder: EventLoopYielder
  readonly deadlines: DeadlineQueue
  #madeUpIds = 0

  constructor(
    private readonly runtime: Runtime,
    readonly router: PartitionedRouter,
  ) {
    const { maxInFlight, maxInFlightBytes, contexts, localContexts } = runtime.settings
    this.budget = new Budget(maxInFlight, maxInFlightBytes)
    this.deadlines = runtime.deadlines
    this.yielder = new EventLoopYielder(runtime.clock)
    this.#contexts = new Set([...contexts, ...localContexts])
    this.#bodyLimits = bodyLimitsOf(runtime.settings)
  }

  newRequestId(): string {
    return `${this.runtime.node}-${(++this.#madeUpIds).toString(36)}`
  }

  route(input: CommandInput, options: RouteOptions = {}, extras?: Extras): Promise<Result> {
    if (!isRecord(input)) return this.#promised(invalid('', `A command must be an object, not ${quote(input)}`))
    const observation = isObserved(this.runtime)
      ? new Observation(this.runtime, { name: 'send', command: input })
      : undefined
    const trace = observation?.trace
    const begun = this.#admit(input, options, trace === undefined ? extras : { ...extras, trace }, observation)
    return this.#promised(begun, observation)
  }

  /** A result in place of a promise is a refusal at the door. */
  #admit(
    input: CommandInput,
    options: RouteOptions,
    extras: Extras | undefined,
    observation: Observation | undefined,
  ): Result | Promise<Result> {
    const { clock, settings } = this.runtime
    const { requestId = this.newRequestId() } = input
    // Under overload most commands end here, so this must cost next to nothing, whatever their size.
    if (this.budget.isFull && !this.closing && !options?.retry && typeof requestId === 'string') return busy(requestId)
    const checked =
      routeOptionsProblem(options) ??
      misspeltFieldProblem(input) ??
      kindProblem(input.kind, settings.kinds) ??
      checkCommand(input as Command, requestId, this.#bodyLimits)
    if (typeof checked === 'string') return invalid(typeof requestId === 'string' ? requestId : '', checked)
    const { command, bytes } = checked
    if (!this.#contexts.has(command.context))
      return invalid(requestId, `The context ${quote(command.context)} is not among this node's contexts`)

    const { timeoutMs = settings.timeoutMs, signal } = options
    const timeoutAt = clock.now() + timeoutMs
    // The wait ends a little before the timeout, so that an owner's withdrawal gets here in time.
    const deadline = timeoutAt - Math.min(timeoutMs / 10, settings.channel.answerGraceMs)
    const plan = { command, bytes, deadline, signal, extras }
    if (!options.retry) return this.#attempt(plan, timeoutAt, observation)
    const retried = retrying(() => this.#attemptOnCopy(plan, timeoutAt), plan, this.runtime)
    return observation ? retried.then((result) => observation.end(result)) : retried
  }

  /** In case an executor changes the command that it is given. */
  #attemptOnCopy(plan: CallPlan, timeoutAt: number): Promise<Result> {
    return this.#promised(this.#attempt({ ...plan, command: structuredClone(plan.command) }, timeoutAt))
  }

  #attempt(plan: CallPlan, timeoutAt: number, observation?: Observation): Result | Promise<Result> {
    const { requestId } = plan.command
    if (this.closing) return notExecuted(requestId, ResultCodes.CLOSING, 'The node is stopping')
    if (plan.signal?.aborted) return notExecuted(requestId, ResultCodes.WAIT_TIMEOUT, 'The call was aborted')
    if (!this.budget.take(plan.bytes)) return busy(requestId)
    const call = new LocalCall(plan, partitionOf(plan.command, this.runtime.partitions), timeoutAt, this)
    call.observation = observation
    this.router.route(call)
    return call.result
  }

  #promised(begun: Result | Promise<Result>, observation?: Observation): Promise<Result> {
    if (begun instanceof Promise) return begun
    observation?.end(begun)
    return Promise.resolve(this.yielder.pass(begun))
  }
}

function busy(requestId: string): Result {
  return notExecuted(requestId, ResultCodes.BUSY, 'This node has reached maxInFlight or maxInFlightBytes')
}

function kindProblem(kind: string | undefined, kinds: readonly string[]): string | undefined {
  if (isKnownKind(kind, kinds)) return undefined
  return `kind must be ${['read', ...kinds].map(quote).join(', ')} or absent, not ${quote(kind)}`
}
