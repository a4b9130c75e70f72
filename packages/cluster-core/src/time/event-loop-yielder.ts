import type { Clock } from '../ports/clock.ts'

const PASSES_PER_TURN = 1024

/**
 * Lets values pass at once, but now and then only after a turn of the event loop. A caller's loop over results that need
 * no I/O would otherwise starve the timers that renew the leases.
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
