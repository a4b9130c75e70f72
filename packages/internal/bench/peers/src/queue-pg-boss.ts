// pg-boss fetches and completes jobs in large batches, with no pause while the batches are full.
import { setTimeout as sleep } from 'node:timers/promises'
import { PgBoss } from 'pg-boss'
import type { JobQueue, QueueSetup } from '../../src/queues/job-queue.ts'

const QUEUE = 'jobs'
const TUNED = { batchSize: 2000, burstWhenBatchFull: true }
/** With a second worker, one batch runs while the other is fetched or completed. */
const USUAL_WORKERS = 2
/** pg-boss lets no worker poll more often. */
const WORKER_POLL_MS = 500
const ANY_UNFINISHED = `SELECT FROM pgboss.job WHERE name = '${QUEUE}' AND state < 'completed' LIMIT 1`

/** A `pollMs` is reached with several workers, which start that far apart and so poll in turn. */
export async function open<Data extends object>({ database, pollMs }: QueueSetup): Promise<JobQueue<Data>> {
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
      const startWorkers = (localConcurrency: number): Promise<string> =>
        boss.work<Data>(
          QUEUE,
          { ...TUNED, localConcurrency, pollingIntervalSeconds: WORKER_POLL_MS / 1000 },
          async (jobs) => {
            await Promise.all(jobs.map(({ data }) => handle(data)))
          },
        )
      if (pollMs === undefined) await startWorkers(USUAL_WORKERS)
      else {
        const startsMs = Array.from({ length: Math.ceil(WORKER_POLL_MS / pollMs) }, (_, index) => index * pollMs)
        await Promise.all(startsMs.map((startMs) => sleep(startMs).then(() => startWorkers(1))))
      }
      return () => boss.offWork(QUEUE, { wait: true })
    },
    isEmpty: async () => (await boss.getDb().executeSql(ANY_UNFINISHED)).rows.length === 0,
    close: () => boss.stop(),
  }
}
