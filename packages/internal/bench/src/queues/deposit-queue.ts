// A job queue whose jobs each make one deposit, and the accounts that they go to.
import pg from 'pg'
import { TABLES } from '../durable/one-statement.ts'
import type { Deposit } from '../durable/work.ts'
import type { ReadAccount } from './expected-accounts.ts'
import type { Job, JobQueue, OpenQueue, QueueSetup } from './job-queue.ts'

const ADDED_AT_ONCE = 2000
const READ =
  'SELECT balance::int, (SELECT count(*)::int FROM commands WHERE id = $1) AS version FROM accounts WHERE id = $1'

export interface QueueConfig extends QueueSetup {
  readonly module: string
}

/** `add` takes any number of jobs, and `close` also ends the pool. */
export interface DepositQueue<Data> extends JobQueue<Data> {
  /** For the deposits. */
  readonly pool: pg.Pool
  readonly read: ReadAccount
}

export async function openDepositQueue<Data extends Deposit>(config: QueueConfig): Promise<DepositQueue<Data>> {
  const { open } = (await import(config.module)) as { open: OpenQueue }
  const queue = await open<Data>(config)
  const pool = new pg.Pool({ connectionString: config.database })
  await pool.query(TABLES)
  return {
    ...queue,
    pool,
    async add(jobs: readonly Job<Data>[]) {
      for (let first = 0; first < jobs.length; first += ADDED_AT_ONCE)
        await queue.add(jobs.slice(first, first + ADDED_AT_ONCE))
    },
    read: async (id) => (await pool.query(READ, [id])).rows[0] ?? { balance: 0, version: 0 },
    close: () => queue.close().then(() => pool.end()),
  }
}
