import type { Clock } from '../ports/clock.ts'

const PASSES_PER_TURN = 1024

/**
 * Returns most values at once, but regularly delays them for a turn of the event loop. Otherwise a caller that loops
 * over commands that need no I/O would starve the timers that renew the leases.
 */
export class EventLoopYielder {
  #passes = 0
  #turn: Promise<void> | undefined

  constructor(private readonly clock: Clock) {}

  pass<T>(value: T): T | Promise<T> {
    if (++this.#passes <= PASSES_PER_TURN) return value
    this.#turn ??= new Promise((resolve) =>
      this.clock.defer(() => {
        this.#passes = 0
        this.#turn = undefined
        resolve()
      }),
    )
    return this.#turn.then(() => value)
  }
}

/** Resolves once the I/O that is ready now has been handled. */
export function nextTurn(clock: Clock): Promise<void> {
  return new Promise((resolve) => clock.defer(resolve))
}
