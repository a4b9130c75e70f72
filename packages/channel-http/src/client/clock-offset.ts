/** Clocks drift apart, so a reading is trusted only this long. */
const MAX_AGE_MS = 30_000

interface Reading {
  readonly offsetMs: number
  readonly at: number
}

/**
 * How far the peer's monotonic clock is ahead of ours. The peer reads its clock after we issue the request, so each
 * reading is too high and the smallest is the best. Kept per connection, since a restarted peer has a new clock.
 */
export class ClockOffset {
  /** Oldest and smallest first. A reading is dropped once a newer one is as small. */
  readonly #readings: Reading[] = []

  record(header: unknown, issuedAt: number): void {
    if (typeof header !== 'string' || header === '') return
    const offsetMs = Number(header) - issuedAt
    if (!Number.isFinite(offsetMs)) return
    const readings = this.#readings
    while (readings.length > 0 && readings.at(-1)!.offsetMs >= offsetMs) readings.pop()
    // Keep at most one reading a second, as a replacement for when the best one expires.
    if (readings.length === 0 || issuedAt - readings.at(-1)!.at >= 1000) readings.push({ offsetMs, at: issuedAt })
  }

  /** Undefined if there is no recent reading. */
  at(now: number): number | undefined {
    const readings = this.#readings
    while (readings.length > 0 && now - readings[0]!.at > MAX_AGE_MS) readings.shift()
    return readings[0]?.offsetMs
  }
}
