// Markdown, so that a run can be read as it goes and pasted as it is.
import type { Comparison, Figures } from './compare.ts'
import type { Load } from './participant.ts'

const COLUMNS = {
  Work: 37,
  Load: 14,
  Contender: 18,
  'A second': 8,
  'p50 ms': 7,
  'p99 ms': 7,
  'CPU µs': 7,
  MB: 4,
  'Ratio (spread)': 22,
  Bar: 11,
}
const WIDTHS = Object.values(COLUMNS)

function line(cells: readonly string[]): string {
  return `| ${WIDTHS.map((width, index) => (cells[index] ?? '').padEnd(width)).join(' | ')} |`
}

export const TABLE_HEAD: string = `${line(Object.keys(COLUMNS))}\n${line(WIDTHS.map((width) => '-'.repeat(width)))}`

export function rounded(value: number): string {
  return value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 })
}

export function loadText(load: Load): string {
  return 'perSecond' in load ? 'half rate, p99' : `${load.inFlight} in flight`
}

export function tableRows({ title, load, bar, ours, theirs, ratio }: Comparison): string {
  const cells = ({ name, perSecond, p50Ms, p99Ms, cpuMicrosEach, peakRssMb }: Figures): string[] => [
    name,
    ...[perSecond, p50Ms, p99Ms, cpuMicrosEach, peakRssMb].map(rounded),
  ]
  const spread = `${rounded(ratio.overall)}× (${rounded(ratio.min)}–${rounded(ratio.max)})`
  const verdict = bar === undefined ? '' : `${bar}× ${ratio.overall >= bar ? 'met' : 'MISSED'}`
  return `${line([title, loadText(load), ...cells(ours), spread, verdict])}\n${line(['', '', ...cells(theirs)])}`
}
