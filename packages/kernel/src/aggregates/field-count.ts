// A field can be added without a higher revision. Within one revision, the code with more fields counts as the newer.
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import { isRecord } from '@wow/cluster-core/internal'
import { isObject } from '../data/codec.ts'

/** Without the library option, zod throws at a type that JSON lacks, such as a `Date`. */
const CONVERSION = { target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } }

const counts = new WeakMap<StandardSchemaV1, number>()

/** How many properties the schema names, at any depth. It is 0 if the schema cannot describe itself in JSON Schema. */
export function fieldCountOf(schema: StandardSchemaV1): number {
  let count = counts.get(schema)
  if (count === undefined) counts.set(schema, (count = countProperties(jsonSchemaOf(schema))))
  return count
}

function jsonSchemaOf(schema: StandardSchemaV1): unknown {
  try {
    return (schema['~standard'] as Partial<StandardJSONSchemaV1.Props>).jsonSchema?.input(CONVERSION)
  } catch {
    return undefined
  }
}

function countProperties(part: unknown): number {
  if (!isObject(part)) return 0
  const { properties, ...keywords } = part as Record<string, unknown>
  const named = isRecord(properties) ? Object.values(properties) : []
  return [...named, ...Object.values(keywords)].reduce((sum: number, each) => sum + countProperties(each), named.length)
}
