import type { SetAside } from '../checkpoint-store.ts'
import type { Subscription } from './subscription.ts'

/** On one node. Past it a subscription takes no new events there, since each failure would cost more memory. */
export const MAX_SET_ASIDE = 10_000
const MAX_LISTED = 100

export interface TroubledAggregate {
  readonly id: string
  /** Of its first command that has not been handled. */
  readonly position: number
  readonly attempts: number
  /** Null for an erased aggregate. */
  readonly error: string | null
}

export interface SubscriptionProgress {
  readonly name: string
  /** Log rows that the checkpoints have yet to pass. */
  readonly lag: number
  /** The first 100 aggregates that wait for `resume`. */
  readonly parked: TroubledAggregate[]
  readonly parkedCount: number
  /** The first 100 aggregates that will be tried again without a call. */
  readonly retrying: TroubledAggregate[]
  readonly retryingCount: number
}

/** For the partitions that one node holds. */
export interface SubscriptionStatus extends SubscriptionProgress {
  /** Since the node started. */
  readonly handledEvents: number
  /** Of those that are `retrying`, the ones that wait for code that can read their events. */
  readonly unreadableCount: number
}

export function progressOf(
  { name }: Subscription,
  checkpoints: readonly { readonly offset: number; readonly lastOffset: number }[],
  setAside: readonly SetAside[],
): SubscriptionProgress {
  const lag = checkpoints.reduce((sum, { offset, lastOffset }) => sum + Math.max(lastOffset - offset, 0), 0)
  const parked = setAside.filter((entry) => entry.parked)
  const retrying = setAside.filter((entry) => !entry.parked)
  const counts = { parkedCount: parked.length, retryingCount: retrying.length }
  return { name, lag, parked: listed(parked), retrying: listed(retrying), ...counts }
}

export function problemsOf({
  name,
  parked,
  parkedCount,
  retryingCount,
  unreadableCount,
}: SubscriptionStatus): string[] {
  if (parkedCount + retryingCount >= MAX_SET_ASIDE)
    return [`The subscription "${name}" takes no new events, since its handler fails for ${MAX_SET_ASIDE} aggregates.`]
  const problems = [
    parkedCount > 0 &&
      `has parked ${parkedCount} of its aggregates, one with: ${parked[0]!.error ?? 'an error that only the log has, since the aggregate is erased'}`,
    unreadableCount > 0 && `holds up ${unreadableCount} of its aggregates, whose events this node's code cannot read.`,
  ]
  return problems.filter(Boolean).map((problem) => `The subscription "${name}" ${problem}`)
}

function listed(entries: readonly SetAside[]): TroubledAggregate[] {
  return entries.slice(0, MAX_LISTED).map(({ id, position, attempts, error }) => ({ id, position, attempts, error }))
}
