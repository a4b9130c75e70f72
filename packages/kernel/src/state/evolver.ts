import type { SomeAggregate } from '../aggregate.ts'
import { copyData } from './copy-data.ts'

export interface AnyEvent {
  readonly type: string
  readonly data?: unknown
}

/** Applies events. An `evolve` may return a new state or change the one that it gets: neither touches a shared one. */
export class Evolver {
  readonly #evolve: (state: unknown, event: AnyEvent) => unknown
  #changesItsState = false

  constructor(private readonly aggregate: SomeAggregate) {
    this.#evolve = aggregate.evolve as (state: unknown, event: AnyEvent) => unknown
  }

  /** A copy, since `initialState` may return the same object each time. */
  initialState(): unknown {
    return defined(copyData(this.aggregate.initialState()), 'initialState')
  }

  /** For a state that nobody else has. */
  applyToOwn(state: unknown, events: readonly AnyEvent[]): unknown {
    for (const event of events) state = defined(this.#evolve(state, event), 'evolve')
    return state
  }

  /** For a frozen state. Only an `evolve` that needs a copy pays for one, and gets the events anew. */
  applyToShared(state: unknown, events: readonly AnyEvent[], eventsAgain: () => readonly AnyEvent[]): unknown {
    let threw = false
    try {
      const next = this.#changesItsState ? undefined : this.#applyWithoutCopy(state, events)
      if (next !== undefined) return next
    } catch {
      threw = true
    }
    const next = this.applyToOwn(copyData(state), eventsAgain())
    this.#changesItsState ||= threw
    return next
  }

  #applyWithoutCopy(state: unknown, events: readonly AnyEvent[]): unknown {
    for (const event of events) {
      const next = this.#evolve(state, event)
      // Outside strict mode a change to a frozen object is dropped in silence, so the same object back proves nothing.
      if (next === undefined || (next === state && typeof next === 'object')) return undefined
      state = next
    }
    return state
  }
}

function defined(state: unknown, source: string): unknown {
  if (state === undefined) throw new TypeError(`${source} returned undefined: return the state, or null for none`)
  return state
}
