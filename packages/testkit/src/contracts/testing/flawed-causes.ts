import { Buffer } from 'node:buffer'
import type { CausedRow, CauseRange, StoredRow } from '@wow/kernel'

export type CauseFlaw =
  | 'lists causes in UTF-16 order'
  | 'lists the cause at the end of the range'
  | 'skips the rest of a cause at a new page'
  | 'ignores tokens among the rows of a cause'

/** The plainest choice of the rows in a range of causes that passes the contract, unless it is given a flaw. */
export function inCauseRange(
  rows: readonly (Omit<CausedRow, 'cause'> & StoredRow)[],
  { after, beforeCause }: CauseRange,
  flaw?: string,
): CausedRow[] {
  const has = (wanted: CauseFlaw) => flaw === wanted
  const compareText = (a: string, b: string) =>
    has('lists causes in UTF-16 order') ? Number(a > b) - Number(a < b) : Buffer.compare(Buffer.from(a), Buffer.from(b))
  const compare = (a: typeof after, b: typeof after) =>
    compareText(a.cause, b.cause) ||
    a.order - b.order ||
    (has('ignores tokens among the rows of a cause') ? 0 : a.token - b.token)

  return rows
    .filter((row): row is CausedRow => row.cause !== null)
    .filter((row) =>
      has('skips the rest of a cause at a new page') ? row.cause > after.cause : compare(row, after) > 0,
    )
    .filter(({ cause }) => compareText(cause, beforeCause) < Number(has('lists the cause at the end of the range')))
    .sort(compare)
}
