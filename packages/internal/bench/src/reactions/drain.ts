// Reactions that each send one command, beside job queues that do the same durable work. Each runs alone.
import { alone } from '../harness/alone.ts'
import type { Pace } from '../harness/compare.ts'
import { rounded } from '../harness/table.ts'
import { inVenue } from '../harness/venue.ts'
import type { Finding } from '../limits/finding.ts'
import { QUEUES } from '../queues/job-queue.ts'
import { queueFinding, RateStandings } from '../queues/standings.ts'
import { drainQueue } from './drain-queue.ts'
import { drainWow } from './drain-wow.ts'

/** 40,000 with the default turn. */
const JOBS_PER_TURN_MS = 40
const TUNED_CONCURRENCY = 700
const MIN_RATIO = 2

const titleOf = (name: string): string => `Reactions, draining a backlog: ${name}`

export async function* drainFindings({ rounds, turnMs }: Pace, only: string): AsyncGenerator<Finding> {
  const size = { jobs: JOBS_PER_TURN_MS * turnMs, rounds }
  const standings = new RateStandings(size.jobs)
  for (const queue of QUEUES) {
    const what = titleOf(queue.name)
    if (!what.includes(only)) continue
    yield await queueFinding(what, queue, async (config) =>
      standings.addQueue(await alone(import.meta.resolve('./drain-queue.ts'), drainQueue, { ...size, ...config })),
    )
  }

  for (const concurrency of [undefined, TUNED_CONCURRENCY]) {
    const what = titleOf(concurrency ? `Wow at a concurrency of ${rounded(concurrency)}` : 'Wow with its defaults')
    if (!what.includes(only)) continue
    const rates = await inVenue(async (venue) => {
      const config = { ...size, database: await venue.postgres(), concurrency }
      return alone(import.meta.resolve('./drain-wow.ts'), drainWow, config)
    })
    yield { what, ...standings.rankWow(rates, concurrency && MIN_RATIO) }
  }
}
