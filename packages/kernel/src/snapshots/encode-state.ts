import { isDeepStrictEqual } from 'node:util'
import { copyJson, type JsonLimits } from '@wow/cluster-core/toolkit'

/** Throws unless the JSON gives back the very same state: `evolve` must not be able to tell a snapshot from a replay. */
export function encodeState(state: unknown, limits: JsonLimits): string {
  const copy = copyJson(state, 'state', limits).value
  if (!isDeepStrictEqual(copy, state)) {
    throw new TypeError(
      'the state holds something that JSON would change, such as an undefined property, an object without a prototype, or -0',
    )
  }
  if (holdsAnythingTwice(state, new Set()))
    throw new TypeError('the state holds one object in two places, which JSON would part')
  return JSON.stringify(copy)
}

function holdsAnythingTwice(value: unknown, seen: Set<object>): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (seen.has(value)) return true
  seen.add(value)
  return Object.values(value).some((item) => holdsAnythingTwice(item, seen))
}
