import type {
  Cluster,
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

export interface SendOptions extends RouteOptions {
  /** Scoped to the aggregate. A repeat gets the first answer again. Default: a new one, given in the result. */
  readonly requestId?: string | undefined
  /** Rejects with VERSION_MISMATCH unless the aggregate is at this version. */
  readonly expectedVersion?: number | undefined
  /** Who and why: logged with the command. At most 8 KiB. */
  readonly meta?: Readonly<Record<string, string>> | undefined
}

export type ReadOptions = RouteOptions

interface Logged {
  /** How many of the aggregate's commands had produced events, this one included. */
  readonly version: number
  /** The answer was logged by an earlier attempt under this request id. */
  readonly duplicate: boolean
}

export type SendResult<Value = unknown> =
  (Committed<Value> & Logged) | (Rejected & Partial<Logged>) | Failed | NotExecuted | Unknown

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

const SEND_OPTIONS = ['requestId', 'timeoutMs', 'expectedVersion', 'meta', 'signal', 'retry']

export class AggregateRef {
  constructor(
    private readonly cluster: Cluster,
    private readonly aggregate: SomeAggregate,
    readonly id: string,
  ) {}

  send(type: string, body?: unknown, options: SendOptions = {}): Promise<Result> {
    const { context, name, revision } = this.aggregate
    const problem = optionNamesProblem(options, SEND_OPTIONS) ?? this.#typeProblem(type)
    if (problem !== undefined) {
      const given = options?.requestId
      return Promise.resolve(invalid(typeof given === 'string' ? given : this.cluster.newRequestId(), problem))
    }
    const { requestId, expectedVersion, meta, timeoutMs, signal, retry } = options
    const command = { context, aggregate: name, id: this.id, type, body, requestId, expectedVersion, meta, revision }
    return this.cluster.route(command, { timeoutMs, signal, retry })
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

  #typeProblem(type: string): string | undefined {
    const { context, name, commands } = this.aggregate
    if (typeof type === 'string' && Object.hasOwn(commands, type)) return undefined
    return `${context}.${name} has no command ${quote(type)} (its commands are ${Object.keys(commands).join(', ')})`
  }
}
