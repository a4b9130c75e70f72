import type { Violation } from '@wow/testkit'
import { IN_FLIGHT, type LoadResult } from '../load/load.ts'
import type { Counters } from '../processes/messages.ts'
import { count } from './screen.ts'

const SHOWN_MISMATCHES = 10

export interface Figures extends LoadResult {
  readonly counters: Counters
  readonly reowningMs: number
}

export function summaryLines({ exchanges, retries, elapsedMs, counters, reowningMs }: Figures): string[] {
  const latencies = Float64Array.from(exchanges, ({ startedAt, endedAt }) => endedAt - startedAt).sort()
  const percentile = (share: number): string => `${percentileOf(latencies, share).toFixed(1)} ms`
  const results = exchanges.map(({ result }) => result)
  const statuses = Object.entries(Object.groupBy(results, ({ status }) => status)).sort()
  const duplicates = results.filter((result) => 'duplicate' in result && result.duplicate).length
  return Object.entries({
    Throughput: `${count((exchanges.length * 1000) / elapsedMs)} commands a second, for ${seconds(elapsedMs)}`,
    Latency: `p50 ${percentile(0.5)}, p99 ${percentile(0.99)}, with up to ${IN_FLIGHT} in flight`,
    Answers: tally(statuses.map(([status, group]) => [status, group.length])),
    Retries: `${tally(Object.entries(retries))}; ${count(duplicates)} were in the log already`,
    Routing: tally(Object.entries(counters)),
    'Re-owning': `${seconds(reowningMs)} from the kill until every partition had a live owner`,
  }).map(([label, text]) => `  ${label.padEnd(12)}${text}`)
}

/** NaN if there are no values. */
export function percentileOf(sorted: Float64Array, share: number): number {
  return sorted[Math.ceil(sorted.length * share) - 1] ?? NaN
}

export function mismatchText(mismatches: readonly Violation[]): string {
  const kinds = Map.groupBy(mismatches, ({ kind }) => kind)
  return [
    `The check found mismatches: ${tally([...kinds].map(([kind, group]) => [kind, group.length]))}. The first are:`,
    ...mismatches.slice(0, SHOWN_MISMATCHES).map(({ kind, message }) => `  ${kind}: ${message}`),
  ].join('\n')
}

function tally(counts: [string, number][]): string {
  return counts.map(([name, value]) => `${count(value)} ${name}`).join(', ')
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`
}
