import type { Member } from '@wow/cluster-core'
import type { Deadline, DeadlineQueue } from '@wow/cluster-core/internal'
import { readingOf } from '../callers/aggregate-ref.ts'
import { ReadError } from '../callers/read-error.ts'
import { freezeState } from '../frozen/freeze.ts'
import type { Watch, WatchOutcome } from './messages.ts'
import type { WatchedReading } from './tail.ts'

/** The pause before the next change, for each watcher that was woken. It leaves the process time for commands. */
const PAUSE_PER_WATCHER_MS = 0.015
const MAX_PAUSE_MS = 75

/** What the watchers of an aggregate get. They all share this object. */
export type News = { readonly request: number } & ({ readonly reading: WatchedReading } | { readonly error: ReadError })

/** One watch of one aggregate, which all its watchers on this node share. It keeps only the newest state. */
export class Upstream {
  readonly watchers = new Set<{ wake(): void }>()
  /** The members whose code has proved too old for the aggregate's history. */
  readonly outdated: Member[] = []
  /** No member that this node knows of can serve it, and the members are being read again. */
  isAwaitingMembers = false
  latest: News | undefined
  /** How often the watch has been sent to a member. A watcher takes only the answers to requests that were sent after it came. */
  #requests = 0
  #answered = 0
  #hasNewcomers = false
  #hasAskedAgain = false
  #held: { readonly request: number; readonly outcome: WatchOutcome } | undefined
  #isPaused = false
  #pause: Deadline | undefined

  constructor(
    readonly watch: Omit<Watch, 'handle'>,
    private readonly deadlines: DeadlineQueue,
  ) {}

  get requests(): number {
    return this.#requests
  }

  /** Whether to send the watch again for new watchers. An open request is answered first, or constant joins would starve all watchers. */
  get needsRequest(): boolean {
    return this.#hasNewcomers && this.#answered === this.#requests
  }

  join(watcher: { wake(): void }): void {
    this.watchers.add(watcher)
    this.#hasNewcomers = true
  }

  /**
   * A member may have refused because of rows that the log has since lost. Returns true if the members must be asked again.
   * That happens once for each answer.
   */
  forgetStaleRefusals(): boolean {
    if (this.outdated.length === 0 || this.#hasAskedAgain) return false
    this.#hasAskedAgain = true
    this.outdated.length = 0
    return true
  }

  /** Called as the watch is sent. */
  request(): Omit<Watch, 'handle'> {
    this.#requests++
    this.#hasNewcomers = false
    return this.watch
  }

  /** For the latest request. */
  receive(outcome: WatchOutcome): void {
    this.#answered = this.#requests
    this.#hasAskedAgain = false
    this.#held = { request: this.#requests, outcome }
    if (!this.#isPaused) this.#publish()
  }

  close(): void {
    this.#held = undefined
    this.deadlines.cancel(this.#pause)
  }

  #publish(): void {
    const held = this.#held
    this.#held = undefined
    this.#isPaused = false
    if (held === undefined) return
    this.latest = newsOf(held.request, held.outcome)
    for (const watcher of this.watchers) watcher.wake()
    const pauseMs = Math.min(this.watchers.size * PAUSE_PER_WATCHER_MS, MAX_PAUSE_MS)
    if (pauseMs < 1) return
    const { deadlines } = this
    this.#isPaused = true
    // The pause starts once the watchers have run.
    deadlines.clock.defer(() => {
      if (this.watchers.size > 0) this.#pause = deadlines.add(deadlines.clock.now() + pauseMs, () => this.#publish())
    })
  }
}

function newsOf(request: number, outcome: WatchOutcome): News {
  if (!('status' in outcome) || outcome.status !== 'committed') {
    const { status, code = 'FAILED', message } = outcome as ConstructorParameters<typeof ReadError>[0]
    return { request, error: new ReadError({ status, code, message }) }
  }
  const reading = readingOf(outcome)
  freezeState(reading.state)
  return { request, reading: outcome.tail ? { ...reading, tail: outcome.tail } : reading }
}
