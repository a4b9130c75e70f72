import type { Runtime } from '../runtime.ts'
import type { Deadline } from '../time/deadline-queue.ts'
import { USABLE_SHARE } from './tenure.ts'

/** Whether the other nodes surely still count this one as a member, going by its own clock and its renewals. */
export class Membership {
  #term = 0
  #validUntil = -Infinity
  #expiry: Deadline | undefined

  constructor(
    private readonly runtime: Runtime,
    private readonly onChange: () => void,
  ) {}

  /** The same number for as long as the membership has had no gap, and nothing during a gap. */
  get term(): number | undefined {
    return this.runtime.clock.now() < this.#validUntil ? this.#term : undefined
  }

  /** A renewal that was issued at this time has succeeded. */
  extend(issuedAt: number): void {
    const { settings, deadlines } = this.runtime
    const validUntil = issuedAt + settings.leaseTtlMs * USABLE_SHARE
    if (validUntil <= this.#validUntil) return
    const hadGap = this.term === undefined
    this.#validUntil = validUntil
    deadlines.cancel(this.#expiry)
    this.#expiry = deadlines.add(validUntil, this.onChange)
    if (!hadGap) return
    this.#term++
    this.onChange()
  }
}
