import { describe, expect, it } from 'vitest'
import { virtualClock } from './virtual-clock.ts'

describe('virtualClock', () => {
  it('fires timers in order of time, then of setting, and only when told to move', async () => {
    const clock = virtualClock()
    const fired: string[] = []
    for (const [name, delayMs] of Object.entries({ a: 20, b: 10, c: 20, d: -5, e: NaN, f: 21 })) {
      clock.setTimer(delayMs, () => fired.push(`${name}@${clock.now()}`))
    }
    clock.defer(() => fired.push('deferred'))
    expect(fired).toEqual([])
    await clock.advance(20)
    expect(fired).toEqual(['d@0', 'e@0', 'deferred', 'b@10', 'a@20', 'c@20'])
    expect(clock.pendingTimers).toBe(1)
  })

  it('lets promises settle between timers', async () => {
    const clock = virtualClock()
    const sleep = (delayMs: number) => new Promise<void>((resolve) => clock.setTimer(delayMs, resolve))
    const work = async () => {
      for (let hour = 0; hour < 3; hour++) await sleep(3_600_000)
      return clock.now()
    }
    expect(await clock.run(work(), 1e9)).toBe(10_800_000)
  })

  it('neither fires nor counts a cancelled timer', async () => {
    const clock = virtualClock()
    const timer = clock.setTimer(5, () => expect.unreachable())
    timer.cancel()
    timer.cancel()
    expect(clock.pendingTimers).toBe(0)
    await clock.advance(10)
  })

  it('stops as soon as a condition holds, and says how long that took', async () => {
    const clock = virtualClock({ wallStartMs: 1000 })
    let done = false
    await clock.advance(5)
    clock.setTimer(70, () => (done = true))
    expect(await clock.until(() => done)).toBe(70)
    expect([clock.now(), clock.wallNow()]).toEqual([75, 1075])
  })

  it('passes on a rejection, and gives up on work that never settles', async () => {
    const clock = virtualClock()
    await expect(clock.run(Promise.reject(new Error('broke')))).rejects.toThrow('broke')
    await expect(clock.run(new Promise(() => {}), 500)).rejects.toThrow('Still waiting after 500 ms')
  })

  it.each([-1, NaN, Infinity, undefined])('refuses to advance by %s', async (durationMs) => {
    const clock = virtualClock()
    await expect(clock.advance(durationMs as number)).rejects.toThrow('A duration must be')
    expect(clock.now()).toBe(0)
  })

  it('names a misspelt option', () => {
    expect(() => virtualClock({ sead: 2 } as never)).toThrow('unknown option "sead"')
  })

  it('draws evenly from [0, 1), the same numbers for the same seed', () => {
    const draw = (seed: number) => Array.from({ length: 10_000 }, virtualClock({ seed }).random)
    expect(draw(1)).toEqual(draw(1))
    for (const other of [2, 1 + 2 ** 32]) expect(draw(other)[0]).not.toBe(draw(1)[0])
    const tenths = Map.groupBy(draw(1), (value) => Math.floor(value * 10))
    expect([...tenths.keys()].sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
    for (const { length } of tenths.values()) expect(Math.abs(length - 1000)).toBeLessThan(120)
  })
})
