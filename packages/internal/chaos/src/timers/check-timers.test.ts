import { expect, test } from 'vitest'
import type { AlarmEvent } from './alarm.ts'
import { checkTimers, worstLateMs } from './check-timers.ts'

const row = (event: AlarmEvent, loggedAt = 0, id = 'alarm-0') => ({ id, partition: 7, event, loggedAt })
const set = (serial: number, at = 0) => row({ type: 'set', data: { name: 'tea', serial, dueAt: 1000 } }, at)
const fired = (serial: number, at = 1000) => row({ type: 'fired', data: { name: 'tea', serial } }, at)
const cancelled = row({ type: 'cancelled', data: { name: 'tea' } })

test('timers that are replaced, cancelled or fire once pass, also with a cancel that comes too late', () => {
  const { counts, mismatches } = checkTimers([set(1), set(2), cancelled, set(3), fired(3), cancelled])
  expect([counts, mismatches]).toEqual([{ pending: 0, fired: 1, replaced: 1, cancelled: 1 }, []])
})

test.for([
  ['never fired', [set(1)]],
  ['never fired', [set(1), { ...cancelled, id: 'alarm-1' }]],
  ['fired again', [set(1), fired(1), fired(1)]],
  ['fired 1 ms early', [set(1), fired(1, 999)]],
  ['fired after it was cancelled', [set(1), cancelled, fired(1)]],
  ['fired after it was replaced', [set(1), set(2), fired(1), fired(2)]],
  ['fired, but was not set', [fired(1)]],
] as const)('a timer that %s fails', ([problem, rows]) => {
  expect(checkTimers(rows).mismatches).toMatchObject([{ message: `tea of alarm-0 (serial 1) ${problem}` }])
})

test.for([
  ['counts from the due time', [set(1), fired(1, 1300), set(2), fired(2, 1020)], 300],
  ['counts from a set that was logged after the due time', [set(1, 5000), fired(1, 5040)], 40],
  ['is endless if nothing fired', [set(1), cancelled], Infinity],
] as const)('the worst lateness %s', ([, rows, expected]) => {
  expect(worstLateMs(checkTimers(rows).firings)).toBe(expected)
})
