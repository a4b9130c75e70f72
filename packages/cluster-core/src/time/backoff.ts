import type { Clock } from '../ports/clock.ts'

export interface Backoff {
  readonly firstMs: number
  readonly maxMs: number
}

/** The pause after the given number of failures. It doubles each time, with up to 50% taken off at random. */
export function backoffMs(clock: Clock, failures: number, { firstMs, maxMs }: Backoff): number {
  return (Math.min(firstMs * 2 ** (failures - 1), maxMs) * (1 + clock.random())) / 2
}
