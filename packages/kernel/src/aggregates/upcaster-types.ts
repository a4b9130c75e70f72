// What the compiler can tell about upcasters that are written in place.
import type { Misfit, OrElse } from '../data/misfit.ts'
import type { AnyEvent } from '../data/row-text.ts'
import type { Input, Schemas } from './schemas.ts'
import type { Subject, Upcaster } from './upcaster.ts'

/** For an aggregate that has none. With `never` in its place, the compiler would widen what each `convert` returns. */
export interface NoUpcaster extends Upcaster {
  readonly from: never
}

type IsLess<A, B, Count extends 0[] = []> = Count['length'] extends B | 100
  ? false
  : Count['length'] extends A
    ? true
    : IsLess<A, B, [...Count, 0]>

type ChangesOf<Step, Of extends Subject> = Step extends { readonly [Key in Of]: infer Changes } ? Changes : unknown
type TargetOf<Change, Type> = Change extends { readonly to: infer To } ? To : Type

/** The types that a step after the given one changes. */
type ChangedLater<Step, From, Of extends Subject> = Step extends Upcaster
  ? IsLess<From, Step['from']> extends true
    ? keyof ChangesOf<Step, Of>
    : never
  : never

type ChangeProblems<Changes, Later, Today extends Schemas> = {
  [Type in keyof Changes & string]: TargetOf<Changes[Type], Type> extends infer Target extends Exclude<
    keyof Today,
    Later
  >
    ? Changes[Type] extends { readonly convert: (old: never) => infer Made }
      ? unknown extends Made
        ? never
        : Misfit<Made, Input<Today[Target]>, `In the upcaster of '${Type}', the result`>
      : never
    : never
}[keyof Changes & string]

type StepProblems<Step, Steps, Of extends Subject, Today extends Schemas> = Step extends Upcaster
  ? number extends Step['from']
    ? never
    : ChangeProblems<ChangesOf<Step, Of>, ChangedLater<Steps, Step['from'], Of>, Today>
  : never

/** Each `convert` that leads straight to one of today's schemas must give what that takes. Gives `unknown`, or a sentence. */
export type MustConvertToToday<Step, Commands extends Schemas, Events extends Schemas> = OrElse<
  StepProblems<Step, Step, 'commands', Commands> | StepProblems<Step, Step, 'events', Events>,
  unknown
>

type OldData<Change> = Change extends { readonly convert: (old: infer Old) => unknown }
  ? [Old] extends [never]
    ? unknown
    : Old
  : unknown

type OldEvents<Changes> = {
  [Type in keyof Changes & string]: { readonly type: Type; readonly data: OldData<Changes[Type]> }
}[keyof Changes & string]

/** The events that earlier revisions have logged, with the data that their `convert` takes. */
export type OldEvent<Step> = Step extends NoUpcaster
  ? never
  : Step extends { readonly events: infer Changes }
    ? OldEvents<Changes>
    : 'events' extends keyof Step
      ? AnyEvent
      : never
