// Members count upwards from their start. A rate is the difference between two reports of one member.
import type { MemberReport, Overview } from '../api.ts'

/** Members stop counting 15 s after the last look, so reports that are further apart do not tell a rate. */
const MAX_GAP_MS = 10_000

/** By key, how many a second. Only what has happened is listed. */
export type Tally<Key> = Map<Key, number>

export interface Rates {
  /** The key is the status, a space, and the code. */
  readonly results: Tally<string>
  readonly routing: Tally<string>
  readonly reasons: Tally<string>
  /** The key is a bucket's upper bound in milliseconds. */
  readonly send: Tally<number>
  readonly receive: Tally<number>
}

export interface Span {
  readonly node: string
  readonly from: MemberReport
  readonly to: MemberReport
}

/** For each member that reports now, from its oldest usable report among the earlier ones. */
export function spansOf(earlier: readonly Overview[], latest: Overview): Span[] {
  return latest.members.flatMap(({ node, report: to }) => {
    if (to === undefined) return []
    const from = earlier
      .map(({ members }) => members.find((member) => member.node === node)?.report)
      .find((report) => report && report.at < to.at && to.at - report.at <= MAX_GAP_MS)
    return from ? [{ node, from, to }] : []
  })
}

/** Nothing without a span: that is "not known", which is not zero. */
export function ratesOf(spans: readonly Span[]): Rates | undefined {
  if (spans.length === 0) return undefined
  const latency = (stage: 'send' | 'receive'): Tally<number> =>
    tally(spans, (report) => report.latency[stage].map(({ upToMs, count }) => [upToMs, count]))
  return {
    results: tally(spans, ({ results }) => results.map(({ status, code, count }) => [`${status} ${code}`, count])),
    routing: tally(spans, ({ counters }) => Object.entries(counters)),
    reasons: tally(spans, ({ degradeReasons }) => Object.entries(degradeReasons)),
    send: latency('send'),
    receive: latency('receive'),
  }
}

function tally<Key>(spans: readonly Span[], countsOf: (report: MemberReport) => [Key, number][]): Tally<Key> {
  const sums: Tally<Key> = new Map()
  for (const { from, to } of spans) {
    const before = new Map(countsOf(from))
    for (const [key, count] of countsOf(to))
      sums.set(key, (sums.get(key) ?? 0) + (1000 * (count - (before.get(key) ?? 0))) / (to.at - from.at))
  }
  // One member's count can dip while an answer is on its way, and another's makes up for it: so add first.
  return new Map([...sums].filter(([, perSecond]) => perSecond > 0))
}

export function total(values: Iterable<number>): number {
  return [...values].reduce((sum, value) => sum + value, 0)
}

export function rateOfStatus({ results }: Rates, status: string): number {
  return total([...results].map(([key, perSecond]) => (key.startsWith(`${status} `) ? perSecond : 0)))
}

/** Each command runs once, under a lease or without, whether or not it was forwarded first. */
export function runsPerSecond({ routing }: Rates): number {
  return (routing.get('held') ?? 0) + (routing.get('degraded') ?? 0)
}

export function shareOf(rates: Rates | undefined, way: keyof MemberReport['counters']): number | undefined {
  if (rates === undefined || runsPerSecond(rates) === 0) return undefined
  return Math.min((rates.routing.get(way) ?? 0) / runsPerSecond(rates), 1)
}

/** The upper bound of the bucket that has it. */
export function percentile(buckets: Iterable<[number, number]> | undefined, share: number): number | undefined {
  const sorted = [...(buckets ?? [])].sort(([a], [b]) => a - b)
  let remaining = share * total(sorted.map(([, perSecond]) => perSecond))
  return sorted.find(([, perSecond]) => (remaining -= perSecond) <= 0)?.[0]
}
