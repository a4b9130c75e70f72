import { onAbort } from '../on-abort.ts'
import type { DeadlineQueue } from './deadline-queue.ts'

export interface WaitLimits {
  /** On the monotonic clock. */
  readonly until: number
  readonly signal: AbortSignal | undefined
}

/** True if the event came first, false if the time ran out or the caller gave up. It rejects if the event does. */
export function waitUntil(
  deadlines: DeadlineQueue,
  { until, signal }: WaitLimits,
  event?: Promise<unknown>,
): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const end = <T>(settle: (value: T) => void, value: T): void => {
      deadlines.cancel(deadline)
      stopListening?.()
      settle(value)
    }
    const giveUp = (): void => end(resolve, false)
    const deadline = deadlines.add(until, giveUp)
    const stopListening = signal && onAbort(signal, giveUp)
    event?.then(
      () => end(resolve, true),
      (error: unknown) => end(reject, error),
    )
    if (signal?.aborted) giveUp()
  })
}
