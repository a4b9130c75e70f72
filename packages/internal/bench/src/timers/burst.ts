// Many timers that fall due in the same millisecond, beside job queues that do the same durable work. Each runs alone.
import { alone } from '../harness/alone.ts'
import { quantile, type Pace } from '../harness/compare.ts'
import type { Finding } from '../limits/finding.ts'
import { roundSizes } from '../queues/deposit-job.ts'
import { QUEUES } from '../queues/job-queue.ts'
import { queueFinding, RateStandings } from '../queues/standings.ts'
import { ON_POSTGRES, ON_SQLITE, openRounds, UNCACHED, withWow, type ContenderConfig } from './contenders.ts'

/** 40,000 with the default turn. */
const JOBS_PER_TURN_MS = 40
/** The wait for the first poll counts, so it should be short. */
const POLL_MS = 50
const MIN_RATIO = 2.5

const titleOf = (name: string): string => `Due at once: ${name}`

export async function* burstFindings({ rounds, turnMs }: Pace, only: string): AsyncGenerator<Finding> {
  const jobs = JOBS_PER_TURN_MS * turnMs
  const time = (contender: ContenderConfig): Promise<number[]> =>
    alone(import.meta.url, timeBursts, { contender, jobs, rounds })
  const standings = new RateStandings(jobs)
  for (const queue of QUEUES) {
    const what = titleOf(queue.name)
    if (!what.includes(only)) continue
    yield await queueFinding(what, queue, async (config) =>
      standings.addQueue(await time({ ...config, pollMs: POLL_MS })),
    )
  }
  for (const variant of [ON_POSTGRES, UNCACHED, ON_SQLITE]) {
    const what = titleOf(variant.name)
    if (!what.includes(only)) continue
    const rates = await withWow(variant, time)
    yield { what, ...standings.rankWow(rates, variant === ON_POSTGRES ? MIN_RATIO : undefined) }
  }
}

/** Jobs a second in each round, from the time at which all are due to the last commit. */
export async function timeBursts(config: {
  contender: ContenderConfig
  jobs: number
  rounds: number
}): Promise<number[]> {
  const rounds = await openRounds(config.contender)
  const [warmUp, ...sizes] = roundSizes(config.jobs, config.rounds)
  await rounds.warmUp({ jobs: warmUp!, gapMs: 0 })
  const rates: number[] = []
  for (const jobs of sizes) {
    const { commitLateMs } = await rounds.run({ jobs, gapMs: 0 })
    rates.push((jobs * 1000) / quantile(commitLateMs, 1))
  }
  await rounds.verifyAndClose()
  return rates
}
