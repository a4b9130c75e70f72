import type { RowPlace } from '../data/outcomes.ts'
import { handlingOf } from './handling.ts'
import type { LocalCheckpoint } from './worker/ledger.ts'

const MAX_WATCHES = 65_536

export interface Watch {
  /** The node that waits, and its number for the wait. */
  readonly node: string
  readonly wait: number
  readonly place: RowPlace
  readonly until: number
}

/** The waits that one subscription's work on this node can end. */
export class Watches {
  size = 0
  readonly #bySlot = new Map<number, Watch[]>()
  /**
   * Only a save that begins after a watch proves that its row is handled. An earlier one may have passed a lost row at the
   * same offset, so these watches end by sending the waiting node to the store.
   */
  readonly #unprovable = new WeakSet<Watch>()

  /** `handled: false` tells the waiting node to look at the checkpoints itself. */
  constructor(private readonly end: (watch: Watch, handled: boolean) => void) {}

  add(slot: number, watch: Watch, checkpoint: LocalCheckpoint | undefined): void {
    if (this.size >= MAX_WATCHES) return this.end(watch, false)
    if (checkpoint === undefined || checkpoint.sentOffset >= watch.place.offset) this.#unprovable.add(watch)
    const watches = this.#bySlot.get(slot) ?? []
    watches.push(watch)
    this.#bySlot.set(slot, watches)
    this.size++
    if (checkpoint) this.check(checkpoint)
  }

  /** Goes by what the store has of the checkpoint. */
  check({ slot, offset, backlogs }: LocalCheckpoint): void {
    if (this.size === 0) return
    this.#keep(slot, (watch) => {
      const handling = handlingOf(watch.place, offset, backlogs.get(watch.place.id)?.stored)
      if (handling !== 'pending') this.end(watch, handling === 'handled' && !this.#unprovable.has(watch))
      return handling === 'pending'
    })
  }

  /** Ends the watches whose time is up, or whose slot is another node's. */
  prune(now: number, isOwn: (slot: number) => boolean): void {
    for (const slot of this.#bySlot.keys()) {
      this.#keep(slot, (watch) => {
        if (!isOwn(slot)) this.end(watch, false)
        return isOwn(slot) && watch.until > now
      })
    }
  }

  #keep(slot: number, isWanted: (watch: Watch) => boolean): void {
    const watches = this.#bySlot.get(slot)
    if (watches === undefined) return
    const kept = watches.filter(isWanted)
    this.size -= watches.length - kept.length
    if (kept.length > 0) this.#bySlot.set(slot, kept)
    else this.#bySlot.delete(slot)
  }
}
