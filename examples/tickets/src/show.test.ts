/* oxlint-disable vitest/expect-expect -- each `then…` is an assertion */
import { given } from '@wow/testkit'
import { expect, test } from 'vitest'
import { show } from './show.ts'

const ticket = { order: 'first', buyer: 'al', seat: 1, cents: 4500 }
const reserved = [
  { type: 'opened', data: { seats: 1, cents: 4500 } },
  { type: 'reserved', data: ticket },
] as const

test('a buyer is asked to try again while the last seat is unpaid', async () => {
  const { result } = await given(show, reserved).when('reserve', { buyer: 'bo' }).happened()
  expect(result.code).toBe('RETRY_LATER')
})

test('a released seat goes to the next buyer', async () => {
  const released = given(show, [...reserved, { type: 'released', data: ticket }])
  await released.when('reserve', { buyer: 'bo' }).thenValue({ seat: 1 })
})

test('the show is sold out once the last seat is paid for', async () => {
  const sold = given(show, [...reserved, { type: 'sold', data: ticket }])
  await sold.when('reserve', { buyer: 'bo' }).thenRejected('sold-out')
})

test('an order cannot be both sold and released', async () => {
  await given(show, [...reserved, { type: 'sold', data: ticket }])
    .when('release', ticket)
    .thenRejected('order-ended')
  await given(show, [...reserved, { type: 'released', data: ticket }])
    .when('sell', ticket)
    .thenRejected('order-ended')
})

test('a show that revision 1 opened in euros sells in cents', async () => {
  await given(show, [{ type: 'opened', data: { seats: 1, euros: 45 } }], { revision: 1 })
    .when('reserve', { buyer: 'al' }, { requestId: 'first' })
    .thenEvents([{ type: 'reserved', data: ticket }])
})
