// What observing costs: the same peak load on two nodes that are observed, and on two that are not.
import { quantile, type Comparison, type Pace } from '../harness/compare.ts'
import { besidePlainNodes, shareOfPeak, type Cost } from '../subscriptions/costs.ts'
import type { OnlookerKind } from './onlookers.ts'

/** A few percent show only over many rounds. */
const MORE_ROUNDS = 2
/** Equal processes can differ by a tenth for as long as they live, by how V8 has sized their heaps. */
const STARTS = 3

function costOf(what: string, onlooker: OnlookerKind, leastShare: number): Cost {
  async function measure(pace: Pace): ReturnType<Cost['measure']> {
    const starts: Comparison[] = []
    while (starts.length < Math.min(STARTS, pace.rounds))
      starts.push(
        await besidePlainNodes({ processes: 2, onlooker }, 256, { ...pace, rounds: MORE_ROUNDS * pace.rounds }),
      )
    const ratios = starts.map(({ ratio }) => ratio.overall)
    const ratio = { overall: quantile(ratios, 0.5), min: Math.min(...ratios), max: Math.max(...ratios) }
    return shareOfPeak({ ...starts[ratios.indexOf(ratio.overall)]!, ratio }, leastShare)
  }
  return { what, measure }
}

export const OBSERVING_COSTS: readonly Cost[] = [
  costOf('Peak load on two nodes, with an open console', 'console', 0.97),
  costOf('Peak load on two nodes, with metrics and 1% of traces by rootRatio', 'root-ratio', 0.9),
  costOf("Peak load on two nodes, with metrics and 1% of traces by the SDK's sampler", 'sampler', 0.9),
]
