import { defineWorkload, simulateCluster } from '@wow/testkit'
import { expect, test } from 'vitest'
import { account } from './account.ts'

const banking = defineWorkload(account, {
  command: (dice) => ({ type: dice.pick(['deposit', 'withdraw']), body: { amount: dice.between(1, 100) } }),
  invariants: { 'never overdrawn': ({ balance }) => balance >= 0 },
})

const seeds = Array.from({ length: 30 }, (_, index) => index + 1)

test.for(seeds)('the bank stays right under the faults of seed %i', async (seed) => {
  const { violations } = await simulateCluster({ seed, workloads: [banking] })
  expect(violations).toEqual([])
})
