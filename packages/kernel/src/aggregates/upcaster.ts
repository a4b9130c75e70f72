// What users write to bring old events and commands up to date, and its checks.
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { countOption, functionOption, quote } from '@wow/cluster-core/internal'
import { z } from 'zod'
import type { Unwidened } from '../data/data-types.ts'

export interface EventChange {
  /** Its new type. Default: the same. */
  readonly to?: string | undefined
  /** Gives the new data. It runs again at every load, so it must be pure. Default: the same data. */
  readonly convert?: ((old: never) => Unwidened) | undefined
}

export interface CommandChange extends EventChange {
  /** The old body's synchronous schema, which `convert` needs: it gets that schema's output. */
  readonly schema?: StandardSchemaV1 | undefined
}

/** Brings what one revision wrote or sent up to the next. It names the old types that change. */
export interface Upcaster {
  readonly from: number
  readonly events?: Readonly<Record<string, EventChange>> | undefined
  readonly commands?: Readonly<Record<string, CommandChange>> | undefined
}

export type Subject = 'events' | 'commands'

export function isSchema(value: unknown): boolean {
  return typeof (value as StandardSchemaV1 | undefined)?.['~standard']?.validate === 'function'
}

const NOT_A_CHANGE = 'must be an object such as { to: newType, convert: (old) => … }'
const changeShape = { to: z.string().optional(), convert: functionOption<EventChange['convert']>().optional() }
const change = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> =>
  z.strictObject(shape, { error: ({ code }) => (code === 'invalid_type' ? NOT_A_CHANGE : undefined) })
const commandChange = change({
  ...changeShape,
  schema: z.custom<StandardSchemaV1>(isSchema, 'must be a Standard Schema').optional(),
}).refine(({ convert, schema }) => convert === undefined || schema !== undefined, {
  path: ['schema'],
  message: "is missing: an old caller's body must be checked before it is converted",
})

export const upcastersOption = z.array(
  z.strictObject({
    from: countOption,
    events: z.record(z.string(), change(changeShape)).optional(),
    commands: z.record(z.string(), commandChange).optional(),
  }),
)

export function changeOf(step: Upcaster, subject: Subject, type: string): CommandChange | undefined {
  const changes = step[subject]
  return changes !== undefined && Object.hasOwn(changes, type) ? changes[type] : undefined
}

export function inOrder(upcasters: readonly Upcaster[] = []): Upcaster[] {
  return upcasters.toSorted((a, b) => a.from - b.from)
}

/** Says why the upcasters do not lead from each earlier revision to today's types. */
export function chainProblem(
  definition: Record<Subject, object> & { upcasters: Upcaster[]; revision: number },
): string | undefined {
  const steps = inOrder(definition.upcasters)
  return (
    gapProblem(
      steps.map(({ from }) => from),
      definition.revision,
    ) ??
    unknownTargetProblem(steps, 'events', definition.events) ??
    unknownTargetProblem(steps, 'commands', definition.commands)
  )
}

function gapProblem(froms: readonly number[], revision: number): string | undefined {
  const misplaced = froms.find((from, index) => from >= revision || from === froms[index - 1])
  if (misplaced !== undefined && misplaced < revision) return `two are from revision ${misplaced}`
  if (misplaced !== undefined)
    return `one is from revision ${misplaced}, so the revision must be at least ${misplaced + 1}`
  if (froms.length === revision - 1) return undefined
  const missing = [...froms, Infinity].findIndex((from, index) => from !== index + 1) + 1
  return `none is from revision ${missing}. If nothing needs changing there, add { from: ${missing} }`
}

function unknownTargetProblem(steps: readonly Upcaster[], subject: Subject, today: object): string | undefined {
  for (const [index, step] of steps.entries()) {
    for (const old of Object.keys(step[subject] ?? {})) {
      const type = steps.slice(index).reduce((name, later) => changeOf(later, subject, name)?.to ?? name, old)
      if (!Object.hasOwn(today, type))
        return `${quote(old)} of revision ${step.from} ends up as ${quote(type)}, which is not among the ${subject}`
    }
  }
  return undefined
}
