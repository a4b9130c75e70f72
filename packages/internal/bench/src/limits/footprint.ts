// What a node takes from its machine, loaded and idle.
import { setTimeout as sleep } from 'node:timers/promises'
import { team } from '../durable/matches.ts'
import type { Contender, Venue } from '../harness/match.ts'
import { rounded } from '../harness/table.ts'
import { Team } from '../harness/team.ts'
import type { Finding } from './finding.ts'

const AGGREGATES = 1_000_000
/** About the heap that a small container would give. */
export const SMALL_HEAP: string[] = ['--max-semi-space-size=16', '--max-old-space-size=128']
const IDLE_MS = 10_000
/** About 8 s after a start, V8 collects what loading the modules left behind. That happens once. */
const START_UP_MS = 15_000

async function withTeam(contender: Contender, measure: (running: Team) => Promise<Finding>): Promise<Finding> {
  const running = new Team()
  try {
    await running.start(contender)
    const finding = await measure(running)
    await running.verifyAndStop()
    return finding
  } finally {
    running.kill()
  }
}

/** The bar is for Node.js without flags. */
export async function loadedMemory(venue: Venue, flags: string[] = []): Promise<Finding> {
  const wow = team('Wow', await venue.postgres(), { processes: 1, work: { accounts: 'fresh' } })
  return withTeam({ ...wow, flags }, async (node) => {
    let peakRssMb = 0
    while (node.operations < AGGREGATES) ({ peakRssMb } = await node.turn({ inFlight: 256, durationMs: 1000 }))
    const measured = `${rounded(peakRssMb)} MB`
    if (flags.length > 0) return { what: `The same with \`${flags.join(' ')}\``, measured }
    return {
      what: `Peak resident memory of a node that has touched ${rounded(AGGREGATES)} aggregates`,
      measured,
      bar: { text: 'below 250 MB', met: peakRssMb < 250 },
    }
  })
}

export async function idleCpu(venue: Venue): Promise<Finding> {
  return withTeam(team('Wow', await venue.postgres(), { processes: 3 }), async (nodes) => {
    await sleep(START_UP_MS)
    const before = await nodes.usage()
    await sleep(IDLE_MS)
    const percent = Math.max(
      ...(await nodes.usage()).map(({ cpuMs }, index) => (100 * (cpuMs - before[index]!.cpuMs)) / IDLE_MS),
    )
    return {
      what: 'CPU of the busiest of three idle nodes',
      measured: `${percent.toFixed(2)}% of a core`,
      bar: { text: 'under 1%', met: percent < 1 },
    }
  })
}
