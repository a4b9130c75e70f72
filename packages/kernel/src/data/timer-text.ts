// The text in a row's `timers`, and in a stored timer's `definition`. Both are stored, so their form must never change.
import { withDecoded } from './codec.ts'

/** Empty for a timer that fires once. */
export interface Recurrence {
  readonly everyMs?: number | undefined
  readonly cron?: string | undefined
  readonly timeZone?: string | undefined
}

/** What a command knows of the timer that sent it. */
export interface Tick extends Recurrence {
  readonly name: string
  readonly token: number
  readonly dueAt: number
}

export interface TimerDefinition extends Tick {
  readonly type: string
  /** Of the code that made the body. */
  readonly revision: number
  readonly body?: unknown
  /** In place of a body that is not plain JSON. */
  readonly encoded?: unknown
}

/** The timer that fired is removed first. No name is both set and cancelled. */
export interface TimerChanges {
  readonly fired?: Pick<Tick, 'name' | 'dueAt'> | undefined
  readonly set?: readonly TimerDefinition[] | undefined
  readonly cancelled?: readonly string[] | undefined
}

/** The tokens of one aggregate's pending timers, by name. */
export type TimerTokens = ReadonlyMap<string, number>

export const NO_TIMERS: TimerTokens = new Map()

export function applyTimerChanges(
  tokens: Map<string, number>,
  { fired, set = [], cancelled = [] }: TimerChanges,
): void {
  if (fired) tokens.delete(fired.name)
  for (const name of cancelled) tokens.delete(name)
  for (const { name, token } of set) tokens.set(name, token)
}

export function decodeTimerChanges(text: string): TimerChanges {
  return JSON.parse(text)
}

export function decodeDefinition(text: string): TimerDefinition {
  return JSON.parse(text)
}

export function bodyOf(definition: TimerDefinition): unknown {
  return withDecoded('body', definition).body
}
