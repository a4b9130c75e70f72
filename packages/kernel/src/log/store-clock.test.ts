import { systemClock } from '@wow/cluster-core'
import { expect, test } from 'vitest'
import { StoreClock } from './store-clock.ts'

function setUp() {
  const time = { local: 0, offset: 5000 }
  const clock = new StoreClock({ ...systemClock, now: () => time.local })
  const read = (thereMs: number, backMs: number) =>
    clock.readFrom(async () => {
      const now = (time.local += thereMs) + time.offset
      time.local += backMs
      return { now }
    })
  /** How far the bounds are from the truth. */
  const errors = () => [clock.earliest, clock.latest].map((bound) => bound - time.local - time.offset)
  return { time, read, errors }
}

test('the bounds enclose the truth, and a slow call does not widen them by more than the drift', async () => {
  const { read, errors } = setUp()
  await read(30, 10)
  expect(errors()).toEqual([-10, 30])
  await read(1, 1)
  await read(900, 900)
  expect(errors()).toEqual([-2, 2])
})

test.for([-60_000, 60_000])('a jump of %d ms is followed at the next reading', async (jumpMs) => {
  const { time, read, errors } = setUp()
  await read(1, 1)
  time.offset += jumpMs
  await read(2, 3)
  expect(errors()).toEqual([-3, 2])
})
