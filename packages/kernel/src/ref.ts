import type {
  Cluster,
  CommandInput,
  Committed,
  Failed,
  NotExecuted,
  Rejected,
  Result,
  RouteOptions,
  Unknown,
} from '@wow/cluster-core'
import { invalid, optionNamesProblem, quote } from '@wow/cluster-core/toolkit'
import type { Input, Schemas, SomeAggregate, ValueOf } from './aggregate.ts'
import { stateOf } from './read.ts'
import type { Subscription } from './subscriptions/subscription.ts'
import type { WaitRequest } from './waits/signals.ts'
import type { Handling } from './waits/wait.ts'
import type { Waits } from './waits/waits.ts'

export interface SendOptions extends RouteOptions {
  /** Scoped to the aggregate. A repeat gets the first answer again. Default: a new one, given in the result. */
  readonly requestId?: string | undefined
  /** Rejects with VERSION_MISMATCH unless the aggregate is at this version. */
  readonly expectedVersion?: number | undefined
  /** Who and why: logged with the command. At most 8 KiB. */
  readonly meta?: Readonly<Record<string, string>> | undefined
  /** After a commit, and within the same timeout, waits until these subscriptions have handled the command. */
  readonly waitFor?: readonly (Subscription | string)[] | undefined
}

export type ReadOptions = RouteOptions

interface Logged {
  /** How many of the aggregate's commands had produced events, this one included. */
  readonly version: number
  /** The answer was logged by an earlier attempt under this request id. */
  readonly duplicate: boolean
}

/** `handled` is there when the command was sent with `waitFor`. */
type Waited = Handling | { readonly handled?: undefined }

export type SendResult<Value = unknown> =
  (Committed<Value> & Logged & Waited) | (Rejected & Partial<Logged>) | Failed | NotExecuted | Unknown

export type SendArguments<Schema extends Schemas[string]> =
  undefined extends Input<Schema>
    ? [body?: Input<Schema>, options?: SendOptions]
    : [body: Input<Schema>, options?: SendOptions]

/** One aggregate, wherever it lives. A ref costs next to nothing, and holds no state. */
export interface Ref<State, Commands extends Schemas, Decide> {
  readonly id: string
  /** Never rejects, and settles within its timeout. */
  send<Type extends keyof Commands & keyof Decide & string>(
    type: Type,
    ...rest: SendArguments<Commands[Type]>
  ): Promise<SendResult<ValueOf<Decide[Type]>>>
  /** A copy of the state with all that had committed before the call. Rejects with a `ReadError`. */
  read(options?: ReadOptions): Promise<{ state: State; version: number }>
}

export class ReadError extends Error {
  override readonly name = 'ReadError'
  readonly status: Exclude<Result['status'], 'committed'>
  /** One of `ResultCodes`. */
  readonly code: string

  constructor(result: Exclude<Result, Committed>) {
    super(result.message)
    this.status = result.status
    this.code = result.code
  }
}

const SEND_OPTIONS = ['requestId', 'timeoutMs', 'expectedVersion', 'meta', 'signal', 'retry', 'waitFor']

export class AggregateRef {
  constructor(
    private readonly cluster: Cluster,
    private readonly waits: Waits,
    private readonly aggregate: SomeAggregate,
    readonly id: string,
  ) {}

  send(type: string, body?: unknown, options: SendOptions = {}): Promise<Result> {
    const { context, name, revision } = this.aggregate
    const problem = optionNamesProblem(options, SEND_OPTIONS) ?? this.#typeProblem(type)
    if (problem !== undefined) return this.#invalid(options?.requestId, problem)
    const { requestId, expectedVersion, meta, timeoutMs, signal, retry, waitFor } = options
    const command = { context, aggregate: name, id: this.id, type, body, requestId, expectedVersion, meta, revision }
    const routeOptions = { timeoutMs, signal, retry }
    return waitFor === undefined
      ? this.cluster.route(command, routeOptions)
      : this.#sendAndWait(command, routeOptions, waitFor)
  }

  async read(options?: ReadOptions): Promise<{ state: unknown; version: number }> {
    const { context, name, revision } = this.aggregate
    const result = await this.cluster.route(
      { context, aggregate: name, id: this.id, type: 'read', kind: 'read', revision },
      options,
    )
    if (result.status !== 'committed') throw new ReadError(result)
    return { state: stateOf(result), version: (result as Committed & Logged).version }
  }

  #sendAndWait(command: CommandInput, options: RouteOptions, waitFor: unknown): Promise<Result> {
    const { cluster, waits, id } = this
    const { requestId = cluster.newRequestId() } = command
    const subscriptions = waits.namesOf(waitFor, this.aggregate)
    if (typeof subscriptions === 'string') return this.#invalid(requestId, subscriptions)
    const route = (wait: WaitRequest): Promise<Result> => cluster.route({ ...command, requestId }, options, { wait })
    return waits.send({
      node: cluster.id,
      id,
      requestId,
      subscriptions,
      timeoutMs: options.timeoutMs,
      signal: options.signal,
      route,
    })
  }

  #invalid(requestId: unknown, problem: string): Promise<Result> {
    return Promise.resolve(invalid(typeof requestId === 'string' ? requestId : this.cluster.newRequestId(), problem))
  }

  #typeProblem(type: string): string | undefined {
    const { context, name, commands } = this.aggregate
    if (typeof type === 'string' && Object.hasOwn(commands, type)) return undefined
    return `${context}.${name} has no command ${quote(type)} (its commands are ${Object.keys(commands).join(', ')})`
  }
}
