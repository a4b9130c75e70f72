import type { CommandInput, CommandSender, Committed, Result, RouteOptions } from '@wow/cluster-core'
import {
  errorText,
  invalid,
  nameOf,
  optionNamesProblem,
  type EventLoopYielder,
  type JsonLimits,
} from '@wow/cluster-core/internal'
import { unknownCommandProblem, type SomeAggregate } from '../aggregates/aggregate.ts'
import type { EventOrigin } from '../aggregates/delivered-event.ts'
import { fieldNamesOf } from '../aggregates/field-names.ts'
import type { PendingTimer } from '../aggregates/timer-types.ts'
import { encodeCause } from '../data/cause.ts'
import { copyData, encode, needsEncoding } from '../data/codec.ts'
import { flagProblem, integerProblem } from '../data/command.ts'
import type { KernelOutcome } from '../data/outcomes.ts'
import { withDecodedOutcome } from '../data/row-text.ts'
import { erasureId, reservedIdProblem } from '../log/rows.ts'
import type { Effect, EffectsOptions, HistoryOptions, LoggedCommand, LookUps, NotFound } from './look-ups.ts'
import { ReadError, throwIfInvalid } from './read-error.ts'
import type {
  EraseOptions,
  EventsOptions,
  Reading,
  ReadOptions,
  SendOptions,
  UntilOptions,
  WatchOptions,
} from './ref.ts'

/** Each method checks its options itself. */
export interface RefWatching {
  watch(aggregate: SomeAggregate, id: string, options?: WatchOptions): AsyncIterableIterator<Reading<unknown>>
  events(aggregate: SomeAggregate, id: string, options?: EventsOptions): AsyncIterableIterator<EventOrigin>
  until(
    aggregate: SomeAggregate,
    id: string,
    test: (state: unknown) => unknown,
    options?: UntilOptions,
  ): Promise<Reading<unknown>>
}

/** The same for all refs of one node or client. */
export interface RefDependencies {
  readonly cluster: CommandSender
  /** Routes the command, and then waits for the subscriptions in `waitFor`. */
  readonly sendAndWait: (command: CommandInput, options: RouteOptions, waitFor: unknown) => Promise<Result>
  readonly lookUps: LookUps
  readonly watching: RefWatching
  readonly yielder: EventLoopYielder
  readonly bodyLimits: JsonLimits
}

const READ_OPTIONS = ['timeoutMs', 'signal', 'retry', 'version', 'tagged', 'allowPartial']
const ERASE_OPTIONS = ['timeoutMs', 'meta', 'signal', 'retry', 'waitFor']
const SEND_OPTIONS = [
  'requestId',
  'timeoutMs',
  'expectedVersion',
  'expectedTag',
  'tagged',
  'meta',
  'signal',
  'retry',
  'waitFor',
]

/** A `Ref`, without its types. It checks what the caller gives, makes a command of it, and hands that to the cluster. */
export class AggregateRef {
  constructor(
    private readonly dependencies: RefDependencies,
    readonly aggregate: SomeAggregate,
    readonly id: string,
  ) {}

  send(type: string, body?: unknown, options: SendOptions = {}): Promise<Result> {
    const problem = optionNamesProblem(options, SEND_OPTIONS) ?? reservedIdProblem(options.requestId)
    return problem === undefined ? this.sendCaused(type, body, options) : this.#invalid(options?.requestId, problem)
  }

  /** For handlers. It also takes the request ids that are reserved for them. */
  sendCaused(
    type: string,
    body: unknown,
    options: SendOptions,
    origin?: EventOrigin,
    triedSince?: number,
  ): Promise<Result> {
    const { context, name, revision, commands } = this.aggregate
    const { requestId, expectedVersion, expectedTag, tagged, meta, timeoutMs, signal, retry, waitFor } = options
    const problem = unknownCommandProblem(this.aggregate, type) ?? integerProblem('expectedVersion', expectedVersion, 0)
    if (problem !== undefined) return this.#invalid(requestId, problem)
    let encoded: unknown
    try {
      const { bodyLimits } = this.dependencies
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
      expectedTag,
      tagged,
      meta,
      revision,
      fieldCount: fieldNamesOf(commands[type]!)?.size,
      cause: origin && encodeCause(origin),
      causeToken: causeTokenOf(origin),
      triedSince,
    }
    return this.#route(command, { timeoutMs, signal, retry }, waitFor).then(withDecodedOutcome)
  }

