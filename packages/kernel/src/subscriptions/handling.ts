import type { RowPlace } from '../data/outcomes.ts'
import type { SetAside } from '../ports/checkpoint-store.ts'

export interface Finding {
  readonly handling: ReturnType<typeof handlingOf>
  /** With which its aggregate is set aside. */
  readonly error?: string | undefined
}

/** What a subscription has made of a row, going by its partition's checkpoint and its aggregate's entry. */
export function handlingOf(
  row: RowPlace,
  checkpointOffset: number,
  setAside: SetAside | undefined,
): 'handled' | 'parked' | 'pending' {
  // Even for a parked aggregate, since the row may be the tombstone that frees it.
  if (checkpointOffset < row.offset) return 'pending'
  if (setAside === undefined || setAside.position > row.position) return 'handled'
  return setAside.parked ? 'parked' : 'pending'
}
