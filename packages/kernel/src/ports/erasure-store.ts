import type { LogRow, StoredRow, Stream } from './rows.ts'

/** The store gives it the next position, and the version of the row before it, or 0. */
export type Tombstone = Omit<LogRow, 'position' | 'version'>

/** Both ends are included. */
export interface PositionRange {
  readonly first: number
  readonly last: number
}

/** To blank a row is to set its payload to null. Its keys stay taken. */
export interface ErasureStore {
  /**
   * Atomically appends the tombstone, unless the newest row is one, and blanks the `maxRows` rows before it. In the same
   * transaction it removes the aggregate's snapshot, its timers and its errors in the checkpoint store, changing no stamp.
   * None is ever stored again, not even by a call that is already under way. Returns the stored tombstone.
   */
  erase(stream: Stream, tombstone: Tombstone, maxRows: number): Promise<StoredRow>
  /**
   * Blanks older rows, if the aggregate's newest row has the tombstone's token. Otherwise the database has lost the
   * tombstone, and this changes nothing and returns false.
   */
  blank(stream: Stream, positions: PositionRange, tombstoneToken: number): Promise<boolean>
}
