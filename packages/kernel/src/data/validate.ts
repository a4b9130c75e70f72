// Runs a user's schema exactly once.
//
// zod's Standard Schema method first tries synchronously, and starts over when it meets a promise. An async refinement
// then runs twice, and if its first run rejects, nobody handles that and the process ends. So a zod schema that holds
// functions of the user's is run through zod's own interface.
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { z } from 'zod'
import { refusePromise } from '../refuse-promise.ts'
import { isObject } from './codec.ts'

type Validation = StandardSchemaV1.Result<unknown>
type Validator = (value: unknown, mayBeAsync: boolean) => Validation | Promise<Validation>

interface Zod3Schema {
  safeParse(value: unknown): { data?: unknown; error?: { issues: StandardSchemaV1.Issue[] } }
  safeParseAsync(value: unknown): Promise<ReturnType<Zod3Schema['safeParse']>>
}

const MAX_PARTS = 1500
const NOT_SYNC = 'this schema must be synchronous'

/** True while `validateNow` runs. */
let mustBeSync = false
const withoutUserCode = new WeakSet<StandardSchemaV1>()
const validators = new WeakMap<StandardSchemaV1, Validator>()

export function validate(schema: StandardSchemaV1, value: unknown): Validation | Promise<Validation> {
  return validatorOf(schema)(value, true)
}

/** Throws if the schema is asynchronous. */
export function validateNow(schema: StandardSchemaV1, value: unknown): Validation {
  mustBeSync = true
  try {
    const result = validatorOf(schema)(value, false)
    refusePromise(result, NOT_SYNC)
    return result
  } finally {
    mustBeSync = false
  }
}

/** False only for a schema that is known to run none of the user's code. */
export function mayChangeItsInput(schema: StandardSchemaV1): boolean {
  validatorOf(schema)
  return !withoutUserCode.has(schema)
}

function validatorOf(schema: StandardSchemaV1): Validator {
  let validator = validators.get(schema)
  if (validator === undefined) validators.set(schema, (validator = newValidator(schema)))
  return validator
}

function newValidator(schema: StandardSchemaV1): Validator {
  const isZod = schema['~standard'].vendor === 'zod'
  if (isZod && '_zod' in schema) {
    if (guardUserFunctions(schema, new Set())) return zod4Validator(schema as z.core.$ZodType)
    withoutUserCode.add(schema)
  }
  if (isZod && !('_zod' in schema) && 'safeParseAsync' in schema) return zod3Validator(schema as never)
  return (value) => schema['~standard'].validate(value)
}

function zod4Validator(schema: z.core.$ZodType): Validator {
  return (input, async) => {
    const context = { async }
    const finish = ({ value, issues }: z.core.ParsePayload): Validation =>
      issues.length === 0
        ? { value }
        : { issues: issues.map((issue) => z.core.util.finalizeIssue(issue, context, z.core.config())) }
    const result = schema._zod.run({ value: input, issues: [] }, context)
    return result instanceof Promise ? result.then(finish) : finish(result)
  }
}

function zod3Validator(schema: Zod3Schema): Validator {
  const finish = ({ data, error }: ReturnType<Zod3Schema['safeParse']>): Validation => error ?? { value: data }
  return (value, async) => (async ? schema.safeParseAsync(value).then(finish) : finish(schema.safeParse(value)))
}

/**
 * True if a part of a zod 4 schema is a refinement or a transform. zod drops some of their promises, such as that of the
 * second refinement when the first has rejected, so each is made to count as handled. What they give stays the same.
 */
function guardUserFunctions(part: unknown, seen: Set<object>): boolean {
  if (!isObject(part) || seen.has(part)) return false
  // A function that makes a recursive schema makes new parts without end.
  if (seen.size >= MAX_PARTS) return true
  seen.add(part)
  const internals = (part as { _zod?: { def: Record<string, unknown>; innerType?: unknown } })._zod
  if (internals === undefined) return Object.values(part).filter((each) => guardUserFunctions(each, seen)).length > 0
  const { def } = internals
  const own = [def.check === 'custom' && guard(internals, 'check'), guard(def, 'transform'), def.type === 'promise']
  const inner = [def.type === 'lazy' && internals.innerType, ...INNER_PARTS.map((name) => def[name])]
  return guardUserFunctions(inner, seen) || own.includes(true)
}

const INNER_PARTS =
  'checks shape catchall element items rest options left right keyType valueType innerType in out schema'.split(' ')
const guarded = new WeakSet<object>()

function guard(holder: object, name: string): boolean {
  const original: unknown = Reflect.get(holder, name)
  if (typeof original !== 'function') return false
  if (guarded.has(original)) return true
  const replacement = (...args: unknown[]): unknown => {
    const result: unknown = original(...args)
    if (mustBeSync) refusePromise(result, NOT_SYNC)
    if (result instanceof Promise) result.catch(() => {})
    return result
  }
  guarded.add(replacement)
  Reflect.set(holder, name, replacement)
  return true
}
