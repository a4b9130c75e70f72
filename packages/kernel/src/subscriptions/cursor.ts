import type { Checkpoint, SetAside } from '../ports/checkpoint-store.ts'

/** This node's copy of one subscription's progress in one partition that it holds. */
export class Cursor {
  offset = 0
  stamp = 0
  /** As far as this node knows. */
  lastOffset = 0
  /** False until the store has been read, and again once the copy may differ from it. */
  isCurrent = false
  /** A partition is in one delivery at a time, which keeps its aggregates in order. */
  isBusy = false
  readonly setAside = new Map<string, SetAside>()

  constructor(readonly partition: number) {}

  get isFree(): boolean {
    return this.isCurrent && !this.isBusy
  }

  restore(offset: number, stamp: number): void {
    this.offset = offset
    this.stamp = stamp
    this.isCurrent = true
  }

  /** What a commit is given, to move it to the offset. */
  movedTo(offset: number): Checkpoint {
    return { partition: this.partition, offset, stamp: this.stamp }
  }
}
