/* oxlint-disable vitest/expect-expect -- each `then…` is an assertion */
import { given } from '@wow/testkit'
import { test } from 'vitest'
import { account } from './account.ts'

const funded = given(account, [{ type: 'deposited', data: { amount: 100 } }])

test('a withdrawal lowers the balance', async () => {
  const withdrawal = funded.when('withdraw', { amount: 30 })
  await withdrawal.thenEvents([{ type: 'withdrawn', data: { amount: 30 } }])
  await withdrawal.thenState({ balance: 70 })
})

test('an account cannot be overdrawn', async () => {
  await funded.when('withdraw', { amount: 101 }).thenRejected('insufficient-funds')
})

test('a deposit answers with the new balance', async () => {
  await funded.when('deposit', { amount: 5 }).thenValue({ balance: 105 })
})
