import type { z } from 'zod'
import { isRecord } from './json.ts'
import { pathText, quote } from './text.ts'

/** Checks options against a strict schema, and throws one `TypeError` that names every mistake but no value. */
export function parseOptions<Schema extends z.ZodObject>(
  caller: string,
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(options)
  if (parsed.success) return parsed.data
  const problems = parsed.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' && issue.path.length === 0
      ? issue.keys.map((key) => unknownOptionText(key, Object.keys(schema.shape)))
      : [`${pathText('options', issue.path)}: ${issue.message}`],
  )
  throw new TypeError(`${caller}: ${problems.join('; ')}`)
}

/** Checks that the options are an object with only the given names. It runs for each command, so it avoids a schema. */
export function optionNamesProblem(options: unknown, names: readonly string[]): string | undefined {
  if (!isRecord(options)) return `The options must be an object, not ${quote(options)}`
  for (const key in options) if (!names.includes(key)) return unknownOptionText(key, names)
  return undefined
}

function unknownOptionText(key: string, known: readonly string[]): string {
  return `unknown option ${quote(key)} (the options are ${known.join(', ')})`
}
