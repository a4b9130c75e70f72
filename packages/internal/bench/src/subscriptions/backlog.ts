// The log that a subscription catches up on: the same deposits for every contender, going round the accounts.
import { USUAL_WORK, check } from '../durable/work.ts'
import { randomText } from '../harness/random-text.ts'
import type { Totals } from './totals.ts'

export const EVENTS = 1_000_000
export const ACCOUNTS = 1000
export const AMOUNTS = 97
export const NOTE: string = randomText(USUAL_WORK.noteBytes, 0)

/** The events are numbered from 0. */
export function depositAt(number: number): { id: string; amount: number } {
  return { id: `account-${number % ACCOUNTS}`, amount: 1 + (number % AMOUNTS) }
}

/** Throws unless each account's total is that of the log's first so many events. */
export function checkTotals(totals: Totals, events: number): void {
  const left = new Map(totals.byAccount)
  for (let number = 0; number < events; number++) {
    const { id, amount } = depositAt(number)
    left.set(id, (left.get(id) ?? 0) - amount)
  }
  const wrong = [...left].find(([, amount]) => amount !== 0)
  check(totals.events === events && wrong === undefined, { handled: totals.events, events, wrong })
}

/** What a script that catches up prints as JSON. Its arguments are `fill` or a way to catch up, and the database's URL. */
export interface CatchUp {
  readonly events: number
  readonly elapsedMs: number
}

export interface WeighedCatchUp extends CatchUp {
  /** After each tenth of the log, and a forced collection. */
  readonly memory: readonly NodeJS.MemoryUsage[]
}
