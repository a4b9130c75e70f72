import { hash } from 'node:crypto'
import { ResultCodes } from '@wow/cluster-core'
import { optionNamesProblem, quote } from '@wow/cluster-core/toolkit'
import { firstNameOf } from '../aggregates/upcaster-chain.ts'
import type { AggregateRef } from '../callers/aggregate-ref.ts'
import type { SendOptions } from '../callers/ref.ts'
import { isFinalRejection } from '../data/outcomes.ts'
import { reservedId } from '../log/rows.ts'
import type { EventOrigin, FinalResult, ReactionOptions, Subscription } from './subscription.ts'

const REACTION_OPTIONS = ['cause', 'key', 'timeoutMs', 'expectedVersion', 'meta']

export class Reaction {
  readonly id: string
  readonly read: AggregateRef['read']

  constructor(
    private readonly ref: AggregateRef,
    private readonly subscription: Subscription,
    private readonly signal: AbortSignal,
  ) {
    this.id = ref.id
    this.read = ref.read.bind(ref)
  }

  async send(type: string, body: unknown, options: ReactionOptions): Promise<FinalResult> {
    const problem = causeProblem(options?.cause) ?? optionNamesProblem(options, REACTION_OPTIONS)
    if (problem !== undefined) throw new TypeError(problem)
    const { cause, key, ...rest } = options
    const requestId = reactionId(this.subscription, cause, [firstNameOf(this.ref.aggregate, type), key ?? ''])
    const result = await this.ref.sendUnderAnyId(type, body, { ...rest, requestId, retry: true, signal: this.signal })
    // The first command under this id may well have committed, so this must not pass for a rejection.
    if (result.code === ResultCodes.REQUEST_ID_REUSED) {
      throw new Error(
        `This event has sent ${quote(type)} there before, with another body. A reaction must send the same body each time, and give a second command its own key`,
      )
    }
    if (result.status === 'committed' || isFinalRejection(result)) return result as FinalResult
    throw new Error(`The reaction ${quote(type)} ended as ${result.code}: ${result.message}`)
  }

  async erase(options?: Pick<SendOptions, 'timeoutMs' | 'meta'>): Promise<void> {
    const result = await this.ref.erase({ ...options, signal: this.signal })
    if (result.status !== 'committed') throw new Error(`The erasure ended as ${result.code}: ${result.message}`)
  }
}

function causeProblem(cause: Partial<EventOrigin> | undefined): string | undefined {
  const isEvent = typeof cause?.id === 'string' && Number.isInteger(cause.version) && Number.isInteger(cause.index)
  return isEvent ? undefined : "A reaction's send needs the event that it follows from: { cause: event }"
}

/** Logged rows depend on it: it must never change. */
function reactionId({ name, aggregate }: Subscription, { id, version, index }: EventOrigin, command: string[]): string {
  const origin = JSON.stringify([aggregate.context, aggregate.name, id, version, index, ...command])
  return reservedId(name, hash('sha256', origin, 'base64url').slice(0, 22))
}
