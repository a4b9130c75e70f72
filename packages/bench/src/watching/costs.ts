// What watching costs: the same peak load on two nodes that are watched, and on two that are not.
import type { Pace } from '../harness/compare.ts'
import { besidePlainNodes, shareOfPeak, type Cost } from '../subscriptions/costs.ts'
import type { OnlookerKind } from './onlookers.ts'

/** A few percent show only over many rounds. */
const MORE_ROUNDS = 4

function costOf(what: string, onlooker: OnlookerKind, leastShare: number): Cost {
  const measure = async (pace: Pace) =>
    shareOfPeak(
      await besidePlainNodes({ processes: 2, onlooker }, 256, { ...pace, rounds: MORE_ROUNDS * pace.rounds }),
      leastShare,
    )
  return { what, measure }
}

export const WATCHING_COSTS: readonly Cost[] = [
  costOf('Peak load on two nodes, with an open console', 'console', 0.97),
  costOf('Peak load on two nodes, with metrics and 1% of traces', 'otel', 0.9),
]
