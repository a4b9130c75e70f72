import { ResultCodes, type Clock } from '@wow/cluster-core'
import {
  errorText,
  isRecord,
  keyProblem,
  MAX_NAME_BYTES,
  nameOf,
  quote,
  refusePromise,
} from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import type { DecideContext } from '../aggregates/aggregate.ts'
import { NO_EVENTS, type NewEvents } from '../aggregates/event-schemas.ts'
import { copyData, fieldFor } from '../data/codec.ts'
import { copyBody } from '../data/copy-data.ts'
import { erased, failure, notExecuted, versionMismatch, type LoggedOutcome, type Unlogged } from '../data/outcomes.ts'
import { decodeEvents } from '../data/row-text.ts'
import { newToken } from '../log/rows.ts'
import type { LogRow } from '../ports/rows.ts'
import { headAt, type Head } from '../state/head.ts'
import type { PendingCommand } from './pending-command.ts'

type Decide = (state: unknown, body: unknown, context: DecideContext) => unknown

/** A command's outcome. With a `row` it holds once that commits, and `head` is the state after the row. */
export type Decided = Unlogged & ({ readonly row: LogRow; readonly head: Head } | { readonly row?: undefined })

const COMMITTED: LoggedOutcome = { status: 'committed' }

/** Runs the user's decide for one command on one state, checks what it returns, and makes the row. It never throws. */
export class Decider {
  readonly #decides: Readonly<Record<string, Decide | { io: Decide }>>

  constructor(
    private readonly type: AggregateType,
    private readonly clock: Clock,
  ) {
    this.#decides = type.aggregate.decide as Record<string, Decide | { io: Decide }>
  }

  doesIo({ currentType, parsed }: PendingCommand, head: Head | undefined): boolean {
    return typeof this.#decides[currentType] !== 'function' && 'body' in parsed && !head?.erased
  }

  decide(pending: PendingCommand, head: Head, now: number): Decided {
    try {
      return this.#precheck(pending, head, now) ?? this.#check(this.#call(pending, head, now), pending, head, now)
    } catch (error) {
      return decideFailure(pending, error)
    }
  }

  async decideWithIo(pending: PendingCommand, head: Head, now: number): Promise<Decided> {
    try {
      return this.#precheck(pending, head, now) ?? this.#check(await this.#call(pending, head, now), pending, head, now)
    } catch (error) {
      if (!pending.hasAbortedItsDecide) return decideFailure(pending, error)
      const message = `The decide on ${nameOf(pending.command)} gave up when the wait ended`
      return { outcome: notExecuted(ResultCodes.WAIT_TIMEOUT, message) }
    }
  }

  /** Gives the outcome of a command that does not reach its decide. */
  #precheck(pending: PendingCommand, head: Head, now: number): Decided | undefined {
    const { parsed, command } = pending
    if (head.erased) return { outcome: erased(command) }
    if (!('body' in parsed)) return parsed
    const { expectedVersion = head.version } = command
    if (expectedVersion === head.version) return undefined
    return this.#makeRow(pending, head, now, versionMismatch(command, expectedVersion, head.version), NO_EVENTS)
  }

  #call(pending: PendingCommand, { state }: Head, now: number): unknown {
    const decide = this.#decides[pending.currentType]!
    // A copy, since the command may be decided again.
    const body = copyBody((pending.parsed as { body: unknown }).body)
    return pending.runDecide((attempt) => {
      const context = new Context(pending, now, attempt)
      return typeof decide === 'function' ? decide(state, body, context) : decide.io(state, body, context)
    })
  }

  /** Throws if the decision breaks the contract. The row shares no object with the decision. */
  #check(decision: unknown, pending: PendingCommand, head: Head, now: number): Decided {
    const { eventSchemas, limits } = this.type
    if (Array.isArray(decision)) return this.#makeRow(pending, head, now, COMMITTED, eventSchemas.checkNew(decision))
    refusePromise(decision, 'it returned a promise: a decide that does I/O is written { io: async (…) => … }')
    const fields = isRecord(decision) ? decision : {}
    if (fields.decision === 'accept' && Array.isArray(fields.events)) {
      const outcome = { status: 'committed', ...fieldFor('value', copyData(fields.value, 'value', limits)) } as const
      return this.#makeRow(pending, head, now, outcome, eventSchemas.checkNew(fields.events))
    }
    if (fields.decision === 'reject') return this.#makeRow(pending, head, now, this.#rejection(fields), NO_EVENTS)
    if (fields.decision === 'retry-later')
      return { outcome: notExecuted(ResultCodes.RETRY_LATER, errorText(fields.reason)) }
    throw new TypeError(`it returned ${quote(decision)}, not an array of events, accept(), reject() or retryLater()`)
  }

  #rejection({ code, message, details }: Record<string, unknown>): LoggedOutcome {
    const problem = keyProblem("A rejection's code", code, MAX_NAME_BYTES)
    if (problem !== undefined) throw new TypeError(problem)
    if (code === ResultCodes.OK) throw new TypeError('A rejection cannot have the code OK')
    const { value: copy, isJson } = copyData({ message: String(message), details }, 'rejection', this.type.limits)
    const detailsField = fieldFor('details', { value: copy.details, isJson })
    return { status: 'rejected', code: code as string, message: copy.message, ...detailsField }
  }

  #makeRow(
    pending: PendingCommand,
    base: Head,
    time: number,
    logged: LoggedOutcome,
    { events, text }: NewEvents,
  ): Decided {
    const { command, context, fingerprint } = pending
    const row: LogRow = {
      position: base.position + 1,
      token: newToken(this.clock),
      version: base.version + (text === null ? 0 : 1),
      kind: 'command',
      revision: this.type.aggregate.revision,
      type: command.type,
      requestId: command.requestId,
      time,
      writer: context.node,
      cause: command.cause ?? null,
      fingerprint,
      meta: command.meta === undefined ? null : JSON.stringify(command.meta),
      trace: pending.beginCommitStage(),
      answer: JSON.stringify(logged),
      events: text,
    }
    try {
      const state =
        text === null ? base.state : this.type.evolver.applyToShared(base.state, events, () => decodeEvents(text))
      return { outcome: { ...logged, version: row.version, duplicate: false }, row, head: headAt(row, state, base) }
    } catch (error) {
      return failure(`The events of ${nameOf(command)} cannot be applied`, error)
    }
  }
}

function decideFailure({ command }: PendingCommand, error: unknown): Unlogged {
  const cause = errorText(error).startsWith('{ decision: ') ? 'it threw its decision, which it must return' : error
  return failure(`The decide of ${quote(command.type)} on ${nameOf(command)} failed`, cause)
}

/** A class, so that the costly signal is made only for a decide that asks for it. */
class Context implements DecideContext {
  readonly id: string
  readonly requestId: string
  readonly meta: Readonly<Record<string, string>>
  readonly #pending: PendingCommand

  constructor(
    pending: PendingCommand,
    readonly now: number,
    readonly attempt: number,
  ) {
    this.id = pending.command.id
    this.requestId = pending.command.requestId
    this.meta = { ...pending.command.meta }
    this.#pending = pending
  }

  get signal(): AbortSignal {
    return this.#pending.signal
  }
}
