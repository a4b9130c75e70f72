import type { Clock, Reply } from '@wow/cluster-core'
import type { Flight } from './flight.ts'

/** Below this, a second write costs more than the overlap gains. */
const MIN_GROUP = 4

/**
 * Callers that each wait for their answer fall into step: all their forwards go in one write, and the two nodes take
 * turns at being idle. So one turn of the event loop answers at most half of the open forwards. What those callers send
 * next is written before the rest are answered, and the peer works on it meanwhile.
 */
export class StaggeredAnswers {
  /** Absent while this turn has answered none. */
  #leftThisTurn: number | undefined
  #held: { readonly flight: Flight; readonly reply: Reply }[] = []

  constructor(private readonly clock: Clock) {}

  add(flight: Flight, reply: Reply, othersOpen: number): void {
    if (this.#leftThisTurn === undefined) {
      if (othersOpen < MIN_GROUP) return flight.answer(reply)
      this.#leftThisTurn = Math.max(MIN_GROUP, (othersOpen + 1) >> 1)
      this.clock.defer(this.#nextTurn)
    }
    if (this.#leftThisTurn-- > 0) return flight.answer(reply)
    flight.stopClock()
    this.#held.push({ flight, reply })
  }

  readonly #nextTurn = (): void => {
    this.#leftThisTurn = undefined
    for (const { flight, reply } of this.#held.splice(0)) flight.answer(reply)
  }
}
