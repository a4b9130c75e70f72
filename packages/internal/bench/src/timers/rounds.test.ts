import { expect, test } from 'vitest'
import { jobAt } from '../queues/deposit-job.ts'
import { Firings } from './firings.ts'
import { Rounds, type DueDeposit } from './rounds.ts'

type Change = (deposits: readonly DueDeposit[]) => readonly DueDeposit[]

/** Fires in memory, at once. It applies and reports what `applied` and `reported` make of the deposits. */
async function run({ applied = (all) => all, reported = (all) => all }: { applied?: Change; reported?: Change }) {
  const log: DueDeposit[] = []
  const rounds = new Rounds(
    {
      async schedule(deposits, firings) {
        log.push(...applied(deposits))
        for (const { dueAt } of reported(deposits)) firings.noteCommit(dueAt)
      },
      isEmpty: async () => true,
      async read(account) {
        const own = log.filter(({ id }) => id === account)
        return { balance: own.reduce((sum, { body }) => sum + body.amount, 0), version: own.length }
      },
      close: async () => {},
    },
    jobAt,
  )
  await rounds.warmUp({ jobs: 2, gapMs: 0 })
  await rounds.run({ jobs: 3, gapMs: 5 })
  await rounds.verifyAndClose()
  return log
}

const doubled: Change = (deposits) => [...deposits, deposits[0]!]

test('spaces the jobs of a round by its gap', async () => {
  const timed = (await run({})).slice(2)
  expect(timed.map(({ dueAt }) => dueAt - timed[0]!.dueAt)).toEqual([0, 5, 10])
})

test('fails if a job is lost, takes effect twice or runs twice', async () => {
  await expect(run({ applied: (deposits) => deposits.slice(1) })).rejects.toThrow('A wrong answer')
  await expect(run({ applied: doubled })).rejects.toThrow('A wrong answer')
  await expect(run({ reported: doubled })).rejects.toThrow('A wrong answer')
})

test('counts a job that starts before its time', () => {
  const firings = new Firings()
  firings.noteStart(Date.now())
  firings.noteStart(Date.now() + 60_000)
  expect(firings.early).toBe(1)
})
