import type { SubscriptionSummary } from '../api.ts'

export type SubscriptionState = 'backing off' | 'failing' | 'not running' | 'running'

/** A batch can fail before any aggregate is blamed for it, and an erased aggregate fails without an error. */
export function stateOf({
  isBackingOff,
  error,
  retryingCount,
  parkedCount,
  workers,
}: SubscriptionSummary): SubscriptionState {
  if (isBackingOff) return 'backing off'
  if (error !== null || retryingCount + parkedCount > 0) return 'failing'
  return workers.length > 0 ? 'running' : 'not running'
}
