// How long watchers take to show a commit that the aggregate's owner has not made.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Pace } from '../harness/compare.ts'
import { rounded } from '../harness/table.ts'
import type { Finding, Part } from '../limits/finding.ts'
import { takeCommits, worstDelayMs } from './commits.ts'
import { SETTLING_TURNS, WATCHERS_PER_TURN_MS } from './idle.ts'
import { accountIds, Stage } from './stage.ts'

const FEW = 50
/** No multiple of the owner's check each second, so that the writes fall all over its interval. */
const PER_SECOND = 9.7
const TURNS_PER_ROUND = 2
const MAX_MS = 1500

export const DEGRADED_WRITES: readonly Part[] = [false, true].map((isMany) => ({
  what: `A degraded write shows, with ${isMany ? 'many' : 'few'} watched aggregates`,
  measure(venue, pace) {
    const ids = accountIds(isMany ? WATCHERS_PER_TURN_MS * pace.turnMs : FEW)
    return Stage.run(async (stage) => measure(stage, await venue.postgres(), ids, pace))
  },
}))

async function measure(stage: Stage, database: string, ids: string[], pace: Pace): Promise<Omit<Finding, 'what'>> {
  const [owner, watching, writer] = await stage.cluster({ database }, { database }, { database, role: 'degrading' })
  await owner.ask('depositToEach', ids)
  await watching.ask('watch', ids)
  await sleep(SETTLING_TURNS * pace.turnMs)
  // Those of the accounts that it owns.
  await writer.ask('takeCommits')

  const load = { perSecond: PER_SECOND, durationMs: pace.rounds * TURNS_PER_ROUND * pace.turnMs }
  const { operations } = await writer.ask('deposit', { ids: await owner.ask('owned', ids), load })
  const worstMs = await worstDelayMs(watching, await takeCommits(writer, operations))
  return {
    measured: `${rounded(ids.length)} watched: the slowest of ${operations} writes after ${rounded(worstMs)} ms`,
    bar: { text: `at most ${rounded(MAX_MS)} ms`, met: worstMs <= MAX_MS },
  }
}
