import { backoffMs, errorText, type Backoff } from '@wow/cluster-core/toolkit'
import type { AppendOutcome } from '../event-log.ts'
import type { KernelParts } from '../kernel-parts.ts'
import type { Run } from './run.ts'

const PAUSES: Backoff = { firstMs: 10, maxMs: 250 }

/**
 * An append ended in doubt. Finding nothing would prove nothing, since it may still commit: only a conflict settles
 * it. So the very same rows are sent until they are in, or something else is. Commands whose wait ends meanwhile are
 * answered UNKNOWN, and when none is left it gives up.
 */
export async function settleDoubt(
  run: Run,
  { parts, slot }: { readonly parts: KernelParts; readonly slot: number },
  cause: unknown,
): Promise<AppendOutcome | 'given-up'> {
  const { deadlines, clock, groupCommit } = parts
  const doubt = { status: 'unknown', message: `The log did not say whether it committed: ${errorText(cause)}` } as const
  const commands = run.steps.filter((step) => step.row).map((step) => step.pending)
  for (let failures = 1; ; failures++) {
    for (const pending of commands) if (pending.overdue || parts.stopping) pending.settle(doubt)
    if (commands.every((pending) => pending.answered)) return 'given-up'
    await deadlines.sleep(backoffMs(clock, failures, PAUSES))
    const outcome = await groupCommit.commit(slot, (room) => run.takeRoom(room))
    if (typeof outcome === 'number') return outcome
    if (outcome !== 'conflict') continue
    // The rows commit all or none, so the first speaks for all. Another attempt may have taken its request id.
    const { requestId, token } = run.rows[0]!
    const stored = await parts.reader.find({ stream: run.stream, requestId }).catch(() => null)
    if (stored !== null) return stored?.token === token ? stored.offset : 'conflict'
  }
}
