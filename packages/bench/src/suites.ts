import {
  frameworkMatches,
  nodeCountMatches,
  postgresMatches,
  sqliteMatches,
  wideDurableMatches,
} from './durable/matches.ts'
import { forwardMatches, wideForwardMatches } from './forward/matches.ts'
import type { Match } from './harness/match.ts'
import { TemporaryVenue } from './harness/venue.ts'
import type { Finding } from './limits/finding.ts'
import { idleCpu, loadedMemory } from './limits/footprint.ts'
import { growthFindings } from './limits/growth.ts'
import { largeClusterFindings } from './limits/large-cluster.ts'

export type Suite = { readonly matches: readonly Match[] } | { readonly findings: () => AsyncIterable<Finding> }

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
  ['forward', { matches: forwardMatches }],
  ['postgres', { matches: postgresMatches }],
  ['frameworks', { matches: frameworkMatches }],
  ['sqlite', { matches: sqliteMatches }],
  ['wide', { matches: [...wideForwardMatches, ...wideDurableMatches] }],
  ['nodes', { matches: nodeCountMatches }],
  ['memory', { findings: () => inNewVenue(loadedMemory) }],
  ['idle', { findings: () => inNewVenue(idleCpu) }],
  ['growth', { findings: () => inNewVenue(growthFindings) }],
  ['large-cluster', { findings: largeClusterFindings }],
])
