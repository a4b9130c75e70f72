import { onAbort } from '../on-abort.ts'
import type { DeadlineQueue } from './deadline-queue.ts'

/** Resolves true if `event` resolves first, and false at `until` or on abort. It rejects if `event` rejects first. */
export function waitUntil(
  deadlines: DeadlineQueue,
  until: number,
  signal: AbortSignal | undefined,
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
