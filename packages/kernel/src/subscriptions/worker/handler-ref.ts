import { hash } from 'node:crypto'
import { ResultCodes, type Result } from '@wow/cluster-core'
import { optionNamesProblem, quote } from '@wow/cluster-core/toolkit'
import { firstNameOf } from '../../aggregates/upcaster-chain.ts'
import type { AggregateRef } from '../../callers/aggregate-ref.ts'
import type { SendOptions } from '../../callers/ref.ts'
import { isFinalRejection, MAY_REPEAT } from '../../data/outcomes.ts'
import { reservedId } from '../../log/rows.ts'
import type { EventOrigin, FinalResult, ReactionOptions } from '../handler-types.ts'
import type { SentCommands } from './sent-commands.ts'

const REACTION_OPTIONS = ['cause', 'key', 'timeoutMs', 'expectedVersion', 'meta']

/** The call of a handler that a ref belongs to. */
export interface RefOwner {
  readonly name: string
  /** The event or erasure, if the call handles only one. */
  readonly cause: EventOrigin | undefined
  readonly isAborted: boolean
  readonly signal: AbortSignal
  /** The earliest time at which an earlier call may have had the same events. */
  readonly triedSince: number | undefined
  /** The store's clock has reached this time. */
  readonly storeTime: number
  /** Leaves out the commands whose send threw. */
  readonly sent: SentCommands
  /** Ends the call, whatever the handler goes on to do. Gives the error for the handler. */
  refuseRepeat(problem: string): Error
}

const REPEAT_RISK = 'The handler could repeat a command'

/** Parks the aggregate at once. */
export class RepeatRiskError extends Error {
  constructor(cause: string) {
    super(`${REPEAT_RISK}: ${cause}. If the command has not run, resume; otherwise skip`)
  }

  /** Whether a stored error is one of these. */
  static describes(text: string | null): boolean {
    return text?.startsWith(REPEAT_RISK) ?? false
  }
}

/** A handler's ref. Its commands have request ids that come from their cause, so a redelivery repeats none. */
export class HandlerRef {
  readonly id: string

  constructor(
    private readonly ref: AggregateRef,
    private readonly owner: RefOwner,
  ) {
    this.id = ref.id
  }

  readonly read: AggregateRef['read'] = (options) => this.ref.read(options)

  async send(type: string, body?: unknown, options: Partial<ReactionOptions> = {}): Promise<FinalResult> {
    const { ref, owner } = this
    const problem = optionNamesProblem(options, REACTION_OPTIONS) ?? causeProblem(options.cause ?? owner.cause)
    if (problem !== undefined) throw new TypeError(problem)
    // A send that is under way goes on after an abort, which does no harm: the redelivery has the same request id.
    if (owner.isAborted) throw new Error(`The call has been aborted, so it cannot send ${quote(type)}`)
    const { cause = owner.cause!, key } = options
    const requestId = reactionId(owner.name, cause, firstNameOf(ref.aggregate, type), key ?? '')
    // With a key, the handler has said which commands are the same.
    if (key !== undefined) return this.#sendUntilFinal(type, body, requestId, cause, options)
    const { context, name } = ref.aggregate
    const command = `${requestId}\0${context}\0${name}\0${this.id}`
    if (owner.sent.has(command)) {
      throw new Error(
        `One event has sent ${quote(type)} to ${context}.${name} ${quote(this.id)} twice, so the second would be lost as a duplicate. Give the second command a key among its options, or key: '' if it is meant to repeat the first`,
      )
    }
    owner.sent.add(command)
    try {
      return await this.#sendUntilFinal(type, body, requestId, cause, options)
    } catch (error) {
      owner.sent.delete(command)
      throw error
    }
  }

  async erase(options?: Pick<SendOptions, 'timeoutMs' | 'meta'>): Promise<void> {
    const { cause, signal } = this.owner
    const result = await this.ref.eraseCaused({ ...options, signal }, cause)
    if (result.status !== 'committed') throw new Error(`The erasure ended as ${result.code}: ${result.message}`)
  }

  async #sendUntilFinal(
    type: string,
    body: unknown,
    requestId: string,
    cause: EventOrigin,
    { timeoutMs, expectedVersion, meta }: Partial<ReactionOptions>,
  ): Promise<FinalResult> {
    const { ref, owner } = this
    const triedSince = ref.aggregate.retention && this.#triedSince(cause)
    // Nearly every send succeeds at once, and so is spared the cost of preparing for retries.
    const first = await ref.sendCaused(type, body, { requestId, timeoutMs, expectedVersion, meta }, cause, triedSince)
    if (first.status !== 'not-executed' && first.status !== 'unknown') return this.#finalResult(type, first)
    const retrying = { requestId, timeoutMs, expectedVersion, meta, retry: true, signal: owner.signal }
    return this.#finalResult(type, await ref.sendCaused(type, body, retrying, cause, triedSince))
  }

  /** At the latest now, since this send may itself be delayed or retried until its first commit is forgotten. */
  #triedSince({ time }: EventOrigin): number {
    const { triedSince = Infinity, storeTime } = this.owner
    return Math.floor(Math.min(Math.max(triedSince, time || 0), storeTime))
  }

  #finalResult(type: string, result: Result): FinalResult {
    // A logged rejection has a version, whatever code the decide chose.
    if (result.status !== 'rejected' || result.code !== MAY_REPEAT || 'version' in result)
      return finalResult(type, result)
    throw this.owner.refuseRepeat(result.message)
  }
}

function finalResult(type: string, result: Result): FinalResult {
  // The first command under this id may well have committed, so this must not pass for a rejection.
  if (result.code === ResultCodes.REQUEST_ID_REUSED) {
    throw new Error(
      `This event has sent ${quote(type)} there before, with another body. A reaction must send the same body each time, and give a second command its own key`,
    )
  }
  if (result.status === 'committed' || isFinalRejection(result)) return result as FinalResult
  throw new Error(`The reaction ${quote(type)} ended as ${result.code}: ${result.message}`)
}

function causeProblem(cause: Partial<EventOrigin> | undefined): string | undefined {
  const isEvent =
    [cause?.context, cause?.aggregate, cause?.id].every((name) => typeof name === 'string') &&
    [cause!.version, cause!.position, cause!.index, cause!.token].every(Number.isInteger)
  return isEvent ? undefined : "A subscription's send needs the whole event that it follows from: { cause: event }"
}

/**
 * Logged rows depend on it, so it must never change. Rows that were stored without a token have a negative one, and their
 * reactions were sent under ids that leave it out.
 */
function reactionId(name: string, cause: EventOrigin, type: string, key: string): string {
  const origin = [cause.context, cause.aggregate, cause.id, cause.version, cause.index, type, key]
  if (cause.token > 0) origin.push(cause.token)
  return reservedId(name, hash('sha256', JSON.stringify(origin), 'base64url').slice(0, 22))
}

/** Other systems keep it, so it must never change. */
export function idempotencyKeyOf(service: string, name: string, event: EventOrigin): string {
  const { context, aggregate, id, position, index, token } = event
  return hash('sha256', JSON.stringify([service, name, context, aggregate, id, position, index, token]), 'base64url')
}
