// Runs a user's schema exactly once.
//
// zod's Standard Schema method first tries synchronously, and starts over when it meets a promise. An async refinement
// then runs twice, and if its first run rejects, nobody handles that and the process ends. So a zod schema that holds
// functions of the user's is run through zod's own interface.
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { pathText, refusePromise } from '@wow/cluster-core/internal'
import { z } from 'zod'
import { zodPartsOf } from './zod-parts.ts'

type Validation = StandardSchemaV1.Result<unknown>
type Run = (value: unknown, mayBeAsync: boolean) => Validation | Promise<Validation>

interface Zod3Schema {
  safeParse(value: unknown): { data?: unknown; error?: { issues: StandardSchemaV1.Issue[] } }
  safeParseAsync(value: unknown): Promise<ReturnType<Zod3Schema['safeParse']>>
}

const NOT_SYNC = 'this schema must be synchronous'

/** True while `validateNow` runs. */
let mustBeSync = false
const validators = new WeakMap<StandardSchemaV1, Validator>()

export class Validator {
  /** False only for a schema that is known to run none of the user's code. */
  readonly mayChangeItsInput: boolean
  readonly #run: Run

  static of(schema: StandardSchemaV1): Validator {
    let validator = validators.get(schema)
    if (validator === undefined) validators.set(schema, (validator = new Validator(schema)))
    return validator
  }

  private constructor(schema: StandardSchemaV1) {
    const standard = schema['~standard']
    const isZod = standard.vendor === 'zod'
    const isZod4 = isZod && '_zod' in schema
    this.mayChangeItsInput = !isZod4 || guardUserFunctions(schema)
    if (isZod4 && this.mayChangeItsInput) this.#run = zod4Run(schema as z.core.$ZodType)
    else if (isZod && !isZod4 && 'safeParseAsync' in schema) this.#run = zod3Run(schema as never)
    else this.#run = (value) => standard.validate(value)
  }

  validate(value: unknown): Validation | Promise<Validation> {
    return this.#run(value, true)
  }

  /** Throws if the schema is asynchronous. */
  validateNow(value: unknown): Validation {
    mustBeSync = true
    try {
      const result = this.#run(value, false)
      refusePromise(result, NOT_SYNC)
      return result as Validation
    } finally {
      mustBeSync = false
    }
  }
}

function zod4Run(schema: z.core.$ZodType): Run {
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

function zod3Run(schema: Zod3Schema): Run {
  const finish = ({ data, error }: ReturnType<Zod3Schema['safeParse']>): Validation => error ?? { value: data }
  return (value, async) => (async ? schema.safeParseAsync(value).then(finish) : finish(schema.safeParse(value)))
}

/**
 * True if a part of a zod 4 schema is a refinement or a transform. zod drops some of their promises, such as that of the
 * second refinement when the first has rejected, so each is made to count as handled. What they give stays the same.
 */
function guardUserFunctions(schema: object): boolean {
  const { parts, isComplete } = zodPartsOf(schema)
  const found = parts.flatMap((part) => {
    const { def } = part
    return [def.check === 'custom' && guard(part, 'check'), guard(def, 'transform'), def.type === 'promise']
  })
  return found.includes(true) || !isComplete
}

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

const MAX_ISSUES_NAMED = 5
const MAX_ISSUE_LENGTH = 300

/** Such as `body.amount: Too small: expected number to be >0`. */
export function issuesText(root: string, issues: readonly StandardSchemaV1.Issue[]): string {
  const named = issues
    .slice(0, MAX_ISSUES_NAMED)
    .map((issue) => `${pathText(root, keysOf(issue))}: ${issue.message.slice(0, MAX_ISSUE_LENGTH)}`)
  const more = issues.length - named.length
  return named.join('; ') + (more > 0 ? `; and ${more} more` : '')
}

export function keysOf({ path = [] }: StandardSchemaV1.Issue): PropertyKey[] {
  return path.map((segment) => (typeof segment === 'object' ? segment.key : segment))
}
