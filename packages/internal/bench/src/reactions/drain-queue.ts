// A job queue whose jobs each make one deposit.
import type { Deposit } from '../durable/work.ts'
import { until } from '../harness/until.ts'
import { depositOnce } from '../queues/deposit-job.ts'
import { openDepositQueue, type QueueConfig } from '../queues/deposit-queue.ts'
import { timeDrains, type DrainConfig, type Drainer } from './drainer.ts'

export async function drainQueue(config: DrainConfig & QueueConfig): Promise<number[]> {
  const queue = await openDepositQueue<Deposit>(config)
  const { pool, read } = queue
  const drainer: Drainer = {
    fill: (deposits) => queue.add(deposits.map((data) => ({ data }))),
    async drain(jobs) {
      let handled = 0
      const stop = await queue.work(async (deposit) => {
        await depositOnce(pool, deposit)
        handled++
      })
      await until('the queue is empty', () => handled >= jobs && queue.isEmpty())
      return stop
    },
    read,
  }
  const rates = await timeDrains(drainer, pool, config)
  await queue.close()
  return rates
}
