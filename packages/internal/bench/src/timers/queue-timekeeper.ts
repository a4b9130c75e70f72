import { depositOnce } from '../queues/deposit-job.ts'
import { openDepositQueue, type QueueConfig } from '../queues/deposit-queue.ts'
import type { Firings } from './firings.ts'
import type { DueDeposit, Timekeeper } from './rounds.ts'

export async function openQueueTimekeeper(config: QueueConfig): Promise<Timekeeper> {
  const queue = await openDepositQueue<DueDeposit>(config)
  let current: Firings
  const stop = await queue.work(async (deposit) => {
    current.noteStart(deposit.dueAt)
    await depositOnce(queue.pool, deposit)
    current.noteCommit(deposit.dueAt)
  })
  return {
    async schedule(deposits, firings) {
      current = firings
      await queue.add(deposits.map((data) => ({ data, dueAt: new Date(data.dueAt) })))
      await queue.pool.query('VACUUM ANALYZE')
    },
    isEmpty: queue.isEmpty,
    read: queue.read,
    close: () => stop().then(queue.close),
  }
}
