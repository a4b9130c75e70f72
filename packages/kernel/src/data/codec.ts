// Bodies, events, values and states are data: JSON, and `Date`, `bigint`, `Map` and `Set`.
//
// Plain JSON is stored and sent as it is. Any other value leaves its field out, and goes into a field named `encoded`
// beside it, in devalue's format. No mark is ever inside the user's data, so none can be mistaken for it.
import { types } from 'node:util'
import { isPlainObject, JsonCopier, type JsonLimits } from '@wow/cluster-core/internal'
import { stringify, unflatten } from 'devalue'

export interface DataCopy<T> {
  readonly value: T
  readonly isJson: boolean
}

/** devalue refuses a key named `__proto__`, so such an object goes as a list of entries. */
const REDUCERS = {
  Entries: (value: unknown) => isObject(value) && Object.hasOwn(value, '__proto__') && Object.entries(value),
}
const REVIVERS = { Entries: Object.fromEntries }

/** The value as it would come back from the log. Throws a `JsonError` with the path of whatever would not. */
export function copyData<T>(value: T, name: string, limits: JsonLimits): DataCopy<T> {
  if (value === undefined) return { value, isJson: true }
  const copier = new DataCopier(name, limits)
  return { value: copier.run(value).value, isJson: copier.isJson }
}

/** The JSON for an `encoded` field. It also keeps what only states may hold, such as `Infinity` and shared objects. */
export function encode(value: unknown): unknown {
  return JSON.parse(stringify(value, REDUCERS))
}

export function decode(encoded: unknown): unknown {
  return unflatten(encoded as never, REVIVERS)
}

/** The one field, of the given name or `encoded`, that carries the value. */
export function fieldFor(name: string, { value, isJson }: DataCopy<unknown>): object {
  return isJson ? { [name]: value } : { encoded: encode(value) }
}

/** Undoes `fieldFor`. A record without `encoded` comes back as it is. */
export function withDecoded<Fields extends object>(name: string, record: Fields): Fields {
  if (!('encoded' in record) || record.encoded === undefined) return record
  const { encoded, ...rest } = record
  return { ...rest, [name]: decode(encoded) } as Fields
}

/** A quick look, with no copy. Past the limits it says false, and leaves the error to whoever copies the value. */
export function needsEncoding(value: unknown, { maxBytes, maxDepth }: JsonLimits): boolean {
  let visitsLeft = maxBytes
  const visit = (item: unknown, depth: number): boolean => {
    if (!isObject(item)) return typeof item === 'bigint'
    if (depth >= maxDepth || visitsLeft-- <= 0) return false
    if (Array.isArray(item)) return item.length <= maxBytes && item.some((each) => visit(each, depth + 1))
    if (!isPlainObject(item)) return true
    for (const key in item) if (visit(item[key as keyof object], depth + 1)) return true
    return false
  }
  return visit(value, 0)
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}

class DataCopier extends JsonCopier {
  isJson = true

  protected override textOf(copy: unknown): string {
    return this.isJson ? super.textOf(copy) : stringify(copy, REDUCERS)
  }

  protected override copyOther(value: unknown, depth: number): unknown {
    this.isJson = false
    if (typeof value === 'bigint') {
      this.weight += value.toString(16).length
      return value
    }
    // Properties of its own, as a subclass may add, would be lost.
    if (isObject(value) && Object.keys(value).length === 0) {
      if (types.isMap(value)) return new Map(this.copy([...value], depth) as [unknown, unknown][])
      if (types.isSet(value)) return new Set(this.copy([...value], depth) as unknown[])
      if (types.isDate(value) && !Number.isNaN(value.getTime())) return new Date(value.getTime())
      if (types.isDate(value)) throw this.refusal(value, 'whose time is not valid')
    }
    throw this.refusal(value, 'which Wow cannot keep: use JSON values, Date, bigint, Map or Set')
  }
}
