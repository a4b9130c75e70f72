// pg-boss fetches and completes jobs in large batches, with no pause while the batches are full.
import { PgBoss } from 'pg-boss'
import type { JobQueue, QueueSetup } from '../../src/queues/job-queue.ts'

const QUEUE = 'jobs'
/** With a second worker, one batch runs while the other is fetched or completed. */
const TUNED = { batchSize: 2000, localConcurrency: 2, burstWhenBatchFull: true }
const ANY_UNFINISHED = `SELECT FROM pgboss.job WHERE name = '${QUEUE}' AND state < 'completed' LIMIT 1`

/** pg-boss allows no `pollMs` below 500. */
export async function open<Data extends object>({ database, pollMs = 500 }: QueueSetup): Promise<JobQueue<Data>> {
  const boss = new PgBoss(database)
  await boss.start()
  await boss.createQueue(QUEUE)
  return {
    async add(jobs) {
      await boss.insert(
        QUEUE,
        jobs.map(({ data, dueAt }) => ({ data, ...(dueAt && { startAfter: dueAt }) })),
      )
    },
    async work(handle) {
      await boss.work<Data>(QUEUE, { ...TUNED, pollingIntervalSeconds: pollMs / 1000 }, async (jobs) => {
        await Promise.all(jobs.map(({ data }) => handle(data)))
      })
      return () => boss.offWork(QUEUE, { wait: true })
    },
    isEmpty: async () => (await boss.getDb().executeSql(ANY_UNFINISHED)).rows.length === 0,
    close: () => boss.stop(),
  }
}
