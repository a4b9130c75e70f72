import { isDeepStrictEqual } from 'node:util'
import { copyState } from './copy-data.ts'

/** Whichever realm their objects come from. Under Jest, those of `structuredClone` have other prototypes, unlike their copies. */
export function isSameState(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(one, other) || isDeepStrictEqual(copyState(one), copyState(other))
}
