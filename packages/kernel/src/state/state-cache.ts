import { LRUCache } from 'lru-cache'
import type { Head } from './head.ts'

/** The cache's share for one holding of one partition. What is put in it after it has been dropped is ignored. */
export interface Shelf {
  dropped: boolean
}

const ENTRY_BYTES = 256

/** The committed states of the aggregates that this node owns. A cached state may be behind the log, but never ahead. */
export class StateCache {
  readonly #entries: LRUCache<string, { readonly head: Head; readonly shelf: Shelf }>
  /** By slot: a number for each partition of each context. */
  readonly #shelves = new Map<number, Shelf>()
  #sweepIsDue = false

  constructor(limits: { maxCachedAggregates: number; maxCacheBytes: number }) {
    this.#entries = new LRUCache({
      max: limits.maxCachedAggregates,
      maxSize: limits.maxCacheBytes,
      sizeCalculation: ({ head }, key) => head.bytes + 2 * key.length + ENTRY_BYTES,
    })
  }

  get usage(): { aggregates: number; bytes: number } {
    return { aggregates: this.#entries.size, bytes: this.#entries.calculatedSize }
  }

  shelf(slot: number): Shelf | undefined {
    return this.#shelves.get(slot)
  }

  openShelf(slot: number): void {
    this.dropShelf(slot)
    this.#shelves.set(slot, { dropped: false })
  }

  dropShelf(slot: number): void {
    const shelf = this.#shelves.get(slot)
    if (shelf === undefined) return
    shelf.dropped = true
    this.#shelves.delete(slot)
    // Partitions go in crowds, and one pass over the cache serves them all.
    if (!this.#sweepIsDue) queueMicrotask(() => this.#sweep())
    this.#sweepIsDue = true
  }

  get(shelf: Shelf, key: string): Head | undefined {
    const entry = this.#entries.get(key)
    return entry?.shelf === shelf ? entry.head : undefined
  }

  set(shelf: Shelf, key: string, head: Head): void {
    if (!shelf.dropped) this.#entries.set(key, { head, shelf })
  }

  #sweep(): void {
    this.#sweepIsDue = false
    const dropped: string[] = []
    this.#entries.forEach(({ shelf }, key) => shelf.dropped && dropped.push(key))
    for (const key of dropped) this.#entries.delete(key)
  }
}
