// The types that belong to one aggregate, for annotations: `RefOf<typeof account>`.
import type { LoggedEvent, NewEvent, SomeAggregate, StoredEvent } from '../aggregates/aggregate.ts'
import type { Ref } from '../callers/ref.ts'

export type StateOf<Of extends SomeAggregate> = ReturnType<Of['initialState']>

export type RefOf<Of extends SomeAggregate> = Ref<
  StateOf<Of>,
  Of['commands'],
  Of['decide'],
  Of['events'],
  LoggedEvent<Of['events'], NonNullable<Of['upcasters']>>
>

/** As `evolve` gets it. */
export type EventOf<Of extends SomeAggregate> = StoredEvent<Of['events']>

/** As a decide returns it. */
export type NewEventOf<Of extends SomeAggregate> = NewEvent<Of['events']>
