// What the compiler can tell about data before it runs. Each check gives `unknown` where all is well, and else a
// sentence, which then shows in the error.
import type { StandardSchemaV1 } from '@standard-schema/spec'

type Leaf = string | number | boolean | bigint | null | undefined | void | Date

/** Includes `false` if a part is a function, a symbol or a class instance. It looks six levels deep. */
type IsData<T, Depth extends 0[] = []> = unknown extends T
  ? true
  : Depth['length'] extends 6
    ? true
    : T extends Leaf
      ? true
      : T extends ReadonlyMap<infer Key, infer Item>
        ? IsData<Key | Item, [...Depth, 0]>
        : T extends ReadonlySet<infer Item> | readonly (infer Item)[]
          ? IsData<Item, [...Depth, 0]>
          : T extends symbol | ((...args: never[]) => unknown)
            ? false
            : IsData<T[keyof T & string], [...Depth, 0]>

/** So that a schema whose output is read only still counts as taking it. */
type Loosened<T, Depth extends 0[] = []> = Depth['length'] extends 6
  ? unknown
  : T extends Leaf
    ? T
    : T extends ReadonlyMap<infer Key, infer Item>
      ? ReadonlyMap<Key, Loosened<Item, [...Depth, 0]>>
      : T extends ReadonlySet<infer Item>
        ? ReadonlySet<Loosened<Item, [...Depth, 0]>>
        : T extends object
          ? { readonly [Key in keyof T]: Loosened<T[Key], [...Depth, 0]> }
          : T

/** Any value. An expression that is expected to have this type keeps its literals and tuples, so it can be checked later. */
export type Unwidened =
  | ''
  | 0
  | 0n
  | boolean
  | []
  | readonly Unwidened[]
  | { readonly [key: string]: Unwidened }
  | NonNullable<unknown>
  | null
  | undefined
  | void

export type MustBeData<T> =
  false extends IsData<T> ? 'Wow can keep only JSON values, Date, bigint, Map and Set' : unknown

export type MustNotConvert<Schema extends StandardSchemaV1> = [StandardSchemaV1.InferOutput<Schema>] extends [
  Loosened<StandardSchemaV1.InferInput<Schema>>,
]
  ? MustBeData<StandardSchemaV1.InferOutput<Schema>>
  : "An event's schema must accept its own output: convert in the command's schema"