  async read(options: ReadOptions = {}): Promise<Reading<unknown>> {
    const { context, name, revision } = this.aggregate
    const problem =
      optionNamesProblem(options, READ_OPTIONS) ??
      integerProblem('version', options.version, 0) ??
      flagProblem('allowPartial', options.allowPartial)
    if (problem !== undefined) throwIfInvalid(await this.dependencies.yielder.pass(problem))
    const { timeoutMs, signal, retry, tagged, allowPartial, version: wanted } = options
    const body = wanted === undefined ? undefined : { version: wanted, allowPartial }
    const command = {
      context,
      aggregate: name,
      id: this.id,
      type: 'read',
      kind: 'read',
      body,
      revision,
      tagged,
    } as const
    const result = await this.dependencies.cluster.route(command, { timeoutMs, signal, retry })
    if (result.status !== 'committed') throw new ReadError(result)
    if ('encoding' in result) {
      const message = `The owner of ${nameOf(command)} runs an older version of Wow, whose form of this state cannot be read. Finish the upgrade.`
      throw new ReadError({ status: 'not-executed', code: 'OUTDATED', message })
    }
    return readingOf(result)
  }

  watch(options?: WatchOptions): AsyncIterableIterator<Reading<unknown>> {
    return this.dependencies.watching.watch(this.aggregate, this.id, options)
  }

  events(options?: EventsOptions): AsyncIterableIterator<EventOrigin> {
    return this.dependencies.watching.events(this.aggregate, this.id, options)
  }

  until(test: (state: unknown) => unknown, options?: UntilOptions): Promise<Reading<unknown>> {
    return this.dependencies.watching.until(this.aggregate, this.id, test, options)
  }

  erase(options: EraseOptions = {}): Promise<Result> {
    return this.eraseCaused(options, undefined)
  }

  eraseCaused(options: EraseOptions, origin: EventOrigin | undefined): Promise<Result> {
    const { context, name } = this.aggregate
    const problem = optionNamesProblem(options, ERASE_OPTIONS)
    if (problem !== undefined) return this.#invalid(undefined, problem)
    const requestId = erasureId(this.dependencies.cluster.newRequestId())
    const { meta, timeoutMs, signal, retry = true, waitFor } = options
    const command = {
      context,
      aggregate: name,
      id: this.id,
      type: 'erase',
      kind: 'erase',
      meta,
      requestId,
      cause: origin && encodeCause(origin),
      causeToken: causeTokenOf(origin),
    } as const
    return this.#route(command, { timeoutMs, signal, retry }, waitFor)
  }

  outcome(requestId: string): Promise<LoggedCommand | NotFound> {
    return this.dependencies.lookUps.outcome(this.aggregate, this.id, requestId)
  }

  history(options?: HistoryOptions): AsyncIterable<LoggedCommand> {
    return this.dependencies.lookUps.history(this.aggregate, this.id, options)
  }

  effects(options?: EffectsOptions): AsyncIterable<Effect> {
    return this.dependencies.lookUps.effects(this.aggregate, this.id, options)
  }

  timers(): Promise<PendingTimer[]> {
    return this.dependencies.lookUps.timers(this.aggregate, this.id)
  }

  #route(command: CommandInput, options: RouteOptions, waitFor: unknown): Promise<Result> {
    return waitFor === undefined
      ? this.dependencies.cluster.route(command, options)
      : this.dependencies.sendAndWait(command, options, waitFor)
  }

  #invalid(requestId: unknown, problem: string): Promise<Result> {
    const { cluster, yielder } = this.dependencies
    const result = invalid(typeof requestId === 'string' ? requestId : cluster.newRequestId(), problem)
    return Promise.resolve(yielder.pass(result))
  }
}

/** For the committed outcome of a read. */
export function readingOf(outcome: { readonly status: 'committed' }): Reading<unknown> {
  const { value: state, version, tag, erased, revision } = withDecodedOutcome(outcome) as Committed & KernelOutcome
  const reading = { state, version: version! }
  if (!tag && !erased && !revision) return reading
  return { ...reading, ...(tag && { tag }), ...(erased && { erased }), ...(revision && { revision }) }
}

/** A negative token is that of a row from before the last migration, which no failover can lose. */
function causeTokenOf(origin: EventOrigin | undefined): number | undefined {
  return origin && origin.token > 0 ? origin.token : undefined
}
