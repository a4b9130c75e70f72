import type { Evolver } from './evolver.ts'
import { freezeState } from './freeze.ts'

/** An aggregate as of one position of its log. */
export interface Head {
  /** Frozen. */
  readonly state: unknown
  readonly position: number
  /** That of the row at the position, or 0 for an empty history. */
  readonly token: number
  readonly version: number
  /** Its last row is a tombstone, and its state the initial one. */
  readonly erased: boolean
  /** An estimate of the state's memory. It may still count dropped parts, up to about the size of the whole. */
  readonly bytes: number
  /** What `bytes` was when the whole state was last measured. */
  readonly measuredBytes: number
}

export type Place = Pick<Head, 'position' | 'token' | 'version'>

export const TOMBSTONE = 'erased'

/** Small states are not worth measuring again and again. */
const SLACK_BYTES = 256

export function headAt({ position, token, version }: Place, state: unknown, previous: Head | undefined): Head {
  let bytes = (previous?.bytes ?? 0) + freezeState(state, previous?.state)
  let measuredBytes = previous?.measuredBytes ?? bytes
  // What a change adds is known, and what it drops is not. Measuring at each doubling keeps the cost per change even.
  if (bytes > 2 * measuredBytes + SLACK_BYTES) measuredBytes = bytes = freezeState(state, undefined)
  return { state, position, token, version, erased: false, bytes, measuredBytes }
}

export function erasedHead(tombstone: Place, evolver: Evolver): Head {
  return { ...headAt(tombstone, evolver.initialState(), undefined), erased: true }
}
