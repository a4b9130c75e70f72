import { inspect } from 'node:util'

/** On one line, for the message of a violation. */
export function show(value: unknown): string {
  return inspect(value, { depth: 6, breakLength: Infinity, compact: true, maxStringLength: 100 })
}
