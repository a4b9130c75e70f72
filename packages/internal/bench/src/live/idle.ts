// What open watchers cost while nothing changes.
import { setTimeout as sleep } from 'node:timers/promises'
import { check } from '../durable/work.ts'
import { quantile } from '../harness/compare.ts'
import { rounded } from '../harness/table.ts'
import { sum } from '../harness/team.ts'
import type { Part } from '../limits/finding.ts'
import { whenSeen } from './commits.ts'
import { accountIds, Stage } from './stage.ts'
import type { Footprint } from './wow-main.ts'

/** 10,000 with the default turn. */
export const WATCHERS_PER_TURN_MS = 10
/** A node verifies all new watches within its first seconds. */
export const SETTLING_TURNS = 2
/** A node's checks repeat every 4 s. */
const IDLE_TURNS = 4
const MAX_MB = 100
const MAX_QUERIES = 5

interface Round {
  readonly without: Footprint[]
  readonly watched: Footprint[]
}

export const IDLE_WATCHERS: Part = {
  what: 'Idle watchers, each of its own aggregate',
  async measure(venue, { rounds, turnMs }) {
    const database = await venue.postgres()
    const ids = accountIds(WATCHERS_PER_TURN_MS * turnMs)
    // In another process, so that the watchers find neither cached states nor a heap that has grown.
    await Stage.run(async (stage) => (await stage.cluster({ database }))[0].ask('depositToEach', ids))
    const results: Round[] = []
    while (results.length < rounds)
      results.push(await Stage.run((stage) => weigh(stage, database, ids, turnMs), ['--expose-gc']))

    const total = (nodes: Footprint[], key: keyof Footprint): number => sum(nodes.map((node) => node[key]))
    const median = (figure: (round: Round) => number): number => quantile(results.map(figure), 0.5)
    const added = (key: keyof Footprint): number =>
      median(({ without, watched }) => total(watched, key) - total(without, key))
    const [heapMb, residentMb, queries] = [added('heapMb'), added('residentMb'), added('queries')]
    const allQueries = median(({ watched }) => total(watched, 'queries'))
    return {
      measured:
        `${rounded(ids.length)} add ${rounded(heapMb)} MB of heap, ${rounded(residentMb)} MB resident and ` +
        `${rounded(queries)} queries a second, of the cluster's ${rounded(allQueries)}`,
      bar: {
        text: `add under ${MAX_MB} MB and ${MAX_QUERIES} queries`,
        met: Math.max(heapMb, residentMb) < MAX_MB && queries < MAX_QUERIES,
      },
    }
  },
}

async function weigh(stage: Stage, database: string, ids: string[], turnMs: number): Promise<Round> {
  const nodes = await stage.cluster({ database }, { database })
  const [watching, other] = nodes
  async function weighNodes(): Promise<Footprint[]> {
    await sleep(SETTLING_TURNS * turnMs)
    return Promise.all(nodes.map((node) => node.ask('weighIdle', IDLE_TURNS * turnMs)))
  }
  const without = await weighNodes()
  await watching.ask('watch', ids)
  const watched = await weighNodes()

  // Watchers that had ended would be cheap too.
  await other.ask('depositToEach', ids)
  const commits = (await Promise.all(nodes.map((node) => node.ask('takeCommits')))).flat()
  const { length } = await whenSeen(watching, commits)
  check(length === ids.length, { seen: length, watchers: ids.length })
  return { without, watched }
}
