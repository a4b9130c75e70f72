import type { CommandInput, CommandSender, Committed, Result, RouteOptions } from '@wow/cluster-core'
import {
  errorText,
  integerProblem,
  invalid,
  optionNamesProblem,
  quote,
  routeOptionsProblem,
  type JsonLimits,
  type Turnstile,
} from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from '../aggregate.ts'
import type { Answer } from '../answers.ts'
import { copyData, encode, needsEncoding } from '../data/codec.ts'
import { withDecodedAnswer } from '../data/row-text.ts'
import { erasureId, reservedIdProblem } from '../reserved-ids.ts'
import type { WaitRequest } from '../waits/signals.ts'
import type { Waits } from '../waits/waits.ts'
import type { LoggedCommand, LookUps, NotFound, PageOptions } from './look-ups.ts'
import { ReadError, throwIfInvalid } from './read-error.ts'
import type { EraseOptions, Reading, ReadOptions, SendOptions } from './ref.ts'

export interface RefHome {
  readonly cluster: CommandSender
  readonly waits: Waits
  readonly lookUps: LookUps
  readonly turns: Turnstile
  readonly bodyLimits: JsonLimits
}

const READ_OPTIONS = ['timeoutMs', 'signal', 'retry', 'version']
const ERASE_OPTIONS = ['timeoutMs', 'meta', 'signal', 'retry', 'waitFor']
const SEND_OPTIONS = ['requestId', 'timeoutMs', 'expectedVersion', 'meta', 'signal', 'retry', 'waitFor']

/** A `Ref`, without its types. */
export class AggregateRef {
  constructor(
    private readonly home: RefHome,
    readonly aggregate: SomeAggregate,
    readonly id: string,
  ) {}

  send(type: string, body?: unknown, options: SendOptions = {}): Promise<Result> {
    const problem = optionNamesProblem(options, SEND_OPTIONS) ?? reservedIdProblem(options.requestId)
    return problem === undefined ? this.sendUnderAnyId(type, body, options) : this.#invalid(options?.requestId, problem)
  }

  sendUnderAnyId(type: string, body: unknown, options: SendOptions): Promise<Result> {
    const { context, name, revision } = this.aggregate
    const problem = this.#typeProblem(type)
    if (problem !== undefined) return this.#invalid(options.requestId, problem)
    const { requestId, expectedVersion, meta, timeoutMs, signal, retry, waitFor } = options
    let encoded: unknown
    try {
      const { bodyLimits } = this.home
      if (needsEncoding(body, bodyLimits))
        [body, encoded] = [undefined, encode(copyData(body, 'body', bodyLimits).value)]
    } catch (error) {
      return this.#invalid(requestId, errorText(error))
    }
    const command = {
      context,
      aggregate: name,
      id: this.id,
      type,
      body,
      encoded,
      requestId,
      expectedVersion,
      meta,
      revision,
    }
    return this.#route(command, { timeoutMs, signal, retry }, waitFor).then(withDecodedAnswer)
  }

  async read(options: ReadOptions = {}): Promise<Reading<unknown>> {
    const { context, name, revision } = this.aggregate
    throwIfInvalid(optionNamesProblem(options, READ_OPTIONS) ?? integerProblem('version', options.version, 0))
    const { timeoutMs, signal, retry, version: wanted } = options
    const body = wanted === undefined ? undefined : { version: wanted }
    const command = { context, aggregate: name, id: this.id, type: 'read', kind: 'read', body, revision } as const
    const result = await this.home.cluster.route(command, { timeoutMs, signal, retry })
    if (result.status !== 'committed') throw new ReadError(result)
    const { value: state, version, erased, revision: newer } = withDecodedAnswer(result) as Committed & Answer
    if ('encoding' in result) {
      const message = `The owner of ${context}.${name} ${quote(this.id)} runs an older version of Wow, whose form of this state cannot be read. Finish the upgrade.`
      throw new ReadError({ status: 'not-executed', code: 'OUTDATED', message })
    }
    const reading = { state, version: version! }
    return erased || newer ? { ...reading, ...(erased && { erased }), ...(newer && { revision: newer }) } : reading
  }

  erase(options: EraseOptions = {}): Promise<Result> {
    const { context, name } = this.aggregate
    const problem = optionNamesProblem(options, ERASE_OPTIONS)
    if (problem !== undefined) return this.#invalid(undefined, problem)
    const requestId = erasureId(this.home.cluster.newRequestId())
    const { meta, timeoutMs, signal, retry = true, waitFor } = options
    const command = { context, aggregate: name, id: this.id, type: 'erase', kind: 'erase', meta, requestId } as const
    return this.#route(command, { timeoutMs, signal, retry }, waitFor)
  }

  outcome(requestId: string): Promise<LoggedCommand | NotFound> {
    return this.home.lookUps.outcome(this.aggregate, this.id, requestId)
  }

  history(options?: PageOptions<number>): AsyncIterable<LoggedCommand> {
    return this.home.lookUps.history(this.aggregate, this.id, options)
  }

  #route(command: CommandInput, options: RouteOptions, waitFor: unknown): Promise<Result> {
    const { cluster, waits } = this.home
    if (waitFor === undefined) return cluster.route(command, options)
    const { id, requestId = cluster.newRequestId() } = command
    const { timeoutMs, signal } = options
    const subscriptions = waits.namesOf(waitFor, this.aggregate)
    if (typeof subscriptions === 'string') return this.#invalid(requestId, subscriptions)
    const problem = routeOptionsProblem(options)
    if (problem !== undefined) return this.#invalid(requestId, problem)
    const route = (wait: WaitRequest): Promise<Result> => cluster.route({ ...command, requestId }, options, { wait })
    return waits.send({ node: cluster.id, id, requestId, subscriptions, timeoutMs, signal, route })
  }

  #invalid(requestId: unknown, problem: string): Promise<Result> {
    const { cluster, turns } = this.home
    const result = invalid(typeof requestId === 'string' ? requestId : cluster.newRequestId(), problem)
    return Promise.resolve(turns.pass(result))
  }

  #typeProblem(type: string): string | undefined {
    const { context, name, commands } = this.aggregate
    if (typeof type === 'string' && Object.hasOwn(commands, type)) return undefined
    return `${context}.${name} has no command ${quote(type)} (its commands are ${Object.keys(commands).join(', ')})`
  }
}
