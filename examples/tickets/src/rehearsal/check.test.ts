import { expect, test } from 'vitest'
import { findMismatches, type Evidence } from './check.ts'

const TERMS = { seats: 1, euros: 2 }
const ticketOf = (buyer: string) => ({ order: `${buyer}-order`, buyer, seat: 1 })
const orderOf = (buyer: string, answer: string) => ({ order: `${buyer}-order`, buyer, answer })
const chargeOf = (customer: string) => ({ customer, cents: 200 })

// Al has the seat and is erased, Bo's card was declined, and Cy came too late.
const sound: Evidence = {
  orders: [orderOf('al', 'OK'), orderOf('bo', 'OK'), orderOf('cy', 'sold-out')],
  charges: [chargeOf('al')],
  sold: [ticketOf('al')],
  released: [ticketOf('bo')],
  story: { answer: 'OK', steps: ['reserved', 'sold'].map((type) => ({ type, time: '' })) },
  erased: { id: 'al', isBlank: true },
  listed: ['bo', 'cy'],
}

test('a sound sale has no mismatch', () => {
  expect(findMismatches(sound, TERMS)).toEqual([])
})

test.for<[string, Partial<Evidence>]>([
  ['0 tickets were sold for 1 seats', { sold: [] }],
  ['Seat 1 was sold 2 times', { sold: [ticketOf('al'), ticketOf('bo')] }],
  ['bo-order was answered OK, but by the log it is sold-out', { released: [] }],
  ['al was charged 2 times', { charges: [chargeOf('al'), chargeOf('al')] }],
  ['bo was charged without a seat', { charges: [chargeOf('al'), chargeOf('bo')] }],
  ['al has a seat without paying', { charges: [] }],
  ['al was charged 2 cents', { charges: [{ customer: 'al', cents: 2 }] }],
  ['Support found "" for an order that was sold', { story: { answer: 'not-found', steps: [] } }],
  ['al can still be read', { erased: { id: 'al', isBlank: false } }],
  ['al is still on the mailing list', { listed: ['al', 'bo', 'cy'] }],
  ['cy is missing from the mailing list', { listed: ['bo'] }],
])('the check finds that %s', ([mismatch, flaw]) => {
  expect(findMismatches({ ...sound, ...flaw }, TERMS)).toContain(mismatch)
})
