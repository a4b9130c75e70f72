import { describe, expect, it } from 'vitest'
import { manualClock } from '../testing/manual-clock.ts'
import { DeadlineQueue, TIMED_OUT } from './deadline-queue.ts'

function setUp() {
  const clock = manualClock()
  return { clock, queue: new DeadlineQueue(clock), fired: [] as number[] }
}

describe('DeadlineQueue', () => {
  it('fires nothing before its time, although the timer does', () => {
    const { clock, queue, fired } = setUp()
    queue.add(10, () => fired.push(clock.time))
    clock.moveTo(9.5, 1)
    clock.moveTo(10)
    expect(fired).toEqual([10])
  })

  it('lets a callback add and cancel others', () => {
    const { clock, queue, fired } = setUp()
    const cancelled = queue.add(2, () => fired.push(2))
    queue.add(5, () => fired.push(5))
    queue.add(1, () => {
      queue.cancel(cancelled)
      queue.add(9, () => fired.push(9))
    })
    clock.moveTo(3)
    clock.moveTo(5)
    expect(fired).toEqual([5])
    clock.moveTo(9)
    expect(fired).toEqual([5, 9])
  })

  it('ends a wait with the promise, or at its time', async () => {
    const { clock, queue } = setUp()
    expect(await queue.within(10, Promise.resolve('done'))).toBe('done')
    await expect(queue.within(10, Promise.reject(new Error('broke')))).rejects.toThrow('broke')
    const late = Promise.withResolvers()
    const waiting = queue.within(10, late.promise)
    clock.moveTo(10)
    late.reject(new Error('too late to matter'))
    expect(await waiting).toBe(TIMED_OUT)
  })

  it('keeps a timer after close only while a deadline is open', () => {
    const { clock, queue, fired } = setUp()
    queue.add(5, () => fired.push(5))
    const last = queue.add(50, () => fired.push(50))
    queue.close()
    clock.moveTo(5)
    queue.cancel(last)
    expect([fired, clock.timers.size]).toEqual([[5], 0])
  })

  it('ends every wait at once on request', () => {
    const { clock, queue, fired } = setUp()
    for (const at of [30, 10, 20]) queue.add(at, () => fired.push(at))
    queue.fireAll()
    expect([fired, clock.timers.size]).toEqual([[10, 20, 30], 0])
  })
})
