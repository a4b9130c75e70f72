import type { Pace } from '../harness/compare.ts'
import type { Venue } from '../harness/match.ts'

/** A figure of Wow's alone. */
export interface Finding {
  readonly what: string
  readonly measured: string
  readonly bar?: { readonly text: string; readonly met: boolean }
}

/** One row of a suite, measured in a venue of its own. */
export interface Part {
  readonly what: string
  readonly measure: (venue: Venue, pace: Pace) => Promise<Omit<Finding, 'what'>>
}

export const FINDINGS_HEAD = '| What | Measured | Bar |\n| --- | --- | --- |'

export function findingRow({ what, measured, bar }: Finding): string {
  return `| ${what} | ${measured} | ${bar ? `${bar.text}: ${bar.met ? 'met' : 'MISSED'}` : ''} |`
}
