/** A figure of Wow's alone. */
export interface Finding {
  readonly what: string
  readonly measured: string
  readonly bar?: { readonly text: string; readonly met: boolean }
}

export const FINDINGS_HEAD = '| What | Measured | Bar |\n| --- | --- | --- |'

export function findingRow({ what, measured, bar }: Finding): string {
  return `| ${what} | ${measured} | ${bar ? `${bar.text}: ${bar.met ? 'met' : 'MISSED'}` : ''} |`
}
