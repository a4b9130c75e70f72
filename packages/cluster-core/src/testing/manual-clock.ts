import type { Clock } from '../ports/clock.ts'
import { systemClock } from '../time/system-clock.ts'

/** A clock whose timers the test fires itself, on time or not. */
export function manualClock() {
  const timers = new Set<{ at: number; callback: () => void }>()
  const clock = {
    ...systemClock,
    time: 0,
    timers,
    now: (): number => clock.time,
    setTimer(delayMs: number, callback: () => void) {
      const timer = { at: clock.time + delayMs, callback }
      timers.add(timer)
      return { cancel: () => void timers.delete(timer) }
    },
    /** Moves to the given time, and fires the timers due by then or up to `earlyMs` later. */
    moveTo(time: number, earlyMs = 0): void {
      clock.time = time
      const due = [...timers].filter(({ at }) => at <= time + earlyMs)
      for (const timer of due) if (timers.delete(timer)) timer.callback()
    },
  }
  return clock satisfies Clock
}
