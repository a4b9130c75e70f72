import type { Clock } from '../ports/clock.ts'

/** Resolves once the I/O that is ready now has been handled. */
export function nextTurn(clock: Clock): Promise<void> {
  return new Promise((resolve) => clock.defer(resolve))
}
