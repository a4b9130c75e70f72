/* oxlint-disable vitest/expect-expect -- each `then…` is an assertion */
import { given } from '@wow/testkit'
import { test } from 'vitest'
import { account } from './account.ts'

const funded = given(account, [{ type: 'deposited', data: { amount: 100 } }])

test('a withdrawal lowers the balance', async () => {
  const withdrawal = funded.when('withdraw', { amount: 30 })
  await withdrawal.thenEvents([{ type: 'withdrawn', data: { amount: 30 } }])
  await withdrawal.thenState({ balance: 70, inTransit: 0 })
})

test('an account cannot be overdrawn', async () => {
  await funded.when('withdraw', { amount: 101 }).thenRejected('insufficient-funds')
})

test('a deposit answers with the new balance', async () => {
  await funded.when('deposit', { amount: 5 }).thenValue({ balance: 105 })
})

test('a transfer puts money in transit, and cannot overdraw', async () => {
  await funded.when('transfer', { to: 'bo', amount: 30 }).thenState({ balance: 70, inTransit: 30 })
  await funded.when('transfer', { to: 'bo', amount: 101 }).thenRejected('insufficient-funds')
})

test('a deposit cannot take the room that a refund would need', async () => {
  const payment = { to: 'bo', amount: Number.MAX_SAFE_INTEGER }
  const waiting = given(account, [
    { type: 'deposited', data: { amount: payment.amount } },
    { type: 'sent', data: payment },
  ])
  await waiting.when('deposit', { amount: 1 }).thenRejected('balance-too-large')
  await waiting.when('refund', { ...payment, reason: 'any' }).thenState({ balance: payment.amount, inTransit: 0 })
})
