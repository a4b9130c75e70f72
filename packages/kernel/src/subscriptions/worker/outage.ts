import type { Clock } from '@wow/cluster-core'
import { backoffMs } from '@wow/cluster-core/toolkit'
import type { Backlog } from './ledger.ts'

const LONGEST_PAUSE_MS = 2000
const FIRST_PROBES = 2
const MAX_PROBES = 64
/**
 * If the outage ends during a probe, that command overtakes the suspects. So an ordered subscription spends only this share of
 * an outage on probes, besides a small allowance.
 */
const ORDERED_PROBE_SHARE = 0.02
const PROBE_ALLOWANCE_MS = 50

/**
 * Tells an outage from a bad event. The suspects are the aggregates that have failed since the last success, and two of them
 * make an outage. The worker then goes on in rounds, with growing pauses. Each round tries the oldest suspect, a random one,
 * and a growing number of later commands, so that a run of bad events stops nobody else for long.
 */
export class Outage {
  /** In the order of their first failures. */
  readonly suspects = new Set<Backlog>()
  nextRoundAt = Infinity
  #round = 0
  /** The suspects that this round has yet to retry. Each list has at most one. */
  #oldest: Backlog[] = []
  #random: Backlog[] = []
  #probes = FIRST_PROBES
  #startedAt: number | undefined
  #probingMs = 0
  #probeStartedAt: number | undefined

  constructor(
    private readonly clock: Clock,
    private readonly firstPauseMs: number,
    private readonly isOrdered: boolean,
  ) {}

  get isOn(): boolean {
    return this.suspects.size > 1
  }

  get durationMs(): number {
    return this.clock.now() - (this.#startedAt ??= this.clock.now())
  }

  /** Starts what the current round still allows, or else what the next allows, if that is due. */
  next<Work>(retry: (suspect: Backlog) => Work | undefined, probe: () => Work | undefined): Work | undefined {
    const now = this.clock.now()
    // An ordered worker asks again only when its last call has ended.
    this.#probingMs += now - (this.#probeStartedAt ?? now)
    this.#probeStartedAt = undefined
    if (now >= this.nextRoundAt) this.#startRound()
    const retryNext = (queue: Backlog[]): Work | undefined => {
      const suspect = queue.shift()
      return suspect && this.suspects.has(suspect) ? retry(suspect) : undefined
    }
    const oldest = retryNext(this.#oldest)
    if (oldest) return oldest
    const hasTime = this.#probingMs <= PROBE_ALLOWANCE_MS + ORDERED_PROBE_SHARE * this.durationMs
    const mayProbe = this.#probes > 0 && (hasTime || !this.isOrdered)
    const work = mayProbe ? (retryNext(this.#random) ?? probe()) : undefined
    if (work) {
      this.#probes--
      this.#probeStartedAt = now
    } else if (this.nextRoundAt === Infinity) this.nextRoundAt = now + this.#pauseMs()
    return work
  }

  /** The aggregate is no longer a suspect, though no call has succeeded. */
  clear(backlog: Backlog): void {
    if (this.suspects.delete(backlog) && !this.isOn) this.resetRounds()
  }

  /** For when it is over. */
  resetRounds(): void {
    this.nextRoundAt = Infinity
    this.#round = this.#probingMs = 0
    this.#startedAt = this.#probeStartedAt = undefined
    this.#oldest = []
    this.#random = []
    this.#probes = FIRST_PROBES
  }

  #startRound(): void {
    const [oldest, ...others] = this.suspects
    this.nextRoundAt = Infinity
    this.#oldest = [oldest!]
    // Every other round leaves it out, so that it cannot use up the time for later commands.
    this.#random = this.#round % 2 === 0 ? [] : [others[Math.floor(this.clock.random() * others.length)]!]
    this.#probes = Math.min(FIRST_PROBES * 2 ** ++this.#round, MAX_PROBES)
  }

  #pauseMs(): number {
    const firstMs = this.firstPauseMs
    return backoffMs(this.clock, this.#round + 1, { firstMs, maxMs: Math.max(firstMs, LONGEST_PAUSE_MS) })
  }
}
