import { count, isFinal, percentileOf, runLoad, type Exchange } from 'demo'
import { PROMPT_MS } from '../back-in.ts'
import { duration } from '../findings.ts'
import type { FloodPlan, FloodReport } from '../node/flood.ts'
import type { Arena, Scenario } from '../scenario.ts'

const FACTOR = 4
/** The peak is the best that these numbers of callers in each node reach. */
const CALLERS = [256, 1024, 3072]
const PEAK_MS = 2000
const OVERLOAD_MS = 4000

export const overload: Scenario = {
  title: 'Four times the load',
  limitMs: 180_000,
  async run(arena) {
    const { cluster } = arena
    await flood(arena, { series: 'warm', durationMs: PEAK_MS, pace: { callers: 256 } })
    let peak = 0
    for (const callers of CALLERS) {
      const { goodput } = await flood(arena, { series: `peak${callers}`, durationMs: PEAK_MS, pace: { callers } })
      peak = Math.max(peak, goodput)
    }

    const degradedBefore = cluster.counters.degraded
    const pace = { perSecond: (FACTOR * peak) / cluster.live.length }
    const { offered, goodput, other, busyMs } = await flood(arena, { series: 'over', durationMs: OVERLOAD_MS, pace })
    const degraded = cluster.counters.degraded - degradedBefore
    const busyP99 = percentileOf(busyMs, 0.99)
    return {
      exchanges: await finalAnswers(arena),
      findings: [
        // The last arrivals are cut off by the end of the run.
        {
          bar: `${FACTOR} times the peak offered`,
          measured: `${(offered / peak).toFixed(1)} times`,
          met: offered >= 0.95 * FACTOR * peak,
        },
        {
          bar: `BUSY at once (p99 in ${duration(PROMPT_MS)})`,
          measured: `p50 ${duration(percentileOf(busyMs, 0.5))}, p99 ${duration(busyP99)}`,
          met: busyP99 <= PROMPT_MS,
        },
        { bar: '80% of peak goodput', measured: `${count((100 * goodput) / peak)}%`, met: goodput >= 0.8 * peak },
        { bar: '0 degraded', measured: count(degraded), met: degraded === 0 },
      ],
      notes: [
        `A second: ${count(peak)} committed at the peak, then ${count(offered)} offered and ${count(goodput)} committed.`,
        `${count(busyMs.length)} were BUSY, and ${count(other)} neither BUSY nor committed.`,
      ],
    }
  },
}

/** Floods every node at once. The rates are for a second, over all nodes, and `busyMs` is sorted. */
async function flood(
  { cluster }: Arena,
  plan: FloodPlan,
): Promise<{ offered: number; goodput: number; other: number; busyMs: Float64Array }> {
  const reports = await Promise.all(
    cluster.live.map((node) => node.invoke<FloodReport>('flood', { ...plan, series: `${plan.series}-${node.name}` })),
  )
  const sum = (field: 'offered' | 'committed' | 'other'): number =>
    reports.reduce((total, report) => total + report![field], 0)
  const seconds = plan.durationMs / 1000
  const busyMs = Float64Array.from(reports.flatMap((report) => report!.busyMs)).sort()
  return { offered: sum('offered') / seconds, goodput: sum('committed') / seconds, other: sum('other'), busyMs }
}

/** Collects the answers from the nodes, and settles the unknown ones by sending them again. */
async function finalAnswers({ cluster, signal }: Arena): Promise<Exchange[]> {
  const taken = await Promise.all(cluster.live.map((node) => node.invoke<Exchange[]>('takeAnswers')))
  const answers = taken.flatMap((some) => some ?? [])
  const commands = answers.filter(({ result }) => !isFinal(result)).map(({ command }) => command)
  const { exchanges } = await runLoad({ commands, signal, targets: () => cluster.live, onAnswered() {} })
  return [...answers.filter(({ result }) => isFinal(result)), ...exchanges]
}
