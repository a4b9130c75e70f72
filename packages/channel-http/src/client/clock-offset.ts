/** Clocks drift apart, so a reading is trusted only this long. */
const MAX_AGE_MS = 30_000

interface Reading {
  readonly offsetMs: number
  readonly at: number
}

/**
 * How far the peer's monotonic clock is ahead of ours. The peer read its clock after we issued the request, so each
 * reading errs late and the smallest is the best. A restarted peer has a new clock: one of these serves one connection.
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
    // One reading a second is enough to follow the best when it expires, and keeps the list short.
    if (readings.length === 0 || issuedAt - readings.at(-1)!.at >= 1000) readings.push({ offsetMs, at: issuedAt })
  }

  /** Nothing, without a recent reading. */
  at(now: number): number | undefined {
    const readings = this.#readings
    while (readings.length > 0 && now - readings[0]!.at > MAX_AGE_MS) readings.shift()
    return readings[0]?.offsetMs
  }
}
