// Every label's values are bounded here, and every set of labels is made once.
import type { Attributes } from '@opentelemetry/api'
import { DEGRADE_REASONS, Refusal, ResultCodes, type Command, type Span } from '@wow/cluster-core'
import { keyProblem, MAX_NAME_BYTES } from '@wow/cluster-core/internal'

const OTHER = '_OTHER'
const MAX_METHODS = 500
/** The rest is kept for methods that have run, so that a flood of made-up types cannot crowd them out. */
const MAX_UNPROVEN_METHODS = 100
const MAX_NAMES = 100
const OWN_CODES = [
  ...Object.keys(ResultCodes),
  ...Object.keys(Refusal),
  ...DEGRADE_REASONS,
  'unanswered',
  'too-late',
] as const

export type Outcome = NonNullable<Parameters<Span['end']>[0]>
export type MethodParts = Partial<Pick<Command, 'context' | 'aggregate' | 'type' | 'kind'>>

function isName(value: unknown): value is string {
  return keyProblem('name', value, MAX_NAME_BYTES) === undefined
}

/** There is none unless every part is a name. */
export function methodName({ context, aggregate, kind, type = kind }: MethodParts): string | undefined {
  return [context, aggregate, type].every(isName) ? `${context}.${aggregate}/${type}` : undefined
}

/** A rejection is an answer like any other. */
export function isError({ status }: Outcome): boolean {
  return status !== 'committed' && status !== 'rejected'
}

/** Keeps the first names that it meets, besides those that it starts with. */
export class BoundedNames {
  readonly #names: Set<string>
  readonly #limit: number

  constructor(known: readonly string[] = []) {
    this.#names = new Set(known)
    this.#limit = this.#names.size + MAX_NAMES
  }

  label(name: string): string {
    if (this.#names.has(name)) return name
    if (this.#names.size >= this.#limit || !isName(name)) return OTHER
    this.#names.add(name)
    return name
  }
}

/** One type of command on one kind of aggregate, which the conventions call a method. */
export class Method {
  readonly attributes: Attributes
  readonly #answers = new Map<string, Attributes>()
  readonly #errors = new Map<string, Attributes>()

  constructor(
    readonly name: string,
    private readonly codes: BoundedNames,
  ) {
    this.attributes = { 'rpc.system.name': 'wow', 'rpc.method': name }
  }

  attributesOf(outcome: Outcome): Attributes {
    const failed = isError(outcome)
    const made = failed ? this.#errors : this.#answers
    const code = this.codes.label(outcome.code)
    let attributes = made.get(code)
    if (attributes === undefined) {
      attributes = { ...this.attributes, 'rpc.status_code': code, ...(failed && { 'error.type': code }) }
      made.set(code, attributes)
    }
    return attributes
  }
}

export class Methods {
  readonly #codes = new BoundedNames(OWN_CODES)
  readonly other = new Method(OTHER, this.#codes)
  /** By context, aggregate and type: nested, so that a look-up builds no string. */
  readonly #known = new Map<unknown, Map<unknown, Map<unknown, Method>>>()
  #count = 0

  /** For a command that may be anything. */
  of(parts: MethodParts): Method {
    return this.#find(parts, MAX_UNPROVEN_METHODS)
  }

  /** For a command that was `other` when it began. */
  afterwards(parts: MethodParts, { status, code }: Outcome): Method {
    const hasRun =
      status === 'committed' || status === 'failed' || (status === 'rejected' && code !== ResultCodes.INVALID)
    return hasRun ? this.#find(parts, MAX_METHODS) : this.other
  }

  #find({ context, aggregate, kind, type = kind }: MethodParts, limit: number): Method {
    const known = this.#known.get(context)?.get(aggregate)?.get(type)
    if (known !== undefined) return known
    const name = this.#count < limit ? methodName({ context, aggregate, type }) : undefined
    if (name === undefined) return this.other
    const method = new Method(name, this.#codes)
    const aggregates = this.#known.get(context) ?? new Map<unknown, Map<unknown, Method>>()
    const types = aggregates.get(aggregate) ?? new Map<unknown, Method>()
    this.#known.set(context, aggregates.set(aggregate, types.set(type, method)))
    this.#count++
    return method
  }
}
