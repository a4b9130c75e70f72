import type { Comparison, Figures } from './compare.ts'

function line(name: string, cells: readonly string[], tail = ''): string {
  return `${name.padEnd(24)}${cells.map((cell) => cell.padStart(11)).join('')}   ${tail}`.trimEnd()
}

export const TABLE_HEAD: string = line(
  '',
  ['in flight', 'a second', 'p50 ms', 'p99 ms', 'CPU µs', 'peak MB'],
  'ratio (min to max)',
)

export function tableRows({ inFlight, ours, theirs, ratio }: Comparison): string {
  const cells = (figures: Figures): string[] => [
    String(inFlight),
    Math.round(figures.perSecond).toLocaleString('en-US'),
    figures.p50Ms.toFixed(2),
    figures.p99Ms.toFixed(2),
    figures.cpuMicrosEach.toFixed(1),
    figures.peakRssMb.toFixed(0),
  ]
  const verdict = `${ratio.median.toFixed(2)}× (${ratio.min.toFixed(2)} to ${ratio.max.toFixed(2)})`
  return `${line(ours.name, cells(ours), verdict)}\n${line(theirs.name, cells(theirs))}`
}
