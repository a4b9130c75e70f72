import type { VirtualClock } from '@wow/channel-memory'
import type { Clock, Timer } from '@wow/cluster-core'

/**
 * Lets a test pass over a long time in which nothing happens. For the test and for wall clocks that time passes. For
 * the monotonic clocks of nodes, the network and the leases it does not, so they need no renewals and polls meanwhile.
 */
export class SkippingClock {
  /** For the test. */
  readonly outer: VirtualClock
  /** For what the cluster is made of. */
  readonly inner: Clock
  readonly #outerTimers = new Set<{ readonly at: number; readonly run: () => void; armed: Timer }>()
  #skippedMs = 0

  constructor(private readonly base: VirtualClock) {
    const wallNow = (): number => base.wallNow() + this.#skippedMs
    this.inner = { ...base, wallNow }
    this.outer = {
      ...base,
      get pendingTimers() {
        return base.pendingTimers
      },
      now: () => base.now() + this.#skippedMs,
      wallNow,
      setTimer: (delayMs, callback) => this.#setOuterTimer(delayMs, callback),
    }
  }

  /** How far off the first timer is that the test has set. */
  get untilOuterTimerMs(): number {
    let first = Infinity
    for (const { at } of this.#outerTimers) first = Math.min(first, at)
    return first - this.outer.now()
  }

  /** Takes whole milliseconds, fewer than `untilOuterTimerMs`. */
  skip(durationMs: number): void {
    this.#skippedMs += durationMs
    for (const timer of this.#outerTimers) {
      timer.armed.cancel()
      timer.armed = this.base.setTimer(timer.at - this.outer.now(), timer.run)
    }
  }

  #setOuterTimer(delayMs: number, callback: () => void): Timer {
    const run = (): void => {
      this.#outerTimers.delete(timer)
      callback()
    }
    const timer = { at: this.outer.now() + (delayMs > 0 ? delayMs : 0), run, armed: this.base.setTimer(delayMs, run) }
    this.#outerTimers.add(timer)
    return { cancel: () => this.#outerTimers.delete(timer) && timer.armed.cancel() }
  }
}
