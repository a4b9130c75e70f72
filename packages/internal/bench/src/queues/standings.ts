// Runs job queues one after another, and keeps their figures for Wow's to be compared with.
import { quantile } from '../harness/compare.ts'
import { hasRedis, NO_REDIS } from '../harness/redis.ts'
import { rounded } from '../harness/table.ts'
import { inVenue } from '../harness/venue.ts'
import type { Finding } from '../limits/finding.ts'
import type { QueueConfig } from './deposit-queue.ts'
import type { QueueKind } from './job-queue.ts'

/** Each queue gets new servers, so that none pays for tidying up after another. */
export async function queueFinding(
  what: string,
  { module, needsRedis }: QueueKind,
  measure: (config: QueueConfig) => Promise<string>,
): Promise<Finding> {
  if (needsRedis && !hasRedis()) return { what, measured: `skipped: ${NO_REDIS}` }
  const measured = await inVenue(async (venue) =>
    measure({ module, database: await venue.postgres(), redisPort: needsRedis ? await venue.redis() : undefined }),
  )
  return { what, measured }
}

/** The rates at which the contenders of one run did the same number of jobs. */
export class RateStandings {
  readonly #queueRates: number[] = []
  readonly #jobs: number

  constructor(jobs: number) {
    this.#jobs = jobs
  }

  /** Gives the text for its row. */
  addQueue(rates: readonly number[]): string {
    this.#queueRates.push(quantile(rates, 0.5))
    return this.#speedText(rates)
  }

  /** Has no bar unless a queue has run. */
  rankWow(rates: readonly number[], minRatio: number | undefined): Omit<Finding, 'what'> {
    if (this.#queueRates.length === 0) return { measured: this.#speedText(rates) }
    const ratio = quantile(rates, 0.5) / Math.max(...this.#queueRates)
    return {
      measured: `${this.#speedText(rates)}: ${rounded(ratio)}× the best of ${this.#queueRates.length} queues`,
      ...(minRatio && { bar: { text: `at least ${minRatio}×`, met: ratio >= minRatio } }),
    }
  }

  #speedText(rates: readonly number[]): string {
    const spread = `${rounded(Math.min(...rates))}–${rounded(Math.max(...rates))}`
    return `${rounded(this.#jobs)} jobs at ${rounded(quantile(rates, 0.5))} a second (${spread})`
  }
}
