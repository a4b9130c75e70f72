import type { SetAside } from '../ports/checkpoint-store.ts'
import type { Subscription } from './subscription.ts'

/** On one node. Past it a subscription takes no new events there, since each failure would cost more memory. */
export const MAX_SET_ASIDE = 10_000

export interface ListLimits {
  readonly aggregates: number
  readonly errorLength: number
}

export const LONG_LISTS: ListLimits = { aggregates: 100, errorLength: Infinity }
/** For a node's status, which an open console fetches each second. */
export const SHORT_LISTS: ListLimits = { aggregates: 20, errorLength: 500 }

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
  /** The first of the aggregates that wait for `resume`. */
  readonly parked: TroubledAggregate[]
  readonly parkedCount: number
  /** The first of those that will be tried again without a call. */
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
  limits: ListLimits,
): SubscriptionProgress {
  const lag = checkpoints.reduce((sum, { offset, lastOffset }) => sum + Math.max(lastOffset - offset, 0), 0)
  const parked = setAside.filter((entry) => entry.parked)
  const retrying = setAside.filter((entry) => !entry.parked)
  const counts = { parkedCount: parked.length, retryingCount: retrying.length }
  return { name, lag, parked: listed(parked, limits), retrying: listed(retrying, limits), ...counts }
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

function listed(entries: readonly SetAside[], { aggregates, errorLength }: ListLimits): TroubledAggregate[] {
  return entries.slice(0, aggregates).map(({ id, position, attempts, error }) => ({
    id,
    position,
    attempts,
    error: error !== null && error.length > errorLength ? `${error.slice(0, errorLength)}…` : error,
  }))
}
