import { systemClock, type Clock } from '@wow/cluster-core'

export interface SkippingClock extends Clock {
  /** Jumps ahead, and runs the timers that are then due. */
  skip(ms: number): void
  /** Jumps ahead and runs no timer, as in a process that was stalled. */
  stall(ms: number): void
  readonly timers: number
}

/** Real time, since the sockets are real, but a test need not wait for it. */
export function skippingClock(aheadMs = 0): SkippingClock {
  const timers = new Set<{ at: number; fire(): void }>()
  const now = () => systemClock.now() + aheadMs
  return {
    ...systemClock,
    now,
    get timers() {
      return timers.size
    },
    setTimer(delayMs, callback) {
      const cancel = () => {
        timers.delete(timer)
        real.cancel()
      }
      const fire = () => {
        cancel()
        callback()
      }
      const timer = { at: now() + delayMs, fire }
      const real = systemClock.setTimer(delayMs, fire)
      timers.add(timer)
      return { cancel }
    },
    stall(ms) {
      aheadMs += ms
    },
    skip(ms) {
      aheadMs += ms
      for (const timer of Array.from(timers)) if (timers.has(timer) && timer.at <= now()) timer.fire()
    },
  }
}
