import type { StandardJSONSchemaV1 } from '@standard-schema/spec'
import { functionOption, parseOptions, quote, refusePromise } from '@wow/cluster-core/internal'
import type { SendOptions, SomeAggregate, StateOf, ValueOf } from '@wow/kernel'
import { z } from 'zod'
import { RESERVED_ACTIONS } from './authorize.ts'
import { plainJson, type PlainJson } from './plain-json.ts'
import { isPathPart } from './paths.ts'

export type WaitList = NonNullable<SendOptions['waitFor']>

/** No value has this type. Its name shows in the compiler's error. */
interface SchemaMustDescribeThePlainJsonOf<Value> {
  readonly value: Value
}

type KeysOf<Union> = Union extends unknown ? keyof Union : never

/** The fields of the value that the schema lacks. They would be sent all the same. */
type Undescribed<Value, Described> = unknown extends Described
  ? never
  : Value extends object
    ? Exclude<keyof Value, KeysOf<Described>>
    : never

export type Describing<Schema, Value> = Schema extends StandardJSONSchemaV1
  ? PlainJson<Value> extends StandardJSONSchemaV1.InferOutput<Schema>
    ? [Undescribed<PlainJson<Value>, StandardJSONSchemaV1.InferOutput<Schema>>] extends [never]
      ? unknown
      : SchemaMustDescribeThePlainJsonOf<Value>
    : SchemaMustDescribeThePlainJsonOf<Value>
  : unknown

export interface ExposeOptions<Of extends SomeAggregate, Command extends string, View, ViewSchema, Values> {
  /** The first part of its routes. Default: the aggregate's name. */
  readonly path?: string | undefined
  /** Default: none. */
  readonly commands?: readonly Command[] | undefined
  /** What may be seen of the state. Default: nothing, and there are no GET routes. */
  readonly view?: ((state: StateOf<Of>) => View) | undefined
  /** Describes the view in the OpenAPI document. Default: any JSON. */
  readonly viewSchema?: ViewSchema & NoInfer<Describing<ViewSchema, View>>
  /** By command, describes the value that its decide gives. Default: any JSON. */
  readonly valueSchemas?: Values &
    NoInfer<{
      readonly [Type in keyof Values]: Type extends Command & keyof Of['decide']
        ? Describing<Values[Type], ValueOf<Of['decide'][Type]>>
        : never
    }>
  /** A command is answered once these have handled it. One list for all commands, or one for each. Default: none. */
  readonly waitFor?: WaitList | NoInfer<{ readonly [Type in Command]?: WaitList }> | undefined
}

export interface ExposedCommand {
  readonly valueSchema: StandardJSONSchemaV1 | undefined
  readonly waitFor: WaitList | undefined
}

export interface ExposedView {
  readonly schema: StandardJSONSchemaV1 | undefined
  /** As JSON. Throws what the user's `view` throws. */
  textOf(state: unknown): string
}

/** Made by `expose`. */
export interface Exposed {
  readonly aggregate: SomeAggregate
  readonly path: string
  readonly commands: ReadonlyMap<string, ExposedCommand>
  readonly view: ExposedView | undefined
}

/** Lists what of an aggregate is public. */
export function expose<
  Of extends SomeAggregate,
  Command extends keyof Of['commands'] & string = never,
  View = never,
  ViewSchema extends StandardJSONSchemaV1 | undefined = undefined,
  Values extends Readonly<Record<string, StandardJSONSchemaV1>> = Record<never, never>,
>(aggregate: Of, options: ExposeOptions<Of, Command, View, ViewSchema, Values>): Exposed {
  if (typeof aggregate?.name !== 'string' || aggregate.commands === undefined)
    throw new TypeError(`expose: the first argument must be made by defineAggregate, not ${quote(aggregate)}`)
  const { path, commands, view, viewSchema, valueSchemas, waitFor } = parseOptions(
    'expose',
    schemaFor(aggregate),
    options,
  )
  const own = <Item>(byType: Record<string, Item>, type: string): Item | undefined =>
    Object.hasOwn(byType, type) ? byType[type] : undefined
  const commandOf = (type: string): ExposedCommand => ({
    valueSchema: own(valueSchemas, type),
    waitFor: Array.isArray(waitFor) ? waitFor : own(waitFor, type),
  })
  return {
    aggregate,
    path: path ?? aggregate.name,
    commands: new Map(commands.map((type) => [type, commandOf(type)])),
    view: view && {
      schema: viewSchema,
      textOf(state) {
        const seen = view(state)
        refusePromise(seen, 'view returned a promise: it must be synchronous')
        return plainJson(seen)
      },
    },
  }
}

const waitList = z.array(z.custom<WaitList[number]>())
const optionsSchema = z.strictObject({
  path: z.string().optional(),
  commands: z.array(z.string()).default([]),
  view: functionOption<(state: unknown) => unknown>().optional(),
  viewSchema: z.custom<StandardJSONSchemaV1>().optional(),
  valueSchemas: z.record(z.string(), z.custom<StandardJSONSchemaV1>()).default({}),
  waitFor: z.union([waitList, z.record(z.string(), waitList)]).default({}),
})

function schemaFor({ name, commands: known }: SomeAggregate): typeof optionsSchema {
  return optionsSchema.superRefine(({ path = name, commands, valueSchemas, waitFor }, check) => {
    const complain = (message: string, ...at: string[]): void => check.addIssue({ code: 'custom', path: at, message })
    if (!isPathPart(path)) complain(`${quote(path)} must be one part of a path, without a slash`, 'path')
    for (const type of commands) {
      if (!Object.hasOwn(known, type)) complain(`${name} has no command ${quote(type)}`, 'commands')
      else if (RESERVED_ACTIONS.includes(type))
        complain(`authorize could not tell the command ${quote(type)} from the action of that name`, 'commands')
    }
    for (const [option, byType] of Object.entries({ valueSchemas, waitFor: Array.isArray(waitFor) ? {} : waitFor }))
      for (const type of Object.keys(byType))
        if (!commands.includes(type)) complain('is not among the commands', option, type)
  })
}
