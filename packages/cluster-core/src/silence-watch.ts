import type { Clock, Timer } from './ports/clock.ts'

const LOOK_INTERVAL_MS = 250
/** Just under four looks, since timers may fire early. */
const UNANSWERED_MS = 990

export interface WatchedPeer {
  /** Called before each look, for a channel that would rather be asked than call `heard` for every message. */
  poll?(): void
  /** Sends something that a running peer answers at once, however busy it is. Repeated each second of silence. */
  probe(): void
  fellSilent(): void
}

/**
 * Tells a frozen or cut-off peer from one that is only slow. A peer that was quiet between two looks is probed, and is
 * silent once a further second has passed with nothing heard: about 1.5 s after the fault.
 */
export class SilenceWatch {
  #timer: Timer | undefined
  #isSilent = false
  #wasHeard = false
  #lookedAt = 0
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

  /** Forgets all, and leaves no timer. */
  stop(): void {
    this.#timer?.cancel()
    this.#timer = undefined
    this.#isSilent = this.#wasHeard = false
  }

  #schedule(): void {
    const now = (this.#lookedAt = this.clock.now())
    // All watches look at the same moments, since waking up is most of what they cost an idle node.
    const delayMs = (Math.round(now / LOOK_INTERVAL_MS) + 1) * LOOK_INTERVAL_MS - now
    // After a stall of this node, timers run before the answer that lies in the socket is read.
    const timer = this.clock.setTimer(delayMs, () => this.clock.defer(() => this.#timer === timer && this.#look()))
    this.#timer = timer
  }

  #look(): void {
    // A look that is much too late shows this node's own stall, which is not held against the peer.
    const elapsedMs = Math.min(this.clock.now() - this.#lookedAt, 1.5 * LOOK_INTERVAL_MS)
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
