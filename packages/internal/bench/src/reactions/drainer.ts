// The method for draining a backlog, the same for every contender.
import type pg from 'pg'
import { repeat, type Deposit } from '../durable/work.ts'
import { ACCOUNTS, checkTotals, depositAt, NOTE } from '../subscriptions/backlog.ts'
import { Totals } from '../subscriptions/totals.ts'

const WARM_UP_SHARE = 0.25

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
  /** `version` counts the account's logged deposits. */
  read(id: string): Promise<{ balance: number; version: number }>
}

/** Jobs a second in each round, after a smaller round that does not count. Throws unless each job took effect once. */
export async function timeDrains(drainer: Drainer, pool: pg.Pool, { jobs, rounds }: DrainConfig): Promise<number[]> {
  const rates: number[] = []
  let done = 0
  for (const count of [Math.ceil(jobs * WARM_UP_SHARE), ...Array<number>(rounds).fill(jobs)]) {
    await drainer.fill(Array.from({ length: count }, (_, index) => jobAt(done + index)))
    // Or else a queue's table would have the last round's dead rows, and no statistics.
    await pool.query('VACUUM ANALYZE')
    const start = performance.now()
    const stop = await drainer.drain(count)
    rates.push((count * 1000) / (performance.now() - start))
    await stop()
    done += count
  }
  await verify(drainer, done)
  return rates.slice(1)
}

function jobAt(number: number): Deposit {
  const { id, amount } = depositAt(number)
  return { id, requestId: `request-${number}`, body: { amount, note: NOTE } }
}

async function verify(drainer: Drainer, jobs: number): Promise<void> {
  const totals = new Totals()
  await repeat(ACCOUNTS, 16, async (number) => {
    const { id } = depositAt(number)
    const { balance, version } = await drainer.read(id)
    totals.byAccount.set(id, balance)
    totals.events += version
  })
  checkTotals(totals, jobs)
}
