import type { CheckpointProgress, SetAsideProgress } from '../ports/checkpoint-store.ts'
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
  readonly context: string
  readonly aggregate: string
  readonly id: string
  /** Of its first command that has not been handled. */
  readonly position: number
  readonly attempts: number
  /** Null for an erased aggregate. */
  readonly error: string | null
  /** How many of its commands wait, that first one included, and for how long that has waited. */
  readonly backlog: number
  readonly ageMs: number
}

export interface SubscriptionProgress {
  readonly name: string
  /** Logged commands that are still to be handled or passed over, also those behind a parked or failing aggregate. */
  readonly lag: number
  /** The age of the oldest of them, or 0. */
  readonly ageMs: number
  /** Why the handler fails, if it does. */
  readonly error: string | null
  /** The oldest of the aggregates that wait for `resume`. */
  readonly parked: TroubledAggregate[]
  readonly parkedCount: number
  /** The oldest of those that have failed, and will be tried again without a call. */
  readonly retrying: TroubledAggregate[]
  readonly retryingCount: number
}

/** For the part of the work that one node does. */
export interface SubscriptionStatus extends SubscriptionProgress {
  /** How many partitions this node runs it for. */
  readonly partitions: number
  /** Since the node started. */
  readonly handledEvents: number
  /** Of those that are `retrying`, the ones that wait for code that can read their events. */
  readonly unreadableCount: number
  /** The handler fails for every aggregate, so the node tries only a few commands at a time. */
  readonly isBackingOff: boolean
}

interface KnownProgress {
  readonly checkpoints: readonly Omit<CheckpointProgress, 'stamp' | 'worker'>[]
  readonly setAside: readonly SetAsideProgress[]
  /** The time of a further row that waits. */
  readonly nextTime?: number | undefined
}

export function progressOf(
  { name, aggregates }: Subscription,
  { checkpoints, setAside, nextTime }: KnownProgress,
  now: number,
  limits: ListLimits,
): SubscriptionProgress {
  // Kinds of one context share their partitions, whose rows must count once.
  const lagByPartition = new Map<string, number>()
  let [lag, oldest] = [0, nextTime ?? now]
  for (const { kind, partition, offset, lastOffset, nextTime: time } of checkpoints) {
    if (lastOffset <= offset) continue
    const key = `${partition} ${aggregates[kind]!.context}`
    lagByPartition.set(key, Math.max(lastOffset - offset, lagByPartition.get(key) ?? 0))
    oldest = Math.min(oldest, time ?? now)
  }
  for (const rows of lagByPartition.values()) lag += rows
  for (const entry of setAside) {
    lag += backlogOf(entry)
    if (backlogOf(entry) > 0) oldest = Math.min(oldest, entry.time ?? now)
  }
  const describe = (entry: SetAsideProgress): TroubledAggregate => {
    const { kind, id, position, attempts, error, time } = entry
    const { context, name: aggregate } = aggregates[kind]!
    const waiting = { backlog: Math.max(backlogOf(entry), 1), ageMs: Math.max(now - (time ?? now), 0) }
    return { context, aggregate, id, position, attempts, error: shortened(error, limits), ...waiting }
  }
  const troubled = setAside
    .filter(({ parked, attempts, error }) => parked || attempts > 0 || error !== null)
    .sort((a, b) => (a.time ?? now) - (b.time ?? now))
  const { parked = [], retrying = [] } = Object.groupBy(troubled, (entry) => (entry.parked ? 'parked' : 'retrying'))
  return {
    name,
    lag,
    ageMs: now - oldest,
    error: shortened(troubled.find(({ error }) => error !== null)?.error ?? null, limits),
    parked: parked.slice(0, limits.aggregates).map(describe),
    parkedCount: parked.length,
    retrying: retrying.slice(0, limits.aggregates).map(describe),
    retryingCount: retrying.length,
  }
}

export function problemsOf(status: SubscriptionStatus): string[] {
  const { name, lag, ageMs, error, parked, parkedCount, retryingCount, unreadableCount, isBackingOff } = status
  const subject = `The subscription "${name}"`
  const backlog = `${lag} commands wait, the oldest for ${Math.round(ageMs / 1000)} s.`
  if (isBackingOff) return [`${subject} fails for every aggregate, and is backing off. ${backlog} The error: ${error}`]
  if (parkedCount + retryingCount >= MAX_SET_ASIDE)
    return [`${subject} takes no new events, since its handler fails for ${MAX_SET_ASIDE} aggregates. ${backlog}`]
  const erased = 'only in the log, since the aggregate is erased'
  const problems = [
    parkedCount > 0 &&
      `has parked ${parkedCount} of its aggregates. ${backlog} One error: ${parked[0]!.error ?? erased}`,
    unreadableCount > 0 &&
      `is blocked on ${unreadableCount} of its aggregates, whose events this node's code cannot read.`,
    (retryingCount > unreadableCount || (retryingCount + parkedCount === 0 && error !== null)) &&
      `is retrying after a failure. ${backlog} The error: ${error ?? erased}`,
  ]
  return problems.filter(Boolean).map((problem) => `${subject} ${problem}`)
}

export function shortened(error: string | null, { errorLength }: ListLimits): string | null {
  return error !== null && error.length > errorLength ? `${error.slice(0, errorLength)}…` : error
}

/** Its rows that the checkpoint has passed. */
function backlogOf({ position, lastPosition }: SetAsideProgress): number {
  return Math.max(lastPosition - position + 1, 0)
}
