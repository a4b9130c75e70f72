import { performance } from 'node:perf_hooks'
import type { Clock } from '../ports/clock.ts'

/** Node.js fires a longer timer at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1

export const systemClock: Clock = {
  now: () => performance.now(),
  wallNow: () => Date.now(),
  setTimer(delayMs, callback) {
    const timeout = setTimeout(callback, Math.min(Math.max(Math.ceil(delayMs), 0), MAX_TIMER_MS))
    return { cancel: () => clearTimeout(timeout) }
  },
  defer: (callback) => void setImmediate(callback),
  random: () => Math.random(),
}
