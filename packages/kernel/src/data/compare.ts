import { types } from 'node:util'
import { isPlainObject } from '@wow/cluster-core/internal'
import { isObject } from './codec.ts'

/** The path to a value that has changed. Or `properties`, if the only change is that some were added or dropped. */
export type Difference = 'none' | 'properties' | PropertyKey[]

/** What a schema has done to data. The order of keys does not count. */
export function differenceOf(before: unknown, after: unknown): Difference {
  if (before === after) return 'none'
  if (before === undefined || after === undefined) return 'properties'
  if (!isObject(before) || !isObject(after)) return []
  if (Array.isArray(before)) return Array.isArray(after) ? ofItems(before, after) : []
  if (isPlainObject(before)) return isPlainObject(after) ? ofProperties(before as never, after as never) : []
  if (types.isDate(before)) return types.isDate(after) && before.getTime() === after.getTime() ? 'none' : []
  if (types.isMap(before) && types.isMap(after)) return ofItems([...before], [...after])
  return types.isSet(before) && types.isSet(after) ? ofItems([...before], [...after]) : []
}

function ofItems(before: readonly unknown[], after: readonly unknown[]): Difference {
  if (before.length !== after.length) return []
  let found: Difference = 'none'
  for (let index = 0; index < before.length; index++) {
    const difference = differenceOf(before[index], after[index])
    if (typeof difference !== 'string') return [index, ...difference]
    if (difference !== 'none') found = difference
  }
  return found
}

function ofProperties(before: Record<string, unknown>, after: Record<string, unknown>): Difference {
  let found: Difference = 'none'
  let unmatched = 0
  for (const key in before) {
    unmatched++
    if (before[key] === after[key] && after[key] !== undefined) continue
    const difference = Object.hasOwn(after, key) ? differenceOf(before[key], after[key]) : 'properties'
    if (typeof difference !== 'string') return [key, ...difference]
    if (difference !== 'none') found = difference
  }
  for (const _key in after) unmatched--
  return unmatched === 0 ? found : 'properties'
}
