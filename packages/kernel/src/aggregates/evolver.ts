import { refusePromise } from '@wow/cluster-core/internal'
import { copyState } from '../data/copy-data.ts'
import type { AnyEvent } from '../data/row-text.ts'
import type { SomeAggregate } from './aggregate.ts'

/** Applies events. An `evolve` may return a new state or change its argument. Either way, a shared state stays as it is. */
export class Evolver {
  #changesItsState = false

  constructor(private readonly aggregate: SomeAggregate) {}

  /** A copy, since `initialState` may return the same object each time. */
  initialState(): unknown {
    const state = this.aggregate.initialState()
    refusePromise(state, 'initialState returned a promise: it must be synchronous')
    return defined(copyState(state), 'initialState')
  }

  /** For a state that is not shared, and so may be changed in place. */
  applyToOwn(state: unknown, events: readonly AnyEvent[]): unknown {
    for (const event of events) state = defined(this.#evolve(state, event), 'evolve')
    return state
  }

  /** For a frozen state. If `evolve` tries to change it, `evolve` runs again on a copy, with fresh events. */
  applyToShared(state: unknown, events: readonly AnyEvent[], eventsAgain: () => readonly AnyEvent[]): unknown {
    let threw = false
    try {
      const next = this.#changesItsState ? undefined : this.#applyWithoutCopy(state, events)
      if (next !== undefined) return next
    } catch {
      threw = true
    }
    const next = this.applyToOwn(copyState(state), eventsAgain())
    this.#changesItsState ||= threw
    return next
  }

  #evolve(state: unknown, event: AnyEvent): unknown {
    const next = this.aggregate.evolve(state as never, event as never)
    refusePromise(next, 'evolve returned a promise: it must be synchronous')
    return next
  }

  #applyWithoutCopy(state: unknown, events: readonly AnyEvent[]): unknown {
    for (const event of events) {
      const next = this.#evolve(state, event)
      // Outside strict mode a change to a frozen object is silently dropped, so getting the same object back proves nothing.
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
