import { expect, test } from 'vitest'
import { checkTransfers } from './transfers.ts'

const row = (id: string, type: string, data: object) => ({ id, events: JSON.stringify([{ type, data }]) })
const funded = row('payer-0', 'deposited', { amount: 7 })
const sent = row('payer-0', 'sent', { to: 'payee-0', amount: 7 })
const arrived = row('payee-0', 'deposited', { amount: 7 })
const settled = row('payer-0', 'settled', { to: 'payee-0', amount: 7 })

test('a transfer that has arrived and is settled passes', () => {
  expect(checkTransfers([funded, sent, settled, arrived])).toEqual({ transfers: 1, mismatches: [] })
})

test.for([
  ['sent', [sent]],
  ['deposited, sent', [sent, arrived]],
  ['deposited, settled', [arrived, settled]],
  ['deposited, deposited, sent, settled', [sent, arrived, arrived, settled]],
] as const)('a transfer with the events %s fails', ([types, rows]) => {
  const message = `The transfer of 7 to payee-0 has the events ${types}`
  expect(checkTransfers([funded, ...rows]).mismatches).toMatchObject([{ message }])
})
