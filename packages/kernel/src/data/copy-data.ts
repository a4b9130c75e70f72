import { isPlainObject, setOwn } from '@wow/cluster-core/internal'
import { builtInKindOf } from './built-ins.ts'

interface Copies {
  readonly made: Map<object, unknown>
  readonly substitutes: ReadonlyMap<object, object> | undefined
}

/** A deep copy that may be changed. Instances of other classes, which a body's schema may make, are shared. */
export function copyBody<T>(body: T): T {
  return copy(body, undefined) as T
}

/**
 * An object that is referenced twice stays one object. Otherwise changing it would give another state than a replay does.
 * Where an object has a substitute, the substitute is copied in its place.
 */
export function copyState<T>(state: T, substitutes?: ReadonlyMap<object, object>): T {
  return copy(state, { made: new Map(), substitutes }) as T
}

function copy(value: unknown, copies: Copies | undefined): unknown {
  if (typeof value !== 'object' || value === null) return value
  const known = copies?.made.get(value)
  if (known !== undefined) return known
  const made = copyObject(copies?.substitutes?.get(value) ?? value, copies)
  copies?.made.set(value, made)
  return made
}

function copyObject(value: object, copies: Copies | undefined): unknown {
  // An array of another realm would map itself to one of that realm.
  if (Array.isArray(value)) return Array.prototype.map.call(value, (item) => copy(item, copies))
  if (isPlainObject(value)) {
    const made = Object.getPrototypeOf(value) === null ? Object.create(null) : {}
    for (const key of Object.keys(value)) setOwn(made, key, copy((value as Record<string, unknown>)[key], copies))
    return made
  }
  switch (builtInKindOf(value)) {
    case 'Map':
      return new Map(
        Array.from(value as Map<unknown, unknown>, ([key, item]) => [copy(key, copies), copy(item, copies)]),
      )
    case 'Set':
      return new Set(Array.from(value as Set<unknown>, (item) => copy(item, copies)))
    case 'Date':
      return new Date(value as Date)
    default:
      return value
  }
}
