// Calls the user's decide for one command on one state. Nothing here throws.
import { ResultCodes } from '@wow/cluster-core'
import { errorText, quote } from '@wow/cluster-core/toolkit'
import type { DecideContext } from '../aggregate.ts'
import { ERASED, notExecutedAnswer, versionMismatch } from '../answers.ts'
import { NO_EVENTS } from '../data/event-schemas.ts'
import type { AggregateType, KernelParts } from '../kernel-parts.ts'
import type { PendingCommand } from '../lane/pending-command.ts'
import { copyBody } from '../state/copy-data.ts'
import type { Head } from '../state/head.ts'
import { failure, verdictOf, type Verdict } from './verdict.ts'

type Decide = (state: unknown, body: unknown, context: DecideContext) => unknown

export class Decider {
  readonly #decides: Readonly<Record<string, Decide | { io: Decide }>>

  constructor(
    private readonly parts: KernelParts,
    private readonly type: AggregateType,
  ) {
    this.#decides = type.aggregate.decide as Record<string, Decide | { io: Decide }>
  }

  doesIo({ decideAs, parsed }: PendingCommand, head: Head | undefined): boolean {
    return typeof this.#decides[decideAs] !== 'function' && 'body' in parsed && !head?.erased
  }

  decide(pending: PendingCommand, head: Head, now: number): Verdict {
    try {
      return this.#withoutDeciding(pending, head) ?? this.#verdict(this.#call(pending, head, now))
    } catch (error) {
      return this.#failure(pending, error)
    }
  }

  async decideWithIo(pending: PendingCommand, head: Head, now: number): Promise<Verdict> {
    try {
      return this.#withoutDeciding(pending, head) ?? this.#verdict(await this.#call(pending, head, now))
    } catch (error) {
      // A decide that gives up on its signal has done as it was asked.
      if (pending.signalled)
        return { answer: notExecutedAnswer(ResultCodes.WAIT_TIMEOUT, 'The decide gave up when the wait ended') }
      return this.#failure(pending, error)
    }
  }

  #withoutDeciding(
    { parsed, command: { expectedVersion } }: PendingCommand,
    { version, erased }: Head,
  ): Verdict | undefined {
    if (erased) return { answer: ERASED }
    if (!('body' in parsed)) return parsed
    if (expectedVersion === undefined || expectedVersion === version) return undefined
    return { logged: versionMismatch(expectedVersion, version), events: NO_EVENTS }
  }

  #call(pending: PendingCommand, head: Head, now: number): unknown {
    return pending.stages
      ? pending.stages.decide(() => this.#callUser(pending, head, now))
      : this.#callUser(pending, head, now)
  }

  #callUser(pending: PendingCommand, { state }: Head, now: number): unknown {
    const decide = this.#decides[pending.decideAs]!
    // A copy, since the command may be decided again.
    const body = copyBody((pending.parsed as { body: unknown }).body)
    const context = new Context(pending, now)
    return typeof decide === 'function' ? decide(state, body, context) : decide.io(state, body, context)
  }

  #verdict(decision: unknown): Verdict {
    return verdictOf(decision, this.type.eventSchemas, this.parts.resultLimits)
  }

  #failure({ command }: PendingCommand, error: unknown): Verdict {
    const cause = errorText(error).startsWith('{ decision: ') ? 'it threw its decision, which it must return' : error
    return failure(`The decide of ${quote(command.type)} on ${this.type.label} failed`, cause)
  }
}

/** A class, so that the costly signal is made only for a decide that asks for it. */
class Context implements DecideContext {
  readonly id: string
  readonly requestId: string
  readonly meta: Readonly<Record<string, string>>
  readonly attempt: number
  readonly #pending: PendingCommand

  constructor(
    pending: PendingCommand,
    readonly now: number,
  ) {
    this.id = pending.command.id
    this.requestId = pending.command.requestId
    this.meta = { ...pending.command.meta }
    this.attempt = ++pending.attempts
    this.#pending = pending
  }

  get signal(): AbortSignal {
    return this.#pending.signal
  }
}
