// Formats users' values and errors for messages, with a limit on their length.
import { inspect } from 'node:util'
import type { AggregateKey } from './partition.ts'

const MAX_QUOTED = 80
const MAX_ERROR = 2000

export function quote(value: unknown): string {
  if (typeof value !== 'string') return inspect(value, { depth: 0, breakLength: Infinity }).slice(0, MAX_QUOTED)
  return JSON.stringify(value.length > MAX_QUOTED ? `${value.slice(0, MAX_QUOTED)}…` : value)
}

/** Never throws, whatever was thrown. */
export function errorText(error: unknown): string {
  try {
    return describe(error).slice(0, MAX_ERROR)
  } catch {
    return 'an error that cannot be read'
  }
}

function describe(error: unknown): string {
  // A connection that was tried on several addresses fails with an empty message around the real ones.
  if (error instanceof AggregateError && error.message === '') return describe(error.errors[0])
  if (error instanceof Error) return String(error.message || error.name)
  return typeof error === 'string' ? error : quote(error)
}

/** Such as `body.items[2]["unit price"]`. */
export function pathText(root: string, path: readonly PropertyKey[]): string {
  const steps = path.map((key) =>
    typeof key === 'string' && /^[\w$]{1,80}$/.test(key) ? `.${key}` : `[${quote(key)}]`,
  )
  return root + steps.join('')
}

/** For messages, such as `bank.account "alice"`. */
export function nameOf({ context, aggregate, id }: AggregateKey): string {
  return `${context}.${aggregate} ${quote(id)}`
}
