import type { Clock, Timer } from './ports/clock.ts'

const CHECK_INTERVAL_MS = 250
/** Just under four checks, since timers may fire early. */
const UNANSWERED_MS = 990

export interface WatchedPeer {
  /** Called before each check, so that a channel can call `heard` here instead of for every message. */
  poll?(): void
  /** Sends something that a running peer answers at once, however busy it is. Repeated each second of silence. */
  probe(): void
  fellSilent(): void
}

/**
 * Distinguishes a frozen or cut-off peer from a slow one. A peer that sent nothing between two checks is probed. If it
 * sends nothing for another second, it counts as silent: about 1.5 s after the fault.
 */
export class SilenceWatch {
  #timer: Timer | undefined
  #isSilent = false
  #wasHeard = false
  #checkedAt = 0
  /** How long this node has been running since its last probe. Absent when none is open. */
  #unansweredMs: number | undefined

  constructor(
    private readonly clock: Clock,
    private readonly peer: WatchedPeer,
  ) {}

  get isSilent(): boolean {
    return this.#isSilent
  }

  /** A connect has begun, and counts as the first probe. It changes nothing about a peer that is already silent. */
  connecting(): void {
    if (this.#isSilent) return
    this.stop()
    this.#unansweredMs = 0
    this.#schedule()
  }

  heard(): void {
    this.#wasHeard = true
    this.#isSilent = false
  }

  /** Resets the state and cancels the timer. */
  stop(): void {
    this.#timer?.cancel()
    this.#timer = undefined
    this.#isSilent = this.#wasHeard = false
  }

  #schedule(): void {
    const now = (this.#checkedAt = this.clock.now())
    // All watches check at the same moments, because wake-ups are their main cost on an idle node.
    const delayMs = (Math.round(now / CHECK_INTERVAL_MS) + 1) * CHECK_INTERVAL_MS - now
    // After a stall of this node, timers fire before waiting input is read. Deferring lets that input count.
    const timer = this.clock.setTimer(delayMs, () => this.clock.defer(() => this.#timer === timer && this.#check()))
    this.#timer = timer
  }

  #check(): void {
    // A very late check means that this node stalled, so that time does not count against the peer.
    const elapsedMs = Math.min(this.clock.now() - this.#checkedAt, 1.5 * CHECK_INTERVAL_MS)
    this.#schedule()
    this.peer.poll?.()
    if (this.#wasHeard) {
      this.#wasHeard = false
      this.#unansweredMs = undefined
      return
    }
    const isOverdue = this.#unansweredMs !== undefined
    if (this.#unansweredMs !== undefined && (this.#unansweredMs += elapsedMs) < UNANSWERED_MS) return
    this.#unansweredMs = 0
    if (isOverdue && !this.#isSilent) {
      this.#isSilent = true
      this.peer.fellSilent()
    } else this.peer.probe()
  }
}
