// What a subscription costs: the same deposits on nodes that have one, and on nodes that have none.
import pg from 'pg'
import { USUAL_WORK } from '../durable/work.ts'
import { compare, type Comparison, type Pace } from '../harness/compare.ts'
import { contender, type Contender, type Match, type Venue } from '../harness/match.ts'
import { rounded } from '../harness/table.ts'
import type { Finding } from '../limits/finding.ts'
import type { HandlerKind } from './follower.ts'
import type { Following } from './wow.ts'

const MAX_WAIT_RATIO = 3
const MIN_PEAK_RATIO = 0.7
/** Two full batches for each of two nodes. */
const MAX_LAG_ROWS = 4000

/**
 * Each side is idle during the other's turns. V8 may then shrink its heap and keep it tight, which costs that side a
 * full collection in place of each minor one: more than what is being measured.
 */
const STEADY_HEAP = '--no-memory-reducer'

const HANDLERS = { plain: 'a plain handler', transaction: 'a handler with a transaction' }
const KINDS = Object.keys(HANDLERS) as HandlerKind[]

interface Setup extends Following {
  readonly processes: number
}

export interface Cost {
  readonly what: string
  readonly measure: (pace: Pace) => Promise<Omit<Finding, 'what'>>
}

export const COSTS: readonly Cost[] = [
  ...[2, 1].flatMap((processes) =>
    KINDS.map((handler) => ({
      what: `A waited command's p50, ${processes > 1 ? 'forwarded between two nodes' : 'on one node'}, ${HANDLERS[handler]}`,
      measure: (pace: Pace) => waitCost({ processes, handler }, pace),
    })),
  ),
  ...KINDS.map((handler) => ({
    what: `Peak load on two nodes, ${HANDLERS[handler]}`,
    measure: (pace: Pace) => peakCost(handler, pace),
  })),
]

async function waitCost(setup: Setup, pace: Pace): Promise<Omit<Finding, 'what'>> {
  const waiting = { ...setup, waits: true, allForwarded: setup.processes > 1 }
  const { ours, theirs } = await besidePlainNodes(waiting, 1, pace)
  const ratio = ours.p50Ms / theirs.p50Ms
  return {
    measured: `${rounded(ours.p50Ms)} ms against ${rounded(theirs.p50Ms)} ms: ${rounded(ratio)}×`,
    bar: { text: `at most ${MAX_WAIT_RATIO}×`, met: ratio <= MAX_WAIT_RATIO },
  }
}

/** Throws if the subscription fell behind, since work that is put off would pass for speed. */
async function peakCost(handler: HandlerKind, pace: Pace): Promise<Omit<Finding, 'what'>> {
  const comparison = await besidePlainNodes({ processes: 2, handler }, 256, pace)
  const { maxLag } = comparison.ours
  if (maxLag > MAX_LAG_ROWS)
    throw new Error(`The subscription did not keep up: it was ${maxLag} rows behind at the end of a turn`)
  const { measured, bar } = shareOfPeak(comparison, MIN_PEAK_RATIO)
  return { measured: `${measured}, at most ${rounded(maxLag)} rows behind`, bar }
}

export function shareOfPeak({ ours, theirs, ratio }: Comparison, least: number): Omit<Finding, 'what'> {
  const rates = `${rounded(ours.perSecond)} against ${rounded(theirs.perSecond)} a second`
  return {
    measured: `${rates}: ${rounded(ratio.overall)}× (${rounded(ratio.min)}–${rounded(ratio.max)})`,
    bar: { text: `at least ${least}×`, met: ratio.overall >= least },
  }
}

export async function besidePlainNodes(setup: Setup, inFlight: number, pace: Pace): Promise<Comparison> {
  // To the end, since the work is verified after the last comparison.
  const comparisons = []
  for await (const comparison of compare(matchOf(setup, inFlight), pace)) comparisons.push(comparison)
  return comparisons[0]!
}

function matchOf(setup: Setup, inFlight: number): Match {
  const { processes, allForwarded = false } = setup
  return {
    title: 'Beside plain nodes',
    contenders: async (venue) => [
      await team(venue, 'equipped', setup),
      await team(venue, 'plain', { processes, allForwarded }),
    ],
    // What runs only some hundred times a second, as a lone or a sampled command does, is optimised late.
    warmUpTurns: inFlight === 1 || setup.onlooker ? 15 : 5,
    bouts: [{ inFlight }],
  }
}

/** Each has a database of its own on the one server. */
async function team(venue: Venue, name: string, setup: Setup): Promise<Contender> {
  const url = new URL(await venue.postgres())
  const pool = new pg.Pool({ connectionString: url.href })
  await pool.query(`CREATE DATABASE ${name}`).finally(() => pool.end())
  url.pathname = name
  const config = { ...setup, work: USUAL_WORK, database: url.href }
  const configs = Array.from({ length: setup.processes }, (_, index) => ({ ...config, index }))
  return { ...contender(name, new URL('wow.ts', import.meta.url), configs), flags: [...process.execArgv, STEADY_HEAP] }
}
