// Finds where a type does not fit another, so that a compiler error can be one sentence.

type Opaque =
  Date | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | string | number | bigint | boolean | null | undefined

/** The path of each part of `Given` that does not fit, with what is wrong there. It looks four levels deep. */
export type Misfit<Given, Wanted, Path extends string, Depth extends 0[] = []> = Given extends Wanted
  ? never
  : Given extends undefined
    ? `${Path} is missing`
    : OrElse<
        Given extends Opaque
          ? never
          : Depth['length'] extends 4
            ? never
            : MisfitInside<Given, Closest<Given, Exclude<Wanted, Opaque>>, Path, [...Depth, 0]>,
        `${Path} has the wrong type`
      >

/** Of a union, the members whose shared fields fit, such as a tag. */
type Closest<Given, Wanted, Shared extends PropertyKey = keyof Wanted> = OrElse<
  Wanted extends unknown ? (Given extends Pick<Wanted, Shared & keyof Wanted> ? Wanted : never) : never,
  Wanted
>

type MisfitInside<Given, Wanted, Path extends string, Depth extends 0[]> = [Wanted] extends [never]
  ? never
  : [Given, Wanted] extends [readonly (infer Item)[], readonly (infer WantedItem)[]]
    ? Misfit<Item, WantedItem, `${Path}[]`, Depth>
    : [Wanted] extends [readonly unknown[]]
      ? never
      : {
          [Key in keyof Wanted & string]: Misfit<
            Key extends keyof Given ? Given[Key] : undefined,
            Wanted[Key],
            `${Path}.${Key}`,
            Depth
          >
        }[keyof Wanted & string]

export type OrElse<Found, Otherwise> = [Found] extends [never] ? Otherwise : Found
