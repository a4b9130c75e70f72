import { copyJson, errorText, type JsonLimits } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from '../aggregate.ts'
import { parseBody } from '../decide/parse-body.ts'
import { checkEvents, failure, type Verdict } from '../decide/verdict.ts'
import { refusePromise } from '../refuse-promise.ts'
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
    private readonly aggregate: SomeAggregate,
    private readonly limits: JsonLimits,
  ) {
    this.#steps = inOrder(aggregate.upcasters)
  }

  /** Throws unless the event passes today's schema, so that a wrong or forgotten upcaster cannot corrupt a state. */
  event(stored: AnyEvent, revision: number): AnyEvent {
    const { type, conversions } = this.way('events', stored.type, revision)
    // One of an unknown type is the caller's to report.
    if (!Object.hasOwn(this.aggregate.events, type)) return stored
    try {
      const data = conversions.reduce((old, { convert }) => convert!(old as never), stored.data)
      const [checked] = checkEvents([{ type, data }], this.aggregate.events, this.limits)
      // What is stored has been through a schema once already, and a second transformation might change it.
      return conversions.length > 0 ? checked! : { type, data }
    } catch (cause) {
      throw new Error(
        `the upcasters do not bring ${stored.type} of revision ${revision} up to date: ${errorText(cause)}`,
        { cause },
      )
    }
  }

  /** Or the verdict, where an old schema refuses the body or the user's code throws. */
  command(sent: AnyCommand, revision: number, upTo?: number): AnyCommand | Verdict {
    const { type, conversions } = this.way('commands', sent.type, revision, upTo)
    // A copy, since the command as it was sent may yet be handed to another node.
    let body = conversions.length > 0 ? copyBody(sent.body) : sent.body
    try {
      for (const { schema, convert } of conversions) {
        const parsed = parseBody(schema!, body)
        refusePromise(parsed, "an upcaster's schema must be synchronous")
        if (!('body' in parsed)) return parsed
        // As a caller of the next revision would have sent it.
        body = copyJson(convert!(parsed.body as never), 'body', this.limits).value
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
