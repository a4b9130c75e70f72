import { nameOf, type JsonLimits } from '@wow/cluster-core/internal'
import { copyData } from '../data/codec.ts'
import type { KernelCommand } from '../data/command.ts'
import { copyBody } from '../data/copy-data.ts'
import { failure, type Unlogged } from '../data/outcomes.ts'
import type { AnyEvent } from '../data/row-text.ts'
import { Validator } from '../data/validator.ts'
import type { SomeAggregate } from './aggregate.ts'
import { toParsedBody } from './parse-body.ts'
import { changeOf, inOrder, type CommandChange, type Subject, type Upcaster } from './upcaster.ts'

export interface AnyCommand {
  readonly type: string
  readonly body?: unknown
}

/** One kind of aggregate's upcasters, from the oldest revision on. */
export class UpcasterChain {
  readonly #steps: readonly Upcaster[]

  constructor(
    aggregate: SomeAggregate,
    private readonly limits: JsonLimits,
  ) {
    this.#steps = inOrder(aggregate.upcasters)
  }

  /** The caller checks the result against today's schema. Throws if a `convert` does. */
  event(stored: AnyEvent, revision: number): AnyEvent {
    const { type, conversions } = this.changesTo('events', stored.type, revision)
    if (conversions.length === 0) return { type, data: stored.data }
    const converted = conversions.reduce((old, { convert }) => convert!(old as never), stored.data)
    return { type, data: copyData(converted, 'data', this.limits).value }
  }

  /** Gives an outcome instead if an old schema refuses the body, or if the user's code throws. */
  command(sent: KernelCommand, revision: number, upTo?: number): AnyCommand | Unlogged {
    const { type, conversions } = this.changesTo('commands', sent.type, revision, upTo)
    // A copy, since the command as it was sent may still go to another node.
    let body = conversions.length > 0 ? copyBody(sent.body) : sent.body
    try {
      for (const { schema, convert } of conversions) {
        const parsed = toParsedBody(Validator.of(schema!).validateNow(body))
        if (!('body' in parsed)) return parsed
        // As a caller of the next revision would have sent it.
        body = copyData(convert!(parsed.body as never), 'body', this.limits).value
      }
      return { type, body }
    } catch (error) {
      return failure(`An upcaster from revision ${revision} failed for ${sent.type} on ${nameOf(sent)}`, error)
    }
  }

  /** What an old type is called at a later revision, and the conversions of its data up to there. */
  changesTo(
    subject: Subject,
    old: string,
    revision: number,
    upTo = Infinity,
  ): { type: string; conversions: CommandChange[] } {
    const changes = { type: old, conversions: [] as CommandChange[] }
    for (const step of this.#steps) {
      const change = step.from >= revision && step.from < upTo ? changeOf(step, subject, changes.type) : undefined
      changes.type = change?.to ?? changes.type
      if (change?.convert) changes.conversions.push(change)
    }
    return changes
  }
}

/** What a command was called before any upcaster renamed it. */
export function firstNameOf({ upcasters }: SomeAggregate, type: string): string {
  return inOrder(upcasters).reduceRight(
    (name, { commands = {} }) => Object.keys(commands).find((old) => commands[old]!.to === name) ?? name,
    type,
  )
}
