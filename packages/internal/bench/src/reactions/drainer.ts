// The method for draining a backlog, the same for every contender.
import type pg from 'pg'
import type { Deposit } from '../durable/work.ts'
import { jobAt, roundSizes } from '../queues/deposit-job.ts'
import { ExpectedAccounts, type ReadAccount } from '../queues/expected-accounts.ts'

export interface DrainConfig {
  readonly database: string
  readonly jobs: number
  readonly rounds: number
}

export interface Drainer {
  /** Stores a job for each deposit, while no worker runs. */
  fill(deposits: readonly Deposit[]): Promise<void>
  /** Starts the workers, and resolves once the completion of every job is stored. The returned function stops them. */
  drain(jobs: number): Promise<() => Promise<void>>
  readonly read: ReadAccount
}

/** Jobs a second in each round, after a smaller round that does not count. Throws unless each job took effect once. */
export async function timeDrains(drainer: Drainer, pool: pg.Pool, { jobs, rounds }: DrainConfig): Promise<number[]> {
  const rates: number[] = []
  const expected = new ExpectedAccounts()
  let done = 0
  for (const count of roundSizes(jobs, rounds)) {
    const deposits = Array.from({ length: count }, (_, index) => jobAt(done + index))
    expected.add(deposits)
    await drainer.fill(deposits)
    // Or else a queue's table would have the last round's dead rows, and no statistics.
    await pool.query('VACUUM ANALYZE')
    const start = performance.now()
    const stop = await drainer.drain(count)
    rates.push((count * 1000) / (performance.now() - start))
    await stop()
    done += count
  }
  await expected.verify(drainer.read)
  return rates.slice(1)
}
