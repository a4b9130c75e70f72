// What a seed decides about the moments at which the log goes back in time.
import type { Dice } from './dice.ts'

/** The log is copied when the fault begins, and the copy is put back when it ends. */
export interface RewindFault {
  readonly kind: 'rewind'
  readonly atMs: number
  readonly forMs: number
  readonly node: number
  /** Picks what follows the loss. */
  readonly dice: Dice
}

/** Calls come in short bursts, so each rewind is aimed at one of the given moments, to happen while calls are open. */
export function rewindsFor(dice: Dice, busyMoments: readonly (readonly number[])[], latencyMs: number): RewindFault[] {
  return Array.from({ length: dice.pick([1, 1, 2, 3, 6]) }, () => {
    const moments = dice.pick(busyMoments.filter(({ length }) => length > 0))
    const endMs = dice.pick(moments) + dice.next() * dice.pick([4 * latencyMs, 10 * latencyMs, 300])
    const forMs = Math.min(endMs, dice.next() * dice.pick([5 * latencyMs, 100, 1000, 4000]))
    return { kind: 'rewind', atMs: endMs - forMs, forMs, node: 0, dice: dice.fork() }
  })
}
