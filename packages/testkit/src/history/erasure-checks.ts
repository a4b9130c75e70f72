// An aggregate's tombstone, against what its erasers and its other callers were told.
import { isDeepStrictEqual } from 'node:util'
import { claimsARow, isErasedResult, mayHaveWritten } from './claims.ts'
import { outlasts } from './eras.ts'
import { TOMBSTONE, type AggregateHistory, type Finding, type Span, type Subject } from './history.ts'
import { show } from './show.ts'

export function* erasureViolations(history: AggregateHistory, { aggregate }: Subject): Generator<Finding> {
  const { label, era, tombstone, erasures, begunErasures, sends, reads, rows } = history
  const committed = erasures.filter(({ result }) => result?.status === 'committed')
  const begunAt = Math.min(...begunErasures.map(({ startedAt }) => startedAt ?? -Infinity))
  const wasKept = era.kept?.kind === TOMBSTONE
  const doneAt = wasKept ? era.startedAt : Math.min(...committed.map(({ endedAt }) => endedAt ?? Infinity))
  const isLater = ({ startedAt = -Infinity }: Span): boolean => startedAt > doneAt

  const toldErased = [
    ...committed,
    ...sends.filter(({ result }) => isErasedResult(result)),
    ...reads.filter((read) => read.erased),
  ]
  for (const call of toldErased) {
    if (tombstone === undefined || (call.endedAt ?? Infinity) < begunAt)
      yield { kind: 'not-erased', message: `${label} had no tombstone, but passed for erased: ${show(call)}`, call }
  }
  if (tombstone === undefined) return

  if (!begunErasures.some((erasure) => mayHaveWritten(erasure, era)))
    yield { kind: 'executed-after-all', message: `${label} has a tombstone that no erasure accounts for` }
  const firsts = committed.filter((call) => claimsARow(call.result) && !call.result.duplicate && !outlasts(call, era))
  if (firsts.length > 1 || (wasKept && firsts.some(isLater)))
    yield { kind: 'ran-twice', message: `${label} was erased for the first time more than once` }
  for (const { requestId } of rows.filter(({ position }) => position > tombstone.position))
    yield { kind: 'outlived-erasure', message: `${label}: ${requestId} is logged after the tombstone` }
  for (const call of sends.filter((send) => isLater(send) && claimsARow(send.result)))
    yield {
      kind: 'outlived-erasure',
      message: `${label}: ${call.requestId} was sent later, and answered ${show(call.result)}`,
      call,
    }
  for (const read of reads) {
    if (!read.erased && isLater(read))
      yield { kind: 'outlived-erasure', message: `${label} was read later as ${show(read.state)}`, call: read }
    if (read.erased && (read.version !== tombstone.version || !isDeepStrictEqual(read.state, aggregate.initialState())))
      yield { kind: 'wrong-read', message: `${label} is erased, but was read as ${show(read)}`, call: read }
  }
}
