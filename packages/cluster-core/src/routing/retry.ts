import { ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { backoffMs, type Backoff } from '../time/backoff.ts'
import type { CallPlan } from './call.ts'
import { waitUntil } from './wait.ts'

const PAUSES: Backoff = { firstMs: 10, maxMs: 500 }

/** Repeats an attempt until it has a final answer, or the wait leaves no room for another. */
export async function retrying(
  attempt: () => Result | Promise<Result>,
  { deadline, signal }: CallPlan,
  { clock, deadlines, settings }: Runtime,
): Promise<Result> {
  let inDoubt = false
  for (let failures = 1; ; failures++) {
    const result = await attempt()
    if (result.status === 'committed' || settings.isFinalRejection(result)) return result
    const worthRepeating =
      result.status === 'unknown' || (result.status === 'not-executed' && result.code !== ResultCodes.CLOSING)
    const resumeAt = clock.now() + backoffMs(clock, failures, PAUSES)
    if (worthRepeating && resumeAt < deadline && !signal?.aborted) {
      await waitUntil(deadlines, { until: resumeAt, signal })
      inDoubt ||= result.status === 'unknown'
      if (clock.now() < deadline && !signal?.aborted) continue
    }
    // What a later attempt did not do says nothing about the earlier one, which may still commit.
    if (!inDoubt || result.status === 'unknown') return result
    return unknown(
      result.requestId,
      `An earlier attempt may have committed. The last one ended as ${result.code}: ${result.message}`,
    )
  }
}
