// A field can be added without a higher revision. Within one revision, the code with more field names counts as the newer.
import { types } from 'node:util'
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { isObject } from '../data/codec.ts'
import { zodPartsOf } from '../data/zod-parts.ts'

const namesBySchema = new WeakMap<StandardSchemaV1, ReadonlySet<string>>()

/** The keys of the schema's objects, at any depth. They are known only for a schema of zod 4. */
export function fieldNamesOf(schema: StandardSchemaV1): ReadonlySet<string> | undefined {
  if (!('_zod' in schema)) return undefined
  let names = namesBySchema.get(schema)
  if (names === undefined) {
    names = new Set(zodPartsOf(schema).parts.flatMap(({ def }) => Object.keys(def.shape ?? {})))
    namesBySchema.set(schema, names)
  }
  return names
}

/** The path to the first property that a schema has dropped. A property in `names` does not count, since a transform removed it on purpose. */
export function droppedPath(given: unknown, parsed: unknown, names: ReadonlySet<string>): PropertyKey[] | undefined {
  const kept = membersOf(parsed)
  for (const [key, value] of membersOf(given)) {
    if (kept.has(key)) {
      const path = droppedPath(value, kept.get(key), names)
      if (path !== undefined) return [key, ...path]
    } else if (typeof key === 'string' && value !== undefined && !names.has(key)) return [key]
  }
  return undefined
}

function membersOf(value: unknown): Map<PropertyKey, unknown> {
  if (!isObject(value)) return new Map()
  const isList = Array.isArray(value) || types.isMap(value) || types.isSet(value)
  return new Map<PropertyKey, unknown>(isList ? [...value].entries() : Object.entries(value))
}
