import { optionNamesProblem, quote } from '@wow/cluster-core/toolkit'

const KINDS = {
  'an address': (value) => typeof value === 'string' && value !== '',
  'an integer': (value) => Number.isSafeInteger(value),
  'an integer of at least 0': (value) => Number.isSafeInteger(value) && (value as number) >= 0,
  'an integer of at least 1': (value) => Number.isSafeInteger(value) && (value as number) >= 1,
  'a number of at least 0': (value) => Number.isFinite(value) && (value as number) >= 0,
  'a number from 0 to 1': (value) => typeof value === 'number' && value >= 0 && value <= 1,
  'a clock': (value) => typeof (value as { setTimer?: unknown } | null)?.setTimer === 'function',
  '"before-delivery" or "after-delivery"': (value) => value === 'before-delivery' || value === 'after-delivery',
} satisfies Record<string, (value: unknown) => boolean>

export type Kind = keyof typeof KINDS

/** Strict: a misspelt fault would affect everything or nothing, and its test would pass for the wrong reason. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  kinds: Record<keyof Options, Kind>,
): void {
  const problem = optionNamesProblem(options, Object.keys(kinds))
  if (problem !== undefined) throw new TypeError(`${caller}: ${problem}`)
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined) checkValue(`${caller}: ${name}`, value, kinds[name as keyof Options])
  }
}

export function checkValue(name: string, value: unknown, kind: Kind): void {
  if (!KINDS[kind](value)) throw new TypeError(`${name} must be ${kind}, not ${quote(value)}`)
}
