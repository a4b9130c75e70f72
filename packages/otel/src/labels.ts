// Limits the distinct values of each label, and caches each set of labels.
import type { Attributes } from '@opentelemetry/api'
import { DEGRADE_REASONS, Refusal, ResultCodes, type Command, type Span } from '@wow/cluster-core'
import { keyProblem, MAX_NAME_BYTES } from '@wow/cluster-core/internal'

const OTHER = '_OTHER'
const MAX_METHODS = 500
/** The rest of `MAX_METHODS` is reserved for methods that have run, so that invalid types cannot crowd them out. */
const MAX_UNVALIDATED_METHODS = 100
const MAX_NAMES = 100
const OWN_CODES = [
  ...Object.keys(ResultCodes),
  ...Object.keys(Refusal),
  ...DEGRADE_REASONS,
  'unanswered',
  'too-late',
] as const

export type Outcome = NonNullable<Parameters<Span['end']>[0]>
export type MethodKey = Partial<Pick<Command, 'context' | 'aggregate' | 'type' | 'kind'>>

function isName(value: unknown): value is string {
  return keyProblem('name', value, MAX_NAME_BYTES) === undefined
}

/** Undefined unless every part is a valid name. */
export function methodName({ context, aggregate, kind, type = kind }: MethodKey): string | undefined {
  return [context, aggregate, type].every(isName) ? `${context}.${aggregate}/${type}` : undefined
}

/** A rejection is a normal business outcome, not an error. */
export function isError({ status }: Outcome): boolean {
  return status !== 'committed' && status !== 'rejected'
}

/** Allows the known names and the first `MAX_NAMES` others. Any further name becomes `_OTHER`. */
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
  readonly #successes = new Map<string, Attributes>()
  readonly #errors = new Map<string, Attributes>()

  constructor(
    readonly name: string,
    private readonly codes: BoundedNames,
  ) {
    this.attributes = { 'rpc.system.name': 'wow', 'rpc.method': name }
  }

  attributesOf(outcome: Outcome): Attributes {
    const failed = isError(outcome)
    const cache = failed ? this.#errors : this.#successes
    const code = this.codes.label(outcome.code)
    let attributes = cache.get(code)
    if (attributes === undefined) {
      attributes = { ...this.attributes, 'rpc.status_code': code, ...(failed && { 'error.type': code }) }
      cache.set(code, attributes)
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

  /** For a command that has not been validated yet. */
  of(key: MethodKey): Method {
    return this.#find(key, MAX_UNVALIDATED_METHODS)
  }

  /** For a command that was labelled `other` at its start. If it has run, it may now get its own label. */
  afterOutcome(key: MethodKey, { status, code }: Outcome): Method {
    const hasRun =
      status === 'committed' || status === 'failed' || (status === 'rejected' && code !== ResultCodes.INVALID)
    return hasRun ? this.#find(key, MAX_METHODS) : this.other
  }

  #find({ context, aggregate, kind, type = kind }: MethodKey, limit: number): Method {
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
