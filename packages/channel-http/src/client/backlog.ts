import { backoffMs, Queue, type Backoff, type Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import type { Failure, Flight } from './flight.ts'

const REFUSAL_PAUSE: Backoff = { firstMs: 2, maxMs: 100 }

/** The forwards to one peer that have a place and are not yet written. Whatever ends one here, it is unsent. */
export class Backlog {
  readonly #flights = new Queue<Flight>()
  #pause: Deadline | undefined
  #refusals = 0

  /** `offer` takes a flight, or leaves it here until the next `flush`. */
  constructor(
    private readonly environment: Environment,
    private readonly offer: (flight: Flight) => boolean,
  ) {}

  add(flight: Flight): void {
    flight.entry = this.#flights.push(flight)
    if (this.#flights.size === 1) this.flush()
  }

  remove(flight: Flight): void {
    if (flight.entry) this.#flights.remove(flight.entry)
  }

  flush(): void {
    for (let flight = this.#flights.peek(); flight && !this.#pause; flight = this.#flights.peek()) {
      if (flight.checkDeadline() && !this.offer(flight)) return
      this.remove(flight)
    }
  }

  /** The peer would not open a stream. All wait for a pause that grows, and then this flight goes first. */
  streamRefused(flight?: Flight): void {
    if (flight?.checkDeadline()) flight.entry = this.#flights.unshift(flight)
    if (this.#pause || this.#flights.size === 0) return
    const { deadlines, context } = this.environment
    const pauseMs = backoffMs(context.clock, ++this.#refusals, REFUSAL_PAUSE)
    this.#pause = deadlines.add(context.clock.now() + pauseMs, () => {
      this.#pause = undefined
      this.flush()
    })
  }

  streamAccepted(): void {
    this.#refusals = 0
  }

  fail(failure: Failure): void {
    this.environment.deadlines.cancel(this.#pause)
    this.#pause = undefined
    while (this.#flights.size > 0) this.#flights.shift()!.fail(failure)
  }
}
