import type { JsonLimits } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from '../aggregate.ts'
import { copyData } from '../data/codec.ts'
import { parseBodyNow } from '../decide/parse-body.ts'
import { failure, type Verdict } from '../decide/verdict.ts'
import { copyBody } from '../state/copy-data.ts'
import type { AnyEvent } from '../state/evolver.ts'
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

  /** Its schema is yet to check it. Throws if the user's code does. */
  event(stored: AnyEvent, revision: number): AnyEvent {
    const { type, conversions } = this.way('events', stored.type, revision)
    if (conversions.length === 0) return { type, data: stored.data }
    const converted = conversions.reduce((old, { convert }) => convert!(old as never), stored.data)
    return { type, data: copyData(converted, 'data', this.limits).value }
  }

  /** Or the verdict, where an old schema refuses the body or the user's code throws. */
  command(sent: AnyCommand, revision: number, upTo?: number): AnyCommand | Verdict {
    const { type, conversions } = this.way('commands', sent.type, revision, upTo)
    // A copy, since the command as it was sent may yet be handed to another node.
    let body = conversions.length > 0 ? copyBody(sent.body) : sent.body
    try {
      for (const { schema, convert } of conversions) {
        const parsed = parseBodyNow(schema!, body)
        if (!('body' in parsed)) return parsed
        // As a caller of the next revision would have sent it.
        body = copyData(convert!(parsed.body as never), 'body', this.limits).value
      }
      return { type, body }
    } catch (error) {
      return failure(`An upcaster from revision ${revision} failed on ${sent.type}`, error)
    }
  }

  /** The type that an old one becomes, and the changes to its data on the way. */
  way(
    subject: Subject,
    old: string,
    revision: number,
    upTo = Infinity,
  ): { type: string; conversions: CommandChange[] } {
    const way = { type: old, conversions: [] as CommandChange[] }
    for (const step of this.#steps) {
      const change = step.from >= revision && step.from < upTo ? changeOf(step, subject, way.type) : undefined
      way.type = change?.to ?? way.type
      if (change?.convert) way.conversions.push(change)
    }
    return way
  }
}

/** What a command was called before any upcaster renamed it. */
export function firstNameOf({ upcasters }: SomeAggregate, type: string): string {
  return inOrder(upcasters).reduceRight(
    (name, { commands = {} }) => Object.keys(commands).find((old) => commands[old]!.to === name) ?? name,
    type,
  )
}
