// A summary row starts a history anew: its state follows from the initial one, and it names all pending timers.
import { errorText, isRecord, quote } from '@wow/cluster-core/internal'
import { decodeEvents, type AnyEvent } from '../data/row-text.ts'
import { isSameState } from '../data/same-state.ts'
import { NO_TIMERS, type TimerChanges, type TimerTokens } from '../data/timer-text.ts'
import type { AggregateType } from './aggregate-type.ts'

/** The text in a summary row's `timers`. It is stored, so its form must never change. */
interface SummaryText extends TimerChanges {
  /** The names and tokens of the timers that are pending after the row. */
  readonly kept?: readonly (readonly [string, number])[] | undefined
  /** The index of the summary event. It is stored, since `summaryEvents` may change. */
  readonly firstEvent?: number | undefined
}

export interface Summary {
  readonly firstEvent: number
  readonly timers: TimerTokens
}

/** The index of the last summary event, or -1. */
export function indexOfSummary({ retention }: AggregateType, events: readonly AnyEvent[]): number {
  const types = retention?.summaryEvents
  return types === undefined ? -1 : events.findLastIndex(({ type }) => types.includes(type))
}

/** Gives the state that a load will make of the row. Throws unless that equals the state that the whole history gives. */
export function checkSummary(type: AggregateType, eventsText: string, firstEvent: number, expected: unknown): unknown {
  const events = decodeEvents(eventsText).slice(firstEvent)
  const problem = `the summary event ${quote(events[0]!.type)} does not rebuild the whole state from the initial one`
  let state: unknown
  try {
    state = type.evolver.applyToOwn(type.evolver.initialState(), events)
  } catch (cause) {
    throw new Error(`${problem}: evolve failed (${errorText(cause)})`, { cause })
  }
  if (isSameState(state, expected)) return state
  throw new Error(`${problem}: ${nameOfDifference(state, expected)} differs. Put it in the event, and set it in evolve`)
}

export function encodeSummary({ firstEvent, timers }: Summary, changes?: TimerChanges): string | null {
  if (changes === undefined && firstEvent === 0 && timers.size === 0) return null
  const kept = timers.size === 0 ? undefined : [...timers]
  return JSON.stringify({ ...changes, kept, firstEvent: firstEvent || undefined } satisfies SummaryText)
}

export function decodeSummary(text: string | null | undefined): Summary {
  const { kept, firstEvent = 0 }: SummaryText = text ? JSON.parse(text) : {}
  return { firstEvent, timers: kept ? new Map(kept) : NO_TIMERS }
}

function nameOfDifference(rebuilt: unknown, expected: unknown): string {
  if (!isRecord(rebuilt) || !isRecord(expected)) return 'the state'
  const differs = (name: string): boolean =>
    name in rebuilt !== name in expected || !isSameState(rebuilt[name], expected[name])
  const key = Object.keys({ ...rebuilt, ...expected }).find(differs)
  return key === undefined ? 'the state' : `its property ${quote(key)}`
}
