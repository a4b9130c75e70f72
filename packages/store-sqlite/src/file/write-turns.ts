/** Longer than the longest poll delay, so that every waiting process gets a try. */
const PAUSE_MS = 3
const SHORTEST_TURN_MS = 4
const LONGEST_TURN_MS = 64

/**
 * SQLite has no queue for its write lock, so a process that writes back to back would starve the others.
 * Hence a process writes in turns, and leaves the lock free for a moment after each. Turns are short while others use
 * those pauses and double while nobody does, so that a single writer loses little time.
 */
export class WriteTurns {
  #turnMs = SHORTEST_TURN_MS
  #turnEndsAt = -Infinity
  #releasedAt = -Infinity

  /** How long the lock must still be left to others. */
  pauseMs(now: number): number {
    return this.#releasedAt < this.#turnEndsAt ? 0 : Math.max(this.#releasedAt + PAUSE_MS - now, 0)
  }

  locked(now: number, othersWrote: boolean): void {
    if (!othersWrote && now - this.#releasedAt < PAUSE_MS) return
    this.#turnMs = othersWrote ? SHORTEST_TURN_MS : Math.min(2 * this.#turnMs, LONGEST_TURN_MS)
    this.#turnEndsAt = now + this.#turnMs
  }

  released(now: number): void {
    this.#releasedAt = now
  }
}
