import type { Append, HistoryRow, RowIdentity } from '@wow/kernel'

export type TokenFlaw =
  | 'checks only its unique keys'
  | 'checks the position in place of the token'
  | 'compares 32 bits of a token'
  | 'checks tokens only for a lone append'
  | 'takes 0 for any token'
  | 'checks only the position of a cause'
  | 'accepts the token of any row'
  | 'gives the newest token for a position past the end'
  | 'gives no token with a page that has rows'

interface TokenRules {
  mayFollow(history: readonly HistoryRow[], append: Append, batchSize: number): boolean
  hasCause(history: readonly HistoryRow[], cause: RowIdentity): boolean
  previousToken(history: readonly HistoryRow[], afterPosition: number): number
}

/** The plainest use of tokens that passes the contract, unless it is given a flaw. */
export function flawedTokens(flaw?: string): TokenRules {
  const has = (wanted: TokenFlaw) => flaw === wanted
  return {
    mayFollow(history, { previousToken, rows }, batchSize) {
      const { token = 0, position = 0 } = history.at(-1) ?? {}
      if (has('checks only its unique keys')) return true
      if (has('checks tokens only for a lone append') && batchSize > 1) return true
      if (has('takes 0 for any token') && previousToken === 0) return true
      if (has('accepts the token of any row') && history.some((row) => row.token === previousToken)) return true
      if (has('checks the position in place of the token')) return rows[0]!.position === position + 1
      return has('compares 32 bits of a token') ? token >>> 0 === previousToken >>> 0 : token === previousToken
    },
    hasCause: (history, { position, token }) =>
      has('checks only the position of a cause') ? position <= history.length : history[position - 1]?.token === token,
    previousToken(history, afterPosition) {
      if (has('gives no token with a page that has rows') && afterPosition < history.length) return 0
      const last = has('gives the newest token for a position past the end') ? history.length : Infinity
      return history[Math.min(afterPosition, last) - 1]?.token ?? 0
    },
  }
}
