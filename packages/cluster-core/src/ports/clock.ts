export interface Timer {
  cancel(): void
}

/** Time and randomness. With both behind one port, a seed replays a whole run. */
export interface Clock {
  /** Monotonic milliseconds from an arbitrary origin. Every duration and deadline uses this. */
  now(): number
  /** Milliseconds since 1970. It is recorded, and never decides an outcome. */
  wallNow(): number
  /** May fire a little early or late: use `DeadlineQueue` for a deadline that is never early. */
  setTimer(delayMs: number, callback: () => void): Timer
  /** Runs the callback once the I/O that is ready now has been handled, with no delay of its own. */
  defer(callback: () => void): void
  /** Uniform in [0, 1). */
  random(): number
}
