import { Buffer } from 'node:buffer'
import { arrayHeapBytes, objectHeapBytes } from './heap-estimate.ts'
import { pathText } from './text.ts'

export interface JsonLimits {
  readonly maxBytes: number
  readonly maxDepth: number
  /** For the copy's objects and arrays, which can take a thousand times their JSON. Default: no limit. */
  readonly maxHeapBytes?: number
  /** For a value whose exact size is checked elsewhere. A copy then only stops at a few times `maxBytes`, and encodes nothing. */
  readonly isRough?: boolean
}

export interface JsonCopy<T> {
  readonly value: T
  /** Its JSON, if it is so large that it had to be encoded to be measured. */
  readonly text: string | undefined
  /** Roughly its size as JSON: good for budgets. The limit itself is checked exactly. */
  readonly bytes: number
  /** Roughly what one copy takes in the heap. For small objects, that is many times their JSON. */
  readonly heapBytes: number
}

/** A value that JSON would change, or that is past a limit. */
export class JsonError extends Error {
  override readonly name = 'JsonError'
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Also true for a literal from another realm, such as a test runner's sandbox. */
export function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null
}

/** Assigns as `JSON.parse` does: a key named `__proto__` is a key like any other. */
export function setOwn(target: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true })
}

/**
 * The value as it would come back from JSON, so that it means the same on this node and on another.
 * Throws a `JsonError` if a part would come back changed. The message gives that part's path, starting with `name`.
 */
export function copyJson<T>(value: T, name: string, limits: JsonLimits): JsonCopy<T> {
  return value === undefined
    ? { value, text: undefined, bytes: 0, heapBytes: 0 }
    : new JsonCopier(name, limits).run(value)
}

// A value weighs 4, and a string or key its length more. The JSON is then between a quarter and 7 times as long as the
// weight (an escape takes 6 bytes, a number 25), so most values need no encoding to be measured.
const VALUE_WEIGHT = 4
const MAX_BYTES_PER_WEIGHT = 7

class NotJson extends Error {
  readonly path: PropertyKey[] = []
}

/** Makes one checked copy. A subclass can accept further kinds of value. */
export class JsonCopier {
  protected weight = 0
  #containerBytes = 0
  /** The keys of the latest object at each depth. */
  #latestKeys: string[][] | undefined

  constructor(
    private readonly name: string,
    private readonly limits: JsonLimits,
  ) {}

  run<T>(value: T): JsonCopy<T> {
    let copy: unknown
    try {
      copy = this.copy(value, 0)
    } catch (error) {
      throw error instanceof NotJson ? new JsonError(`${pathText(this.name, error.path)} ${error.message}`) : error
    }
    const mayBeTooLarge = this.weight * MAX_BYTES_PER_WEIGHT > this.limits.maxBytes
    const text = mayBeTooLarge && !this.limits.isRough ? this.textOf(copy) : undefined
    if (text !== undefined && Buffer.byteLength(text) > this.limits.maxBytes) throw this.#tooLarge()
    return { value: copy as T, text, bytes: this.weight, heapBytes: 2 * this.weight + this.#containerBytes }
  }

  protected textOf(copy: unknown): string {
    return JSON.stringify(copy)
  }

  /** For a value that is not JSON. */
  protected copyOther(value: unknown, _depth: number): unknown {
    throw this.refusal(value, 'which JSON cannot keep')
  }

  protected refusal(value: unknown, reason: string): Error {
    let what = `a ${typeof value}`
    if (typeof value === 'number' || value === undefined) what = String(value)
    else if (typeof value === 'object') what = `an instance of ${value?.constructor?.name ?? 'a class'}`
    return new NotJson(`is ${what}, ${reason}`)
  }

  protected copy(value: unknown, depth: number): unknown {
    this.weight += typeof value === 'string' ? VALUE_WEIGHT + value.length : VALUE_WEIGHT
    // At each value, so that the work stays in proportion to the limit, however large the input.
    if (this.weight > this.limits.maxBytes * VALUE_WEIGHT) throw this.#tooLarge()
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
    if (typeof value === 'number' && Number.isFinite(value)) return value === 0 ? 0 : value
    return typeof value === 'object' ? this.#copyContainer(value, depth) : this.copyOther(value, depth)
  }

  #tooLarge(): JsonError {
    return new JsonError(`${this.name} is larger than the limit of ${this.limits.maxBytes} bytes`)
  }

  #copyContainer(value: object, depth: number): unknown {
    const { maxDepth, maxHeapBytes = Infinity } = this.limits
    if (this.#containerBytes > maxHeapBytes)
      throw new JsonError(`${this.name} has too many objects and arrays for this heap: raise --max-old-space-size`)
    if (depth >= maxDepth) throw new JsonError(`${this.name} is circular, or nested deeper than ${maxDepth} levels`)
    if (!Array.isArray(value) && !isPlainObject(value)) return this.copyOther(value, depth)
    let key: string | number = 0
    try {
      if (Array.isArray(value)) {
        const items: unknown[] = []
        this.#containerBytes += arrayHeapBytes(value.length)
        for (; key < value.length; key++) items.push(this.copy(value[key], depth + 1))
        return items
      }
      const copy: Record<string, unknown> = {}
      const keys = Object.keys(value)
      this.#containerBytes += objectHeapBytes(keys, this.#latestKeys?.[depth])
      if (depth > 0) (this.#latestKeys ??= [])[depth] = keys
      for (key of keys) {
        const item = (value as Record<string, unknown>)[key]
        if (item === undefined) continue
        this.weight += key.length
        setOwn(copy, key, this.copy(item, depth + 1))
      }
      return copy
    } catch (error) {
      if (error instanceof NotJson) error.path.unshift(key)
      throw error
    }
  }
}

/** The value is deeply frozen, so that it can be shared. */
export function parseFrozen(json: string): unknown {
  return JSON.parse(json, (_key, value: unknown) => Object.freeze(value))
}
