// graphile-worker fetches jobs into a local queue, and completes them in batches.
import { Logger, makeWorkerUtils, run } from 'graphile-worker'
import type { JobQueue, QueueSetup } from '../../src/queues/job-queue.ts'

const TASK = 'job'
const TUNED = { concurrentJobs: 64, localQueue: { size: 2000 }, completeJobBatchDelay: 50, failJobBatchDelay: 50 }
const ANY_UNFINISHED = 'SELECT FROM graphile_worker.jobs LIMIT 1'

/** By default it logs a line for each job. */
const logger = new Logger(() => (level, message) => {
  if (level === 'error') console.error(message)
})

export async function open<Data extends object>({ database, pollMs }: QueueSetup): Promise<JobQueue<Data>> {
  const shared = { connectionString: database, logger }
  const utils = await makeWorkerUtils(shared)
  await utils.migrate()
  return {
    async add(jobs) {
      await utils.addJobs(
        jobs.map(({ data, dueAt }) => ({ identifier: TASK, payload: data, ...(dueAt && { runAt: dueAt }) })),
      )
    },
    async work(handle) {
      const runner = await run({
        ...shared,
        noHandleSignals: true,
        parsedCronItems: [],
        taskList: { [TASK]: (payload) => handle(payload as Data) },
        preset: { worker: { ...TUNED, ...(pollMs && { pollInterval: pollMs }) } },
      })
      return () => runner.stop()
    },
    isEmpty: async () => (await utils.withPgClient((client) => client.query(ANY_UNFINISHED))).rows.length === 0,
    close: async () => utils.release(),
  }
}
