import type pg from 'pg'
import { expect, test } from 'vitest'
import type { Deposit } from '../durable/work.ts'
import { timeDrains } from './drainer.ts'

/** Drains in memory, and applies the deposits that `applied` makes of each backlog. */
function drain(applied: (deposits: readonly Deposit[]) => readonly Deposit[]) {
  const log: Deposit[] = []
  const drainer = {
    fill: async (deposits: readonly Deposit[]) => void log.push(...applied(deposits)),
    drain: async () => async () => {},
    async read(account: string) {
      const own = log.filter(({ id }) => id === account)
      return { balance: own.reduce((sum, { body }) => sum + body.amount, 0), version: own.length }
    },
  }
  return timeDrains(drainer, { query: async () => {} } as unknown as pg.Pool, { database: '', jobs: 8, rounds: 2 })
}

test('gives a rate for each round but the warm-up', async () => {
  expect(await drain((deposits) => deposits)).toHaveLength(2)
})

test('fails if a job is lost or takes effect twice', async () => {
  await expect(drain((deposits) => deposits.slice(1))).rejects.toThrow('A wrong answer')
  await expect(drain((deposits) => [...deposits, deposits[0]!])).rejects.toThrow('A wrong answer')
})
