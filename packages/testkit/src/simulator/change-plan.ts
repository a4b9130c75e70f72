// What a seed decides about deploys and erasures. They count as faults, so that a failure can be replayed without them.
import type { Dice } from './dice.ts'

export interface Deploy {
  readonly kind: 'deploy'
  /** A rollback. */
  readonly toOlder: boolean
  /** Replaces each node that has the other code, rather than one node or client. */
  readonly everyNode: boolean
  readonly crashes: boolean
}

export interface Erasure {
  readonly id: string
  readonly timeoutMs: number
  readonly retry: boolean
  /** Whether it waits for every subscription. */
  readonly waits: boolean
}

/** An eraser that `isCutOff` from the others for a while has to work beside the owner. */
export type Change = Deploy | (Erasure & { readonly kind: 'erase'; readonly isCutOff: boolean })

export function deploysFor(dice: Dice): Change[] {
  return Array.from({ length: dice.between(1, 4) }, () => ({
    kind: 'deploy',
    toOlder: dice.chance(0.4),
    everyNode: dice.chance(0.3),
    crashes: dice.chance(0.3),
  }))
}

export function erasuresFor(dice: Dice, ids: readonly string[]): Change[] {
  return Array.from({ length: dice.between(1, 4) }, () => ({
    kind: 'erase',
    id: dice.pick(ids),
    timeoutMs: dice.pick([3000, 3000, 500, 8]),
    retry: dice.chance(0.7),
    waits: dice.chance(0.5),
    isCutOff: dice.chance(0.3),
  }))
}
