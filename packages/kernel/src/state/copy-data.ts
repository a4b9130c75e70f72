import { isPlainObject, setOwn } from '@wow/cluster-core/toolkit'

/** A deep copy that may be changed. Instances of other classes, which a body's schema may make, are shared. */
export function copyData<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(copyData) as T
  if (isPlainObject(value)) {
    const copy = Object.getPrototypeOf(value) === null ? Object.create(null) : {}
    for (const key of Object.keys(value)) setOwn(copy, key, copyData((value as Record<string, unknown>)[key]))
    return copy
  }
  if (value instanceof Map) return new Map(copyData([...value])) as T
  if (value instanceof Set) return new Set(copyData([...value])) as T
  return value instanceof Date ? (new Date(value) as T) : value
}
