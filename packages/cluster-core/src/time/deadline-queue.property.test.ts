import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { manualClock } from '../testing/manual-clock.ts'
import { DeadlineQueue, type Deadline } from './deadline-queue.ts'

type Change = { cancel: number } | { inMs: number; whenDue?: Change[] }
const inMs = fc.integer({ min: -5, max: 200 })
const cancel = fc.record({ cancel: fc.nat(30) })
const whenDue = fc.array(fc.oneof(cancel, fc.record({ inMs })), { maxLength: 3 })
const changes = fc.array(fc.oneof(cancel, fc.record({ inMs }), fc.record({ inMs, whenDue })))
const rounds = fc.array(fc.record({ changes, passMs: fc.nat(40), earlyMs: fc.nat(2) }), { maxLength: 20, size: 'max' })

it('fires what a sorted list would, on one timer, also when callbacks add and cancel', async () => {
  const property = fc.property(rounds, fc.nat(20), (script, closeInRound) => {
    const clock = manualClock()
    const queue = new DeadlineQueue(clock)
    const all: Deadline[] = []
    const open = new Set<Deadline>()
    const earliest = () => Math.min(...[...open].map(({ at }) => at))

    function apply(change: Change) {
      if ('cancel' in change) {
        const cancelled = all.at(-1 - change.cancel)
        queue.cancel(cancelled)
        open.delete(cancelled!)
        return
      }
      const deadline = queue.add(clock.time + change.inMs, () => {
        expect(deadline.at).toBe(earliest())
        expect(deadline.at).toBeLessThanOrEqual(clock.time)
        expect(open.delete(deadline)).toBe(true)
        change.whenDue?.forEach(apply)
      })
      all.push(deadline)
      open.add(deadline)
    }

    for (const [index, round] of script.entries()) {
      if (index === closeInRound) queue.close()
      round.changes.forEach(apply)
      clock.moveTo(clock.time + round.passMs, round.earlyMs)
      expect(earliest()).toBeGreaterThan(clock.time)
      expect(clock.timers.size).toBeLessThanOrEqual(1)
    }
    queue.close()
    while (open.size > 0) {
      const next = earliest()
      clock.moveTo(next)
      expect(earliest()).toBeGreaterThan(next)
    }
    expect(clock.timers.size).toBe(0)
  })
  await fc.assert(property, { seed: 1, numRuns: 150 })
})
