import { expect, test } from 'vitest'
import { ClockOffset } from './clock-offset.ts'

test('the offset is the smallest reading of the last 30 seconds', () => {
  const offset = new ClockOffset()
  offset.record('509', 0)
  offset.record('1501', 1000)
  offset.record('20504', 20_000)
  expect([offset.at(20_000), offset.at(31_001), offset.at(50_001)]).toEqual([501, 504, undefined])
})

test.each([undefined, '', 'soon', 'Infinity', ['1', '2']])('the header %j is no reading', (header) => {
  const offset = new ClockOffset()
  offset.record(header, 0)
  expect(offset.at(0)).toBeUndefined()
})
