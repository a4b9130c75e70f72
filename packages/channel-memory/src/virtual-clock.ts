import { setImmediate as afterRealIo } from 'node:timers/promises'
import type { Clock, Timer } from '@wow/cluster-core'
import { quote } from '@wow/cluster-core/toolkit'
import { checkOptions } from './check-options.ts'
import { seededRandom } from './seeded-random.ts'

export interface VirtualClockOptions {
  /** Default: 1. */
  readonly seed?: number
  /** The wall time at the start. Default: the start of 2030, UTC. */
  readonly wallStartMs?: number
}

/** A clock that moves only when it is told to. Drive it from one place at a time. */
export interface VirtualClock extends Clock {
  readonly pendingTimers: number
  /** Advances by the given time, and runs the timers that fall due, in order. */
  advance(durationMs: number): Promise<void>
  /** Advances until the promise settles. Throws if that takes more than `limitMs` (default: ten minutes). */
  run<T>(work: PromiseLike<T>, limitMs?: number): Promise<T>
  /** Advances until the condition holds, and returns how long that took. Throws like `run`. */
  until(condition: () => boolean, limitMs?: number): Promise<number>
}

interface Scheduled {
  readonly at: number
  callback: (() => void) | undefined
}

const DEFAULT_LIMIT_MS = 600_000
const STEPS_PER_REAL_TURN = 1024

// Taken now, because a test runner's fake timers may replace it later.
const { nextTick } = process

/** A tick that is queued from a microtask runs once no microtask is left, and costs far less than a turn of the loop. */
function afterMicrotasks(): Promise<void> {
  return new Promise((resolve) => nextTick(resolve))
}

/** How many timers of the schedule are due after that time. */
function countLater(schedule: readonly Scheduled[], at: number): number {
  let low = 0
  for (let high = schedule.length; low < high;) {
    const middle = (low + high) >> 1
    if (schedule[middle]!.at > at) low = middle + 1
    else high = middle
  }
  return low
}

export function virtualClock(options: VirtualClockOptions = {}): VirtualClock {
  checkOptions('virtualClock', options, { seed: 'an integer', wallStartMs: 'an integer' })
  const { seed = 1, wallStartMs = Date.UTC(2030, 0) } = options
  /** Sorted with the next timer last. Timers that are due together fire in the order in which they were set. */
  const schedule: Scheduled[] = []
  let now = 0
  let pendingTimers = 0

  function setTimer(delayMs: number, callback: () => void): Timer {
    const timer: Scheduled = { at: now + (delayMs > 0 ? delayMs : 0), callback }
    schedule.splice(countLater(schedule, timer.at), 0, timer)
    pendingTimers++
    return { cancel: () => void take(timer) }
  }

  function take(timer: Scheduled): (() => void) | undefined {
    const { callback } = timer
    if (callback) pendingTimers--
    timer.callback = undefined
    return callback
  }

  /** True if it stopped because it was done, false if it reached the end time. */
  async function runFor(durationMs: number, done: () => boolean): Promise<boolean> {
    if (!(Number.isFinite(durationMs) && durationMs >= 0)) {
      throw new RangeError(`A duration must be a finite number of at least 0 ms, not ${quote(durationMs)}`)
    }
    const end = now + durationMs
    await afterRealIo()
    for (let steps = 1; !done(); steps++) {
      const next = schedule.at(-1)
      if (next === undefined || next.at > end) {
        now = Math.max(now, end)
        return false
      }
      const callback = take(schedule.pop()!)
      if (callback === undefined) continue
      now = next.at
      callback()
      await (steps % STEPS_PER_REAL_TURN === 0 ? afterRealIo() : afterMicrotasks())
    }
    return true
  }

  async function until(condition: () => boolean, limitMs = DEFAULT_LIMIT_MS): Promise<number> {
    const start = now
    if (await runFor(limitMs, condition)) return now - start
    throw new Error(`Still waiting after ${limitMs} ms of virtual time`)
  }

  return {
    now: () => now,
    wallNow: () => wallStartMs + Math.floor(now),
    random: seededRandom(seed),
    setTimer,
    defer: (callback) => void setTimer(0, callback),
    get pendingTimers() {
      return pendingTimers
    },
    advance: async (durationMs) => void (await runFor(durationMs, () => false)),
    until,
    async run(work, limitMs) {
      let settled = false
      const settle = (): boolean => (settled = true)
      work.then(settle, settle)
      await until(() => settled, limitMs)
      return work
    },
  }
}
