// BullMQ moves each job by a script in Redis. With many jobs at once, Redis syncs several of those writes together.
import { Queue, Worker } from 'bullmq'
import type { JobQueue, QueueSetup } from '../../src/queues/job-queue.ts'

const QUEUE = 'jobs'
/** A worker fills its free slots with one round trip after another, so several small workers beat one large one. */
const [WORKERS, CONCURRENCY] = [8, 32]

export async function open<Data extends object>({ redisPort }: QueueSetup): Promise<JobQueue<Data>> {
  const connection = { host: '127.0.0.1', port: redisPort! }
  const queue = new Queue(QUEUE, { connection, defaultJobOptions: { removeOnComplete: true } })
  await queue.waitUntilReady()
  return {
    async add(jobs) {
      // A delay counts from the job's timestamp.
      const timestamp = Date.now()
      const delayOf = (dueAt?: Date): number => (dueAt ? Math.max(dueAt.getTime() - timestamp, 0) : 0)
      await queue.addBulk(
        jobs.map(({ data, dueAt }) => ({ name: 'job', data, opts: { timestamp, delay: delayOf(dueAt) } })),
      )
    },
    async work(handle) {
      const options = { connection, concurrency: CONCURRENCY }
      const workers = Array.from(
        { length: WORKERS },
        () => new Worker<Data>(QUEUE, ({ data }) => handle(data), options),
      )
      return async () => void (await Promise.all(workers.map((worker) => worker.close())))
    },
    isEmpty: async () => (await queue.getJobCountByTypes('waiting', 'active', 'delayed', 'failed')) === 0,
    close: () => queue.close(),
  }
}
