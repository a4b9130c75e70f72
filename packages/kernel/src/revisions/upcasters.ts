import { countOption, functionOption, type JsonLimits } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import type { SomeAggregate } from '../aggregate.ts'
import { checkEvents } from '../decide/verdict.ts'
import { copyBody } from '../state/copy-data.ts'
import type { AnyEvent } from '../state/evolver.ts'

export interface AnyCommand {
  readonly type: string
  readonly body?: unknown
}

/** Brings what one revision wrote or sent up to the next. A type that it does not name stays as it is. */
export interface Upcaster {
  readonly from: number
  /** By the old type. Each runs again at every load, so it must be pure. */
  readonly events?: Readonly<Record<string, (data: never) => AnyEvent>> | undefined
  readonly commands?: Readonly<Record<string, (body: never) => AnyCommand>> | undefined
}

const byOldType = z.record(z.string(), functionOption()).optional()

export const upcastersOption = z.array(z.strictObject({ from: countOption, events: byOldType, commands: byOldType }))

/** Says why the upcasters are not one for each revision before the given one. */
export function chainProblem(upcasters: readonly { from: number }[], revision: number): string | undefined {
  const froms = upcasters.map(({ from }) => from).sort((a, b) => a - b)
  const misfit = froms.find((from, index) => from >= revision || from === froms[index - 1])
  if (misfit !== undefined)
    return misfit < revision
      ? `two are from revision ${misfit}`
      : `one is from revision ${misfit}, so the revision must be at least ${misfit + 1}`
  if (froms.length === revision - 1) return undefined
  const missing = [...froms, Infinity].findIndex((from, index) => from !== index + 1) + 1
  return `none is from revision ${missing}. If nothing needs changing there, add { from: ${missing} }`
}

/** One kind of aggregate's upcasters, from the oldest revision on. What the user's functions throw, these throw. */
export class UpcasterChain {
  readonly #steps: readonly Upcaster[]

  constructor(
    private readonly aggregate: SomeAggregate,
    private readonly limits: JsonLimits,
  ) {
    this.#steps = (aggregate.upcasters ?? []).toSorted((a, b) => a.from - b.from)
  }

  /** A changed event must pass today's schema, as a new one does, so that a wrong upcaster cannot corrupt a state. */
  event(stored: AnyEvent, revision: number): AnyEvent {
    let event = stored
    for (const { from, events } of this.#steps) {
      if (from >= revision && has(events, event.type)) event = typed(events[event.type]!(event.data as never), from)
    }
    return event === stored ? event : checkEvents([event], this.aggregate.events, this.limits)[0]!
  }

  command(sent: AnyCommand, revision: number, upTo = this.aggregate.revision): AnyCommand {
    let command = sent
    for (const { from, commands } of this.#steps) {
      // A copy, since the command as it was sent may yet be handed to another node.
      if (from >= revision && from < upTo && has(commands, command.type))
        command = typed(commands[command.type]!(copyBody(command.body) as never), from)
    }
    return command
  }

  changesCommand(type: string, revision: number, upTo: number): boolean {
    return this.#steps.some(({ from, commands }) => from >= revision && from < upTo && has(commands, type))
  }
}

function has<Table extends object>(table: Table | undefined, type: string): table is Table {
  return table !== undefined && Object.hasOwn(table, type)
}

function typed<Made extends { readonly type: string }>(made: Made, from: number): Made {
  if (typeof made?.type === 'string') return made
  throw new TypeError(`an upcaster from revision ${from} returned no { type, data } or { type, body }`)
}
