// Detects that only this node is cut off from the lease store, as opposed to a store that is slow or down for all.
//
// A node whose renewal is overdue asks a few peers to renew right now. If one of them can, the node tries once more
// itself. If that is overdue too, it is cut off until a renewal succeeds, or no peer reaches the store either.
// While renewals are on time this costs no query and no message.
import { isRecord } from '../json.ts'
import type { Member } from '../ports/lease-store.ts'
import { ResultCodes } from '../results.ts'
import { askMember } from '../routing/forwarding.ts'
import type { Runtime } from '../runtime.ts'
import { TIMED_OUT, type Deadline } from '../time/deadline-queue.ts'
import type { Reply } from '../wire.ts'

/** Asks a peer to renew. It replies with `{ renewalMs }`, its slowest recent renewal, or null if it cannot renew. */
export const CHECK_STORE = 'check-store'

/** A renewal is overdue after this time, or after twice as long as recent renewals took if that is more. */
const MIN_OVERDUE_MS = 150
const RECENT_RENEWALS = 5
const CHECK_TIMEOUT_MS = 1000
const PEERS_TO_ASK = 3
/** In a store that is slow for everybody, a single renewal may be quick by luck. */
const RENEWALS_PER_CHECK = 4

export class CutOffWatch {
  isCutOff = false
  #running = false
  #isOverdue = false
  /** Incremented when the wait for a renewal ends, so that checks still in progress are ignored. */
  #generation = 0
  /** Set from when a renewal is issued until any succeeds. */
  #nextStep: Deadline | undefined
  #recentMs: number[] = []
  #nextPeer = 0
  #renewalsForPeers: Promise<boolean> | undefined

  constructor(
    private readonly runtime: Runtime,
    private readonly peers: () => readonly Member[],
    private readonly renew: () => Promise<void>,
  ) {}

  /** Between `start` and `stop` this node is a member, so an extra renewal does no harm. */
  start(): void {
    this.#running = true
  }

  stop(): void {
    this.#running = false
    this.#endWait()
  }

  renewalIssued(): void {
    if (!this.#running || this.#nextStep !== undefined) return
    this.#after(this.#overdueAfterMs(), () => {
      this.#isOverdue = true
      // With `busy`, no other node may run the commands before the leases have run out.
      if (this.runtime.settings.whenOwnerAway === 'run-here') void this.#check()
    })
  }

  renewalSucceeded(tookMs: number): void {
    this.#recentMs = [...this.#recentMs, tookMs].slice(-RECENT_RENEWALS)
    this.isCutOff = false
    this.#endWait()
  }

  /** Answers a peer's `CHECK_STORE`. Concurrent checks share renewals. None is made if a renewal is already overdue. */
  async answerCheck(): Promise<Reply> {
    const renewed = this.#running && !this.#isOverdue && (await (this.#renewalsForPeers ??= this.#renewForPeers()))
    const value = renewed ? { renewalMs: Math.max(...this.#recentMs) } : null
    return { result: { status: 'committed', code: ResultCodes.OK, requestId: CHECK_STORE, value } }
  }

  async #renewForPeers(): Promise<boolean> {
    const { clock, deadlines } = this.runtime
    const until = clock.now() + CHECK_TIMEOUT_MS
    try {
      for (let count = 0; count < RENEWALS_PER_CHECK; count++) {
        if (!this.#running || (await deadlines.within(until, this.renew())) === TIMED_OUT) return false
      }
      return true
    } catch {
      return false
    } finally {
      this.#renewalsForPeers = undefined
    }
  }

  async #check(): Promise<void> {
    const generation = this.#generation
    const peerMs = await Promise.any(this.#choosePeers().map((peer) => this.#ask(peer))).catch(() => undefined)
    if (generation !== this.#generation) return
    if (peerMs === undefined) this.isCutOff = false
    if (peerMs === undefined || this.isCutOff) return this.#checkLater()
    // The store may have come back for everybody since this node's last try.
    this.#after(this.#overdueAfterMs(peerMs), () => this.#declareCutOff())
    this.renew().catch(() => {})
  }

  #checkLater(): void {
    this.#after(this.runtime.settings.renewIntervalMs, () => void this.#check())
  }

  #declareCutOff(): void {
    this.isCutOff = true
    const message =
      'This node cannot reach the lease store although its peers can, so it leaves its commands to them. ' +
      'Check the network between this node and the database.'
    this.runtime.reporter.notify({ level: 'warn', kind: 'store-cut-off', message })
    this.#checkLater()
  }

  /** Rotates through the peers, since some may be cut off too. */
  #choosePeers(): Member[] {
    const peers = this.peers()
    const count = Math.min(PEERS_TO_ASK, peers.length)
    return Array.from({ length: count }, () => peers[this.#nextPeer++ % peers.length]!)
  }

  /** Resolves with how long the peer's renewals take, and rejects unless it has just renewed. */
  async #ask(peer: Member): Promise<number> {
    const end = await askMember(this.runtime, peer, CHECK_STORE, CHECK_TIMEOUT_MS)
    const value = end !== TIMED_OUT && end.is === 'answered' && end.result.status === 'committed' && end.result.value
    if (isRecord(value) && typeof value.renewalMs === 'number') return value.renewalMs
    throw new Error(`The member at ${peer.address} did not renew`)
  }

  #overdueAfterMs(peerMs = 0): number {
    return Math.max(MIN_OVERDUE_MS, 2 * Math.max(peerMs, ...this.#recentMs))
  }

  #after(delayMs: number, step: () => void): void {
    this.#nextStep = this.runtime.deadlines.add(this.runtime.clock.now() + delayMs, step)
  }

  #endWait(): void {
    this.#generation++
    this.#isOverdue = false
    this.runtime.deadlines.cancel(this.#nextStep)
    this.#nextStep = undefined
  }
}
