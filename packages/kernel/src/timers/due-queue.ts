import { Queue, type Deadline, type DeadlineQueue } from '@wow/cluster-core/toolkit'
import type { StoreClock } from '../log/store-clock.ts'
import type { IndexedTimer } from '../ports/timer-index.ts'

/** Timers are kept in memory from this long before their time. */
export const HORIZON_MS = 1500
/** When the queue is full, an aggregate keeps only the timers that it can fire in this time. */
const WAITING_WORK_MS = 3000

/** Counts timers against a bound, in number and in bytes. */
export class TimerBudget {
  #count = 0
  #bytes = 0

  constructor(private readonly limits: { readonly maxRows: number; readonly maxBytes: number }) {}

  get count(): number {
    return this.#count
  }

  get hasRoom(): boolean {
    return this.#count < this.limits.maxRows && this.#bytes < this.limits.maxBytes
  }

  take({ definition }: IndexedTimer): void {
    this.#count++
    this.#bytes += definition.length
  }

  release({ definition }: IndexedTimer): void {
    this.#count--
    this.#bytes -= definition.length
  }
}

interface Entry {
  readonly timer: IndexedTimer
  readonly budget: TimerBudget
  /** Set until it is due. */
  deadline: Deadline | undefined
  isFiring: boolean
}

/** An aggregate with a timer that is firing. */
interface BusyAggregate {
  /** Its other due timers, once it has any. */
  waiting: Queue<Entry> | undefined
  firingSince: number
  previousFiringMs: number
}

/**
 * The timers that are due soon, or are being fired. It gives them out in the order in which they fell due, and those of
 * one aggregate one at a time, so that they leave its lane to the callers.
 */
export class DueQueue {
  /** By token. */
  readonly #entries = new Map<number, Entry>()
  /** It may still hold entries that were removed. */
  readonly #due = new Queue<Entry>()
  readonly #busy = new Map<string, BusyAggregate>()
  /** The aggregates that have lost timers to `trim`. Until the next scan they get no later ones, which keeps their order. */
  readonly #trimmed = new Set<string>()
  readonly #unblocked = new Queue<Entry>()

  constructor(
    private readonly deadlines: DeadlineQueue,
    private readonly storeClock: StoreClock,
    /** A timer has fallen due, or has left the queue. */
    private readonly onChange: () => void,
  ) {}

  /** Of the timers that have not failed before. Infinity if there are none. */
  get earliestDueAt(): number {
    let earliest = Infinity
    for (const { timer } of this.#entries.values()) if (timer.attempts === 0) earliest = Math.min(earliest, timer.dueAt)
    return earliest
  }

  /** Does nothing if the timer is here already. */
  add(timer: IndexedTimer, budget: TimerBudget): void {
    if (this.#entries.has(timer.token) || (this.#trimmed.size > 0 && this.#trimmed.has(keyOf(timer)))) return
    const entry = { timer, budget, deadline: undefined, isFiring: false }
    this.#entries.set(timer.token, entry)
    budget.take(timer)
    this.#awaitTime(entry)
  }

  /** The caller must give it back to `finish`. */
  take(): IndexedTimer | undefined {
    let entry = this.#unblocked.shift()
    while (entry === undefined && this.#due.size > 0) entry = this.#admit(this.#due.shift()!)
    return entry?.timer
  }

  finish(timer: IndexedTimer): void {
    const key = keyOf(timer)
    const busy = this.#busy.get(key)!
    let next = busy.waiting?.shift()
    while (next && !this.#has(next)) next = busy.waiting!.shift()
    if (next === undefined) this.#busy.delete(key)
    else {
      const now = this.deadlines.clock.now()
      busy.previousFiringMs = now - busy.firingSince
      busy.firingSince = now
      next.isFiring = true
      this.#unblocked.push(next)
    }
    this.#remove(this.#entries.get(timer.token)!)
  }

  /** Drops the timers that would wait long behind a slow aggregate, so that those of others find room. */
  trim(now: number): void {
    for (const [key, busy] of this.#busy) {
      const { waiting } = busy
      const keep = WAITING_WORK_MS / Math.max(busy.previousFiringMs, now - busy.firingSince)
      if (waiting === undefined || waiting.size <= Math.ceil(keep)) continue
      this.#trimmed.add(key)
      busy.waiting = new Queue()
      while (busy.waiting.size < keep) busy.waiting.push(waiting.shift()!)
      for (let entry = waiting.shift(); entry; entry = waiting.shift()) if (this.#has(entry)) this.#remove(entry)
    }
  }

  /** A scan starts, which finds the timers that were dropped. */
  beginScan(): void {
    this.#trimmed.clear()
  }

  /** Does nothing for a timer that is firing, which its aggregate will refuse. */
  cancel(token: number): void {
    const entry = this.#entries.get(token)
    if (entry && !entry.isFiring) this.#remove(entry)
  }

  cancelAll(matches: (timer: IndexedTimer) => boolean): void {
    for (const { timer } of this.#entries.values()) if (matches(timer)) this.cancel(timer.token)
  }

  /** The time is checked again at the deadline, since what is known of the store's clock may have changed. */
  #awaitTime(entry: Entry): void {
    const { deadlines } = this
    const [now, at] = [deadlines.clock.now(), this.storeClock.whenReached(entry.timer.wakeAt)]
    if (at > now + 2 * HORIZON_MS) return this.#remove(entry)
    entry.deadline = at > now ? deadlines.add(at, () => this.#awaitTime(entry)) : undefined
    if (entry.deadline) return
    this.#due.push(entry)
    this.onChange()
  }

  /** Gives the entry if it may fire now. */
  #admit(entry: Entry): Entry | undefined {
    if (!this.#has(entry)) return undefined
    const key = keyOf(entry.timer)
    const busy = this.#busy.get(key)
    if (busy) {
      busy.waiting ??= new Queue()
      busy.waiting.push(entry)
      return undefined
    }
    this.#busy.set(key, { waiting: undefined, firingSince: this.deadlines.clock.now(), previousFiringMs: 0 })
    entry.isFiring = true
    return entry
  }

  #has(entry: Entry): boolean {
    return this.#entries.get(entry.timer.token) === entry
  }

  #remove({ timer, budget, deadline }: Entry): void {
    this.#entries.delete(timer.token)
    this.deadlines.cancel(deadline)
    budget.release(timer)
    this.onChange()
  }
}

function keyOf({ context, aggregate, id }: IndexedTimer): string {
  return `${context}\0${aggregate}\0${id}`
}
