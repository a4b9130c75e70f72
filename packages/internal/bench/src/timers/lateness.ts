// How late timers fire at a steady rate, beside job queues that do the same durable work. Each runs alone.
import { alone } from '../harness/alone.ts'
import { quantile, type Pace } from '../harness/compare.ts'
import { rounded } from '../harness/table.ts'
import type { Finding } from '../limits/finding.ts'
import { QUEUES } from '../queues/job-queue.ts'
import { queueFinding } from '../queues/standings.ts'
import { ON_POSTGRES, ON_SQLITE, openRounds, withWow, type ContenderConfig } from './contenders.ts'

const PER_SECOND = 1000
const WARM_UP_TURNS = 3
const TURNS_PER_ROUND = 3
/** Polling more often shortens the wait and adds work, so each queue that polls runs with both. */
const POLLS_MS = [50, 10]
const MAX_SHARE_OF_BEST = 0.25

type Percentiles = readonly [p50: number, p99: number]

interface Lateness {
  readonly jobs: number
  readonly startMs: Percentiles
  readonly commitMs: Percentiles
  readonly early: number
}

const titleOf = (name: string): string => `Lateness, ${name}`

export async function* latenessFindings(pace: Pace, only: string): AsyncGenerator<Finding> {
  const time = (contender: ContenderConfig): Promise<Lateness> =>
    alone(import.meta.url, timeLateness, { contender, ...pace })
  const queueP99sMs: number[] = []
  for (const queue of QUEUES) {
    for (const pollMs of queue.polls ? POLLS_MS : [undefined]) {
      const what = titleOf(pollMs ? `${queue.name} polling each ${pollMs} ms` : queue.name)
      if (!what.includes(only)) continue
      yield await queueFinding(what, queue, async (config) => {
        const lateness = await time({ ...config, pollMs })
        queueP99sMs.push(lateness.commitMs[1])
        return latenessText(lateness)
      })
    }
  }
  for (const variant of [ON_POSTGRES, ON_SQLITE]) {
    const what = titleOf(variant.name)
    if (!what.includes(only)) continue
    const lateness = await withWow(variant, time)
    yield { what, ...(variant === ON_POSTGRES ? judge(lateness, queueP99sMs) : { measured: latenessText(lateness) }) }
  }
}

function judge(lateness: Lateness, queueP99sMs: readonly number[]): Omit<Finding, 'what'> {
  const isNeverEarly = lateness.early === 0
  if (queueP99sMs.length === 0)
    return { measured: latenessText(lateness), bar: { text: 'none early', met: isNeverEarly } }
  const share = lateness.commitMs[1] / Math.min(...queueP99sMs)
  return {
    measured: `${latenessText(lateness)}: ${rounded(share)}× the best p99 of ${queueP99sMs.length} to the commit`,
    bar: { text: `at most ${MAX_SHARE_OF_BEST}×, and none early`, met: share <= MAX_SHARE_OF_BEST && isNeverEarly },
  }
}

function latenessText({ jobs, startMs, commitMs, early }: Lateness): string {
  const [toCommit, toStart] = [commitMs, startMs].map(([p50, p99]) => `p50 ${rounded(p50)} ms, p99 ${rounded(p99)} ms`)
  return `${rounded(jobs)} jobs at ${rounded(PER_SECOND)} a second: ${toCommit} to the commit (${toStart} to the start), ${early} early`
}

/** The rounds are one unbroken stream, since a few pauses decide a p99. */
export async function timeLateness(config: Pace & { contender: ContenderConfig }): Promise<Lateness> {
  const gapMs = 1000 / PER_SECOND
  const jobsPerTurn = Math.ceil(config.turnMs / gapMs)
  const jobs = config.rounds * TURNS_PER_ROUND * jobsPerTurn
  const rounds = await openRounds(config.contender)
  await rounds.warmUp({ jobs: WARM_UP_TURNS * jobsPerTurn, gapMs })
  const { startLateMs, commitLateMs, early } = await rounds.run({ jobs, gapMs })
  await rounds.verifyAndClose()
  const percentilesOf = (values: number[]): Percentiles => [quantile(values, 0.5), quantile(values, 0.99)]
  return { jobs, startMs: percentilesOf(startLateMs), commitMs: percentilesOf(commitLateMs), early }
}
