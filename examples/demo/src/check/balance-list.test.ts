import { expect, test } from 'vitest'
import { listMismatches } from './balance-list.ts'

const rows = [
  { id: 'al', events: '[{"type":"deposited","data":{"amount":5}}]' },
  { id: 'al', events: '[{"type":"withdrawn","data":{"amount":2}}]' },
  { id: 'rejected', events: null },
]
const al = { id: 'al', balance: 3 }

test.for([
  ['nothing in a sound list', [al], 0],
  ['an event that counted twice', [{ ...al, balance: 8 }], 1],
  ['an account that is missing', [], 1],
  ['an account that is listed twice', [al, al], 1],
  ['an account without events', [al, { id: 'rejected', balance: 0 }], 1],
] as const)('the check finds %s', ([, list, mismatches]) => {
  expect(listMismatches(list, rows)).toHaveLength(mismatches)
})
