// A job queue whose jobs each make one deposit.
import pg from 'pg'
import { TABLES } from '../durable/one-statement.ts'
import type { Deposit } from '../durable/work.ts'
import { until } from '../harness/until.ts'
import { depositOnce } from '../queues/deposit-job.ts'
import type { OpenQueue, QueueSetup } from '../queues/job-queue.ts'
import { timeDrains, type DrainConfig, type Drainer } from './drainer.ts'

const ADDED_AT_ONCE = 2000
const READ =
  'SELECT balance::int, (SELECT count(*)::int FROM commands WHERE id = $1) AS version FROM accounts WHERE id = $1'

export async function drainQueue(config: DrainConfig & QueueSetup & { readonly module: string }): Promise<number[]> {
  const { open } = (await import(config.module)) as { open: OpenQueue }
  const queue = await open<Deposit>(config)
  const pool = new pg.Pool({ connectionString: config.database })
  await pool.query(TABLES)
  const drainer: Drainer = {
    async fill(deposits) {
      for (let first = 0; first < deposits.length; first += ADDED_AT_ONCE)
        await queue.add(deposits.slice(first, first + ADDED_AT_ONCE).map((data) => ({ data })))
    },
    async drain(jobs) {
      let handled = 0
      const stop = await queue.work(async (deposit) => {
        await depositOnce(pool, deposit)
        handled++
      })
      await until('the queue is empty', () => handled >= jobs && queue.isEmpty())
      return stop
    },
    read: async (id) => (await pool.query(READ, [id])).rows[0] ?? { balance: 0, version: 0 },
  }
  const rates = await timeDrains(drainer, pool, config)
  await queue.close()
  await pool.end()
  return rates
}
