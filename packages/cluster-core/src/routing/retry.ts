import { ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { backoffMs, type Backoff } from '../time/backoff.ts'
import type { CallPlan } from './call.ts'
import { waitUntil } from '../time/wait-until.ts'

const PAUSES: Backoff = { firstMs: 10, maxMs: 500 }

/** Repeats an attempt until its result is final, or there is no time for another. */
export async function retrying(
  attempt: () => Result | Promise<Result>,
  { deadline, signal }: CallPlan,
  { clock, deadlines, settings }: Runtime,
): Promise<Result> {
  let mayHaveCommitted = false
  for (let failures = 1; ; failures++) {
    const result = await attempt()
    if (result.status === 'committed' || settings.isFinalRejection(result)) return result
    const worthRepeating =
      result.status === 'unknown' || (result.status === 'not-executed' && result.code !== ResultCodes.CLOSING)
    const resumeAt = clock.now() + backoffMs(clock, failures, PAUSES)
    if (worthRepeating && resumeAt < deadline && !signal?.aborted) {
      await waitUntil(deadlines, resumeAt, signal)
      mayHaveCommitted ||= result.status === 'unknown'
      if (clock.now() < deadline && !signal?.aborted) continue
    }
    // An earlier attempt that ended as UNKNOWN may still commit, even though the last one did not.
    if (!mayHaveCommitted || result.status === 'unknown') return result
    return unknown(
      result.requestId,
      `An earlier attempt may have committed. The last one ended as ${result.code}: ${result.message}`,
    )
  }
}
