import type { AggregateKey } from '../partition.ts'
import type { Clock } from '../ports/clock.ts'

const WINDOW_MS = 2000
const SAMPLES_PER_WINDOW = 2000
const MAX_KEYS = 4096
const LISTED = 10
/** Among many keys, chance alone gives some a few samples. */
const MIN_SAMPLES = 10

export interface HotKey extends AggregateKey {
  readonly perSecond: number
}

/** The keys that come most often, from a random sample whose size does not grow with the load. */
export class HotKeys {
  #counts = new Map<string, number>()
  #seen = 0
  #sampleEvery = 1
  #since: number | undefined
  #top: HotKey[] = []
  /** A private random generator. Using the clock's would let `inspect` change a seeded run. */
  #random = 1

  constructor(private readonly clock: Clock) {}

  add({ context, aggregate, id }: AggregateKey): void {
    this.#seen++
    this.#random = (Math.imul(this.#random, 1_664_525) + 1_013_904_223) >>> 0
    if (this.#random * this.#sampleEvery >= 2 ** 32) return
    const key = `${context}\0${aggregate}\0${id}`
    const count = this.#counts.get(key) ?? 0
    if (count > 0 || this.#counts.size < MAX_KEYS) this.#counts.set(key, count + 1)
  }

  /** The busiest keys of the last complete window. */
  top(): HotKey[] {
    const now = this.clock.now()
    const elapsedMs = now - (this.#since ??= now)
    if (elapsedMs < WINDOW_MS) return this.#top
    const least = this.#sampleEvery > 1 ? MIN_SAMPLES : 1
    const top = [...this.#counts]
      .filter(([, count]) => count >= least)
      .sort(([, a], [, b]) => b - a)
      .slice(0, LISTED)
    this.#top = top.map(([key, count]) => {
      const [context, aggregate, id] = key.split('\0') as [string, string, string]
      return { context, aggregate, id, perSecond: (1000 * count * this.#sampleEvery) / elapsedMs }
    })
    this.#sampleEvery = Math.ceil(this.#seen / SAMPLES_PER_WINDOW) || 1
    this.#counts = new Map()
    this.#seen = 0
    this.#since = now
    return this.#top
  }

  clear(): void {
    this.#counts = new Map()
    this.#top = []
    this.#seen = 0
    this.#since = undefined
  }
}
