import type { HistoryRow } from '../event-log.ts'
import type { Place } from './head.ts'

const WAY_OUT = 'Restore what is missing from a backup, or erase the aggregate'

/** Says what is missing up to and including the row, if anything is. No state may be built across such a gap. */
export function gapProblem(before: Pick<Place, 'position' | 'version'>, row: HistoryRow): string | undefined {
  if (row.position !== before.position + 1) {
    const [first, last] = [before.position + 1, row.position - 1]
    return `the log has a hole at ${first === last ? `position ${first}` : `positions ${first} to ${last}`}. ${WAY_OUT}`
  }
  // Only events raise the version.
  if (row.events === null && row.version > before.version)
    return `the row at position ${row.position} has lost its events, though the aggregate was not erased. ${WAY_OUT}`
  return undefined
}
