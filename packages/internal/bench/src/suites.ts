import {
  frameworkMatches,
  nodeCountMatches,
  postgresMatches,
  sqliteMatches,
  wideDurableMatches,
} from './durable/matches.ts'
import { forwardMatches, wideForwardMatches } from './forward/matches.ts'
import type { Pace } from './harness/compare.ts'
import type { Match } from './harness/match.ts'
import { inVenue, TemporaryVenue } from './harness/venue.ts'
import type { Finding } from './limits/finding.ts'
import { idleCpu, loadedMemory, SMALL_HEAP } from './limits/footprint.ts'
import { growthFindings, longLogFinding } from './limits/growth.ts'
import { largeClusterFindings } from './limits/large-cluster.ts'
import { drainFindings } from './reactions/drain.ts'
import { REACTION_START, SLOW_CALLS } from './reactions/timing.ts'
import { scriptFinding, SCRIPTS } from './script/wall-time.ts'
import { catchUpFindings } from './subscriptions/catch-up.ts'
import { COSTS } from './subscriptions/costs.ts'
import { DISTANT_DATABASE, IDLE_QUERIES, SMALL_HEAP_CATCH_UP } from './subscriptions/many.ts'
import { TAKEOVERS } from './subscriptions/takeover.ts'
import { WATCHING_COSTS } from './watching/costs.ts'

export interface Suite {
  readonly matches?: readonly Match[]
  readonly findings?: (pace: Pace, only: string) => AsyncIterable<Finding>
}

async function* inNewVenue(
  measure: (venue: TemporaryVenue) => Promise<Finding> | AsyncIterable<Finding>,
): AsyncGenerator<Finding> {
  const venue = new TemporaryVenue()
  try {
    const measured = measure(venue)
    yield* measured instanceof Promise ? [measured] : measured
  } finally {
    await venue.clear()
  }
}

export const SUITES: ReadonlyMap<string, Suite> = new Map<string, Suite>([
  [
    'forward',
    {
      matches: forwardMatches,
      async *findings({ rounds }, only) {
        for (const script of SCRIPTS) {
          if (script.what.includes(only)) yield* inNewVenue((venue) => scriptFinding(script, venue, rounds))
        }
      },
    },
  ],
  ['postgres', { matches: postgresMatches }],
  ['frameworks', { matches: frameworkMatches }],
  ['sqlite', { matches: sqliteMatches }],
  [
    'subscriptions',
    {
      async *findings(pace, only) {
        for (const { what, measure } of COSTS) if (what.includes(only)) yield { what, ...(await measure(pace)) }
        yield* inNewVenue((venue) => catchUpFindings(venue, only))
        yield* drainFindings(pace, only)
        const parts = [REACTION_START, SLOW_CALLS, IDLE_QUERIES, SMALL_HEAP_CATCH_UP, DISTANT_DATABASE, ...TAKEOVERS]
        for (const { what, measure } of parts)
          if (what.includes(only)) yield { what, ...(await inVenue((venue) => measure(venue, pace))) }
      },
    },
  ],
  [
    'watching',
    {
      async *findings(pace, only) {
        for (const { what, measure } of WATCHING_COSTS)
          if (what.includes(only)) yield { what, ...(await measure(pace)) }
      },
    },
  ],
  ['wide', { matches: [...wideForwardMatches, ...wideDurableMatches] }],
  ['nodes', { matches: nodeCountMatches }],
  [
    'memory',
    {
      async *findings() {
        yield* inNewVenue(loadedMemory)
        yield* inNewVenue((venue) => loadedMemory(venue, SMALL_HEAP))
      },
    },
  ],
  ['idle', { findings: () => inNewVenue(idleCpu) }],
  [
    'growth',
    {
      async *findings() {
        yield* inNewVenue(growthFindings)
        yield* inNewVenue((short) => inNewVenue((long) => longLogFinding(short, long)))
      },
    },
  ],
  ['large-cluster', { findings: largeClusterFindings }],
])
