// An aggregate's tombstone, against what its erasers and its other callers were told.
import { isDeepStrictEqual } from 'node:util'
import { claimsARow, isErasedAnswer, mayHaveWritten } from './claims.ts'
import type { AggregateHistory, Span, Subject, Violation } from './history.ts'
import { show } from './show.ts'

export function* erasureViolations(history: AggregateHistory, { aggregate }: Subject): Generator<Violation> {
  const { label, tombstone, erasures, sends, reads, rows } = history
  const committed = erasures.filter(({ result }) => result?.status === 'committed')
  const begunAt = Math.min(...erasures.map(({ startedAt }) => startedAt ?? -Infinity))
  const doneAt = Math.min(...committed.map(({ endedAt }) => endedAt ?? Infinity))
  const isLater = ({ startedAt = -Infinity }: Span): boolean => startedAt > doneAt

  const toldSo = [
    ...committed,
    ...sends.filter(({ result }) => isErasedAnswer(result)),
    ...reads.filter((read) => read.erased),
  ]
  for (const call of toldSo) {
    if (tombstone === undefined || (call.endedAt ?? Infinity) < begunAt)
      yield { kind: 'not-erased', message: `${label} had no tombstone, but passed for erased: ${show(call)}` }
  }
  if (tombstone === undefined) return

  if (!erasures.some(mayHaveWritten))
    yield { kind: 'executed-after-all', message: `${label} has a tombstone that no erasure accounts for` }
  if (committed.filter(({ result }) => claimsARow(result) && !result.duplicate).length > 1)
    yield { kind: 'ran-twice', message: `${label} was erased for the first time more than once` }
  for (const { requestId } of rows.filter(({ position }) => position > tombstone.position))
    yield { kind: 'outlived-erasure', message: `${label}: ${requestId} is logged after the tombstone` }
  for (const { requestId, result } of sends.filter((send) => isLater(send) && claimsARow(send.result)))
    yield { kind: 'outlived-erasure', message: `${label}: ${requestId} was sent later, and answered ${show(result)}` }
  for (const read of reads) {
    if (!read.erased && isLater(read))
      yield { kind: 'outlived-erasure', message: `${label} was read later as ${show(read.state)}` }
    if (read.erased && (read.version !== tombstone.version || !isDeepStrictEqual(read.state, aggregate.initialState())))
      yield { kind: 'wrong-read', message: `${label} is erased, but was read as ${show(read)}` }
  }
}
