import type { Comparison } from './compare.ts'
import { loadText, rounded } from './table.ts'

const [WIDTH, LABEL_WIDTH, ROW_HEIGHT, TOP] = [900, 470, 26, 52]
const TICKS = [0.5, 1, 2, 5, 10, 20, 50]

function x(ratio: number): number {
  const share = Math.log(Math.min(Math.max(ratio, 0.4), 70) / 0.4) / Math.log(70 / 0.4)
  return Math.round(LABEL_WIDTH + share * (WIDTH - LABEL_WIDTH - 50))
}

function row({ title, load, theirs, ratio, bar }: Comparison, index: number): string {
  const y = TOP + index * ROW_HEIGHT
  const [from, to] = [Math.min(x(1), x(ratio.overall)), Math.max(x(1), x(ratio.overall))]
  const end = Math.max(x(ratio.max), x(1), x(bar ?? 1))
  return [
    `<text x="${LABEL_WIDTH - 8}" y="${y + 13}" text-anchor="end">${title}, ${loadText(load)}: ${theirs.name}</text>`,
    `<rect x="${from}" y="${y}" width="${to - from}" height="18" fill="${ratio.overall >= 1 ? '#2a7ab0' : '#c9762b'}"/>`,
    `<path d="M${x(ratio.min)} ${y + 9}H${x(ratio.max)}" stroke="#111"/>`,
    `<path d="M${x(bar ?? 1)} ${y - 2}v22" stroke="#b3261e" stroke-width="2"/>`,
    `<text x="${end + 6}" y="${y + 13}" font-weight="bold">${rounded(ratio.overall)}×</text>`,
  ].join('')
}

/** The rates that have a bar, as an SVG. */
export function chartOf(comparisons: readonly Comparison[]): string {
  const drawn = comparisons.filter(({ bar, load }) => bar !== undefined && 'inFlight' in load)
  const height = TOP + drawn.length * ROW_HEIGHT + 8
  const ticks = TICKS.map(
    (tick) =>
      `<path d="M${x(tick)} ${TOP - 6}V${height - 8}" stroke="#ccc"/><text x="${x(tick)}" y="${TOP - 10}" text-anchor="middle">${tick}×</text>`,
  )
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#111">`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="12" y="20" font-size="14">Wow's rate over the peer's. The black line is the spread of the rounds, and the red mark is the goal.</text>`,
    ...ticks,
    ...drawn.map(row),
    '</svg>\n',
  ].join('\n')
}
