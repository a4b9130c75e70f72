import { Buffer } from 'node:buffer'
import type { Clock } from '@wow/cluster-core'
import type {
  IndexedTimer,
  PageLimits,
  StoredTimer,
  Stream,
  StreamName,
  SummaryLimits,
  TimerFailure,
  TimerIndex,
  TimerScope,
  TimerSummary,
  TimerUpdates,
  WakePage,
  WakeRange,
} from '@wow/kernel'
import { entryOf, streamKey } from './maps.ts'
import { PageBudget } from './page-budget.ts'

interface Entry {
  readonly service: string
  readonly timer: IndexedTimer
  readonly error: string | undefined
}

/** Timers are grouped by the second of their `wakeAt`, so that a query looks only at those that are due soon. */
const SLOT_MS = 1000

export class MemoryTimerIndex implements TimerIndex {
  /** By aggregate, and then by name. */
  readonly #byStream = new Map<string, Map<string, Entry>>()
  readonly #bySlot = new Map<number, Set<Entry>>()
  readonly #failing = new Set<Entry>()

  constructor(private readonly clock: Clock) {}

  async list(stream: StreamName): Promise<StoredTimer[]> {
    return Array.from(this.#byStream.get(streamKey(stream))?.values() ?? [], ({ timer }) => storedTimer(timer))
  }

  async listByTime(scope: TimerScope, { after, until }: WakeRange, limits: PageLimits): Promise<WakePage> {
    const compare = (a: WakeRange['after'], b: WakeRange['after']): number => a.wakeAt - b.wakeAt || a.token - b.token
    const timers: IndexedTimer[] = []
    for (const timer of this.#between(scope, after.wakeAt, until)) {
      // The timers of one slot come in any order, so the last slot must be whole.
      if (timers.length > limits.maxRows && slotOf(timer.wakeAt) > slotOf(timers.at(-1)!.wakeAt)) break
      if (compare(after, timer) < 0) timers.push(timer)
    }
    const { rows, more } = new PageBudget(limits).take(timers.sort(compare), 0, ({ definition }) =>
      Buffer.byteLength(definition),
    )
    return { rows: rows.map((timer) => ({ ...timer })), more, now: Math.floor(this.clock.wallNow()) }
  }

  async postpone(failures: readonly TimerFailure[]): Promise<void> {
    for (const { stream, name, token, wakeAt, attempts, error } of failures) {
      const entry = this.#byStream.get(streamKey(stream))?.get(name)
      if (entry?.timer.token === token) this.#put({ ...entry, timer: { ...entry.timer, wakeAt, attempts }, error })
    }
  }

  async summarize(scope: TimerScope, dueBy: number, { maxCount, maxFailures }: SummaryLimits): Promise<TimerSummary> {
    const overdue = [...this.#between(scope, -Infinity, dueBy)].filter(({ attempts }) => attempts === 0)
    const failing = [...this.#failing].filter(matcherOf(scope)).map(({ timer, error }) => ({ ...timer, error: error! }))
    return {
      overdue: Math.min(overdue.length, maxCount),
      failing: Math.min(failing.length, maxCount),
      failures: failing.sort((a, b) => a.dueAt - b.dueAt || a.token - b.token).slice(0, maxFailures),
    }
  }

  update(stream: Stream, updates: TimerUpdates): void {
    const { service, context, aggregate, id, partition } = stream
    for (const [name, given] of updates) {
      this.#remove(stream, name)
      if (given === null) continue
      const timer = { ...storedTimer(given), context, aggregate, id, partition, wakeAt: given.dueAt, attempts: 0 }
      this.#put({ service, timer, error: undefined })
    }
  }

  removeAll(stream: StreamName): void {
    for (const name of this.#byStream.get(streamKey(stream))?.keys() ?? []) this.#remove(stream, name)
  }

  /** Returns a function that puts back the timers as they are now. Entries never change, so they need no copy. */
  backUp(): () => void {
    const entries = [...this.#bySlot.values()].flatMap((slot) => [...slot])
    return () => {
      for (const collection of [this.#byStream, this.#bySlot, this.#failing]) collection.clear()
      for (const entry of entries) this.#put(entry)
    }
  }

  /** Slot by slot, the earliest first. */
  *#between(scope: TimerScope, first: number, last: number): Generator<IndexedTimer> {
    const slots = [...this.#bySlot.keys()].filter((slot) => slot >= slotOf(first) && slot <= slotOf(last))
    if (slots.length === 0) return
    const isInScope = matcherOf(scope)
    for (const slot of slots.sort((a, b) => a - b))
      for (const entry of this.#bySlot.get(slot)!) if (isInScope(entry) && entry.timer.wakeAt <= last) yield entry.timer
  }

  #put(entry: Entry): void {
    const { service, timer } = entry
    const stream = { ...timer, service }
    this.#remove(stream, timer.name)
    entryOf(this.#byStream, streamKey(stream), () => new Map()).set(timer.name, entry)
    entryOf(this.#bySlot, slotOf(timer.wakeAt), () => new Set()).add(entry)
    if (timer.attempts > 0) this.#failing.add(entry)
  }

  #remove(stream: StreamName, name: string): void {
    const key = streamKey(stream)
    const named = this.#byStream.get(key)
    const entry = named?.get(name)
    if (entry === undefined) return
    const slot = slotOf(entry.timer.wakeAt)
    named!.delete(name)
    this.#bySlot.get(slot)!.delete(entry)
    this.#failing.delete(entry)
    if (named!.size === 0) this.#byStream.delete(key)
    if (this.#bySlot.get(slot)!.size === 0) this.#bySlot.delete(slot)
  }
}

function slotOf(time: number): number {
  return Math.floor(time / SLOT_MS)
}

function storedTimer({ name, token, dueAt, position, definition }: StoredTimer): StoredTimer {
  return { name, token, dueAt, position, definition }
}

function matcherOf({ service, contexts }: TimerScope): (entry: Entry) => boolean {
  const owned = new Map(contexts.map(({ context, partitions }) => [context, new Set(partitions)]))
  return (entry) => entry.service === service && owned.get(entry.timer.context)?.has(entry.timer.partition) === true
}
