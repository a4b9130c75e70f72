import { expect, test } from 'vitest'
import { backInMs } from './back-in.ts'

const FAULT_AT = 1000
const sent = (sentAt: number, latencyMs = 5, code = 'OK') => ({ sentAt, latencyMs, code, via: 'node-1' })

test.for([
  ['no miss is no time at all', [sent(1100)], 0],
  ['a miss counts from when it was sent, not answered', [sent(1200, 3000)], 200],
  ['250 ms is in time, and more is not', [sent(1100, 250.1), sent(1200, 250)], 100],
  ['a quick answer that is no commit is a miss', [sent(1300, 1, 'BUSY')], 300],
  ['a relapse counts, in whatever order the answers came', [sent(5000, 300), sent(1100, 900), sent(2000)], 4000],
  ['a command sent before the fault does not count', [sent(999, 5000, 'UNKNOWN')], 0],
  ['misses up to the end are no recovery', [sent(8500, 300)], Infinity],
] as const)('%s', ([, tries, expected]) => {
  expect(backInMs([...tries, sent(9000)], FAULT_AT)).toBe(expected)
})

test('a load that ended before the fault shows no recovery', () => {
  expect(backInMs([sent(900)], FAULT_AT)).toBe(Infinity)
})
