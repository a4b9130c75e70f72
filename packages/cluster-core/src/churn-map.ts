const MIN_DELETES_PER_COPY = 1024

/**
 * A map for entries that come and go all the time. V8 links each table that a `Map` has outgrown to its successor, so
 * once one table is old, all later ones and their values survive every minor collection: that doubled a busy node's
 * memory. Moving to a new `Map` now and then cuts the chain.
 */
export class ChurnMap<Key, Value> {
  #map = new Map<Key, Value>()
  #deletes = 0

  get size(): number {
    return this.#map.size
  }

  get(key: Key): Value | undefined {
    return this.#map.get(key)
  }

  set(key: Key, value: Value): void {
    this.#map.set(key, value)
  }

  delete(key: Key): void {
    this.#map.delete(key)
    if (++this.#deletes < MIN_DELETES_PER_COPY + 4 * this.#map.size) return
    this.#map = new Map(this.#map)
    this.#deletes = 0
  }

  /** A copy, which later changes do not affect. */
  values(): Value[] {
    return [...this.#map.values()]
  }
}
