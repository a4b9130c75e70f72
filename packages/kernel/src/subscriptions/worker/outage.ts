import type { Clock } from '@wow/cluster-core'
import { backoffMs } from '@wow/cluster-core/toolkit'
import type { Backlog } from './ledger.ts'

const LONGEST_PAUSE_MS = 2000
const FIRST_PROBES = 2
const MAX_PROBES = 64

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
  #retries: Backlog[] = []
  #probes = FIRST_PROBES

  constructor(
    private readonly clock: Clock,
    private readonly firstPauseMs: number,
  ) {}

  get isOn(): boolean {
    return this.suspects.size > 1
  }

  /** Starts what the current round still allows, or else what the next allows, if that is due. */
  next<Work>(retry: (suspect: Backlog) => Work | undefined, probe: () => Work | undefined): Work | undefined {
    if (this.clock.now() >= this.nextRoundAt) this.#startRound()
    for (let suspect = this.#retries.shift(); suspect; suspect = this.#retries.shift()) {
      const work = this.suspects.has(suspect) ? retry(suspect) : undefined
      if (work) return work
    }
    const work = this.#probes > 0 ? probe() : undefined
    if (work) this.#probes--
    else if (this.nextRoundAt === Infinity) this.nextRoundAt = this.clock.now() + this.#pauseMs()
    return work
  }

  /** The aggregate is no longer a suspect, though no call has succeeded. */
  clear(backlog: Backlog): void {
    if (this.suspects.delete(backlog) && !this.isOn) this.resetRounds()
  }

  /** For when it is over. */
  resetRounds(): void {
    this.nextRoundAt = Infinity
    this.#round = 0
    this.#retries = []
    this.#probes = FIRST_PROBES
  }

  #startRound(): void {
    const [oldest, ...others] = this.suspects
    this.nextRoundAt = Infinity
    this.#retries = [oldest!, others[Math.floor(this.clock.random() * others.length)]!]
    this.#probes = Math.min(FIRST_PROBES * 2 ** ++this.#round, MAX_PROBES)
  }

  #pauseMs(): number {
    const firstMs = this.firstPauseMs
    return backoffMs(this.clock, this.#round + 1, { firstMs, maxMs: Math.max(firstMs, LONGEST_PAUSE_MS) })
  }
}
