import type { Clock } from '@wow/cluster-core'

const SLICE_MS = 10

/**
 * Bounds how long the user's decides and evolves run within one turn of the event loop, so that the timers that renew
 * the leases get their turn. Work goes: `while (slice.isSpent) await slice.next()`.
 */
export class TimeSlice {
  #endsAt: number | undefined
  #nextTurn: Promise<void> | undefined

  constructor(private readonly clock: Clock) {}

  /** The first question in a turn starts that turn's slice. */
  get isSpent(): boolean {
    const now = this.clock.now()
    if (this.#endsAt === undefined) this.#start(now)
    return now >= this.#endsAt!
  }

  /** Resolves in the next turn. Others may have spent its slice by then. */
  async next(): Promise<void> {
    await this.#nextTurn
  }

  #start(now: number): void {
    this.#endsAt = now + SLICE_MS
    this.#nextTurn = new Promise((resolve) =>
      this.clock.defer(() => {
        this.#endsAt = undefined
        resolve()
      }),
    )
  }
}
