// Says in one sentence what is wrong with an event that a decide returns. The compiler's own error goes through every
// member of a decision's type before it gets to the field.
import type { Unwidened } from '../data/data-types.ts'
import type { Misfit, OrElse } from '../data/misfit.ts'
import type { Acceptance } from './decision.ts'
import type { Input, Schemas } from './schemas.ts'

/** Any event. */
export interface LenientEvent {
  readonly type: '' | (string & {})
  readonly data?: Unwidened
  /** No event has it. It marks the stand-in that the compiler checks before it has inferred a decide's type. */
  readonly isStandIn?: true
}

type EventProblem<Event, Events extends Schemas> = Event extends { readonly type: infer Type extends string }
  ? Type extends keyof Events
    ? Misfit<
        'data' extends keyof Event ? Event['data'] : undefined,
        Input<Events[Type]>,
        `In the event '${Type}', data`
      >
    : string extends Type
      ? "An event's type must be a literal, not any string"
      : `There is no event '${Type}'`
  : never

type UnlessStandIn<Event> = Event extends unknown ? ('isStandIn' extends keyof Event ? never : Event) : never

type EventsIn<Made> = Made extends readonly (infer Event)[]
  ? UnlessStandIn<Event>
  : Made extends Acceptance<infer Event, unknown>
    ? UnlessStandIn<Event>
    : never

/**
 * Gives `unknown` where all is well, and else the sentence, which then shows in the error. Unlike a plain `extends`, an
 * `infer` takes account of the constraints of type parameters, as in a function that makes aggregates.
 */
export type MustReturnValidEvents<Made, Events extends Schemas, Valid> = unknown extends Made
  ? unknown
  : [EventsIn<Made>] extends [infer _Fitting extends Valid]
    ? unknown
    : OrElse<EventProblem<EventsIn<Made>, Events>, 'An event does not fit its schema'>
