import { createHash } from 'node:crypto'

/** Integers below a bound that follow from the seed alone. */
export function seededIntegers(seed: number): (bound: number) => number {
  let draws = 0
  return (bound) => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % bound
}
