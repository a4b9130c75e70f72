// Reactions that each send one command, beside job queues that do the same durable work. Each runs alone.
import { alone } from '../harness/alone.ts'
import { quantile, type Pace } from '../harness/compare.ts'
import { hasRedis, NO_REDIS } from '../harness/redis.ts'
import { rounded } from '../harness/table.ts'
import { inVenue } from '../harness/venue.ts'
import type { Finding } from '../limits/finding.ts'
import { QUEUES } from '../queues/job-queue.ts'
import { drainQueue } from './drain-queue.ts'
import { drainWow } from './drain-wow.ts'

/** 40,000 with the default turn. */
const JOBS_PER_TURN_MS = 40
const TUNED_CONCURRENCY = 700
const MIN_RATIO = 2

const titleOf = (name: string): string => `Reactions, draining a backlog: ${name}`

/** Each contender gets a new server, so that none pays for tidying up after another. */
export async function* drainFindings({ rounds, turnMs }: Pace, only: string): AsyncGenerator<Finding> {
  const size = { jobs: JOBS_PER_TURN_MS * turnMs, rounds }
  const speedText = (rates: number[]): string =>
    `${rounded(size.jobs)} jobs at ${rounded(quantile(rates, 0.5))} a second (${rounded(Math.min(...rates))}–${rounded(Math.max(...rates))})`

  const peerRates: number[] = []
  for (const { name, module, needsRedis } of QUEUES) {
    const what = titleOf(name)
    if (!what.includes(only)) continue
    if (needsRedis && !hasRedis()) {
      yield { what, measured: `skipped: ${NO_REDIS}` }
      continue
    }
    const rates = await inVenue(async (venue) => {
      const servers = { database: await venue.postgres(), redisPort: needsRedis ? await venue.redis() : undefined }
      return alone(import.meta.resolve('./drain-queue.ts'), drainQueue, { ...size, ...servers, module })
    })
    peerRates.push(quantile(rates, 0.5))
    yield { what, measured: speedText(rates) }
  }

  for (const concurrency of [undefined, TUNED_CONCURRENCY]) {
    const what = titleOf(concurrency ? `Wow at a concurrency of ${rounded(concurrency)}` : 'Wow with its defaults')
    if (!what.includes(only)) continue
    const rates = await inVenue(async (venue) => {
      const config = { ...size, database: await venue.postgres(), concurrency }
      return alone(import.meta.resolve('./drain-wow.ts'), drainWow, config)
    })
    if (peerRates.length === 0) {
      yield { what, measured: speedText(rates) }
      continue
    }
    const ratio = quantile(rates, 0.5) / Math.max(...peerRates)
    yield {
      what,
      measured: `${speedText(rates)}: ${rounded(ratio)}× the best of ${peerRates.length} queues`,
      ...(concurrency && { bar: { text: `at least ${MIN_RATIO}×`, met: ratio >= MIN_RATIO } }),
    }
  }
}
