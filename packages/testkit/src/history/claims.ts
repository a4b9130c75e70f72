// What a result says about the log, and what a row says about its sender.
import { isDeepStrictEqual } from 'node:util'
import type { SendResult } from '@wow/kernel'
import { outlasts } from './eras.ts'
import type { AggregateHistory, Era, LoggedRow, SendRecord } from './history.ts'

/** A domain's own rejection with this code has a version. */
export function isErasedResult(result: SendResult | undefined): boolean {
  return result?.code === 'ERASED' && !('version' in result)
}

/** The row of this request id has been blanked. */
export function repeatsErased(result: SendResult | undefined): boolean {
  return isErasedResult(result) && 'duplicate' in result!
}

/** The rejections that store nothing lack `duplicate`. */
export function claimsARow(
  result: SendResult | undefined,
): result is SendResult & { version: number; duplicate: boolean } {
  if (result?.status !== 'rejected') return result?.status === 'committed'
  if (isErasedResult(result)) return false
  return result.duplicate !== undefined || (result.code !== 'INVALID' && result.code !== 'REQUEST_ID_REUSED')
}

/** Whether the send's result allows that it wrote a row of the era's log. */
export function mayHaveWritten(send: SendRecord, era: Era): boolean {
  const { result, retried, startedAt = -Infinity } = send
  // The result of a call that outlasts the era may be about a log that has lost the row.
  if (result === undefined || result.status === 'unknown' || outlasts(send, era)) return true
  // The row that made the log refuse its last attempt may be lost, while an earlier attempt is still on its way.
  if (retried && startedAt < era.startedAt && result.status === 'rejected') return true
  return claimsARow(result) ? !result.duplicate || retried === true : repeatsErased(result) && retried === true
}

/** The sends that a row may have come from, by what it says of itself. */
export function sendersOf(row: LoggedRow, { sendsByRequestId }: AggregateHistory): SendRecord[] {
  const meta: unknown = row.meta === null ? undefined : JSON.parse(row.meta)
  return (sendsByRequestId.get(row.requestId) ?? []).filter(
    (send) => send.type === row.type && isDeepStrictEqual(send.meta, meta),
  )
}
