// Finds where a type does not fit another, so that a compiler error can be one sentence.

type Opaque =
  Date | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | string | number | bigint | boolean | null | undefined

/** The path of each part of `Given` that does not fit, with what is wrong there. */
export type Misfit<Given, Wanted, Path extends string> = [Given] extends [Wanted]
  ? never
  : Given extends Wanted
    ? never
    : Given extends Opaque
      ? `${Path} ${Given extends undefined ? 'is missing' : 'has the wrong type'}`
      : OrElse<MisfitInside<Given, Exclude<Wanted, Opaque>, Path>, `${Path} has the wrong type`>

type MisfitInside<Given, Wanted, Path extends string> = [Wanted] extends [never]
  ? never
  : [Given, Wanted] extends [readonly (infer Item)[], readonly (infer WantedItem)[]]
    ? Misfit<Item, WantedItem, `${Path}[]`>
    : [Wanted] extends [readonly unknown[]]
      ? never
      : {
          [Key in keyof Wanted & string]: Key extends keyof Given
            ? Misfit<Given[Key], Wanted[Key], `${Path}.${Key}`>
            : Misfit<undefined, Wanted[Key], `${Path}.${Key}`>
        }[keyof Wanted & string]

export type OrElse<Found, Otherwise> = [Found] extends [never] ? Otherwise : Found
