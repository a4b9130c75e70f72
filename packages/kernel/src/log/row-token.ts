import type { Clock } from '@wow/cluster-core'

/** A random identity for a new row, from 1 to 2^52. */
export function newToken(clock: Clock): number {
  return 1 + Math.floor(clock.random() * 2 ** 52)
}
