// Looks inside a zod 4 schema, without running its checks or its defaults.
import { isObject } from './codec.ts'

/** A function that makes a recursive schema makes new parts without end. */
const MAX_OBJECTS = 1500
const INNER_PARTS =
  'checks shape catchall element items rest options left right keyType valueType innerType in out schema'.split(' ')

/** The `_zod` of a schema or a check. */
export interface ZodPart {
  readonly def: Record<string, unknown>
  readonly innerType?: unknown
}

export function zodPartsOf(schema: object): { parts: ZodPart[]; isComplete: boolean } {
  const parts: ZodPart[] = []
  const seen = new Set<object>()
  const visit = (value: unknown): void => {
    if (!isObject(value) || seen.has(value) || seen.size >= MAX_OBJECTS) return
    seen.add(value)
    const part = (value as { _zod?: ZodPart })._zod
    if (part === undefined) return Object.values(value).forEach(visit)
    parts.push(part)
    if (part.def.type === 'lazy') visit(part.innerType)
    for (const name of INNER_PARTS) visit(part.def[name])
  }
  visit(schema)
  return { parts, isComplete: seen.size < MAX_OBJECTS }
}
