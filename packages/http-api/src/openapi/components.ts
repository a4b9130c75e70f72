import { unescape } from 'node:querystring'
import type { StandardJSONSchemaV1 } from '@standard-schema/spec'
import { errorText } from '@wow/cluster-core/internal'

export type JsonSchema = Record<string, unknown>

const DEFINITIONS = '#/$defs/'

/** The document's named schemas. */
export class Components {
  readonly schemas: Record<string, unknown> = {}

  /** Gives a reference to it. Its own definitions become components too, since its references to them would lose their root. */
  add(wantedName: string, { $defs = {}, $schema: _dialect, ...schema }: JsonSchema): JsonSchema {
    const root = this.#reserve(wantedName)
    const definitions = Object.entries($defs as JsonSchema).map(([key, definition]) => ({
      pointer: DEFINITIONS + key.replaceAll('~', '~0').replaceAll('/', '~1'),
      name: this.#reserve(`${root}.${key}`),
      definition,
    }))
    const moved = (given: string): string => {
      const target = unescape(given)
      const found = definitions.find(({ pointer }) => `${target}/`.startsWith(`${pointer}/`))
      return found ? pointerTo(found.name) + target.slice(found.pointer.length) : pointerTo(root) + given.slice(1)
    }
    const withMovedReferences = (given: unknown): unknown =>
      JSON.parse(JSON.stringify(given), (key, value: unknown) =>
        key === '$ref' && typeof value === 'string' && value.startsWith('#') ? moved(value) : value,
      )
    this.schemas[root] = withMovedReferences(schema)
    for (const { name, definition } of definitions) this.schemas[name] = withMovedReferences(definition)
    return { $ref: pointerTo(root) }
  }

  #reserve(wantedName: string): string {
    const base = wantedName.replaceAll(/[^\w.-]/g, '_')
    let name = base
    for (let number = 2; name in this.schemas; number++) name = `${base}-${number}`
    this.schemas[name] = {}
    return name
  }
}

/** `subject` names the schema in an error. */
export function jsonSchemaOf(subject: string, schema: unknown, side: 'input' | 'output'): JsonSchema {
  const converter = (schema as Partial<StandardJSONSchemaV1>)?.['~standard']?.jsonSchema
  if (converter === undefined)
    throw new TypeError(
      `httpApi: the schema of ${subject} does not implement Standard JSON Schema, as those of zod 4.2 and later do`,
    )
  try {
    return converter[side]({ target: 'draft-2020-12' })
  } catch (cause) {
    const advice =
      side === 'input'
        ? 'Let it take plain JSON, and convert that in the schema'
        : 'Describe the plain JSON that is sent'
    throw new TypeError(
      `httpApi: JSON Schema cannot express the schema of ${subject}: ${errorText(cause)}. ${advice}`,
      { cause },
    )
  }
}

function pointerTo(name: string): string {
  return `#/components/schemas/${name}`
}
