import type { Page, PageLimits, Stream, StreamName } from './rows.ts'

/** Times are safe integers, in milliseconds since 1970, and may be negative. */
export interface StoredTimer {
  /** Unique within its aggregate. */
  readonly name: string
  /** The timer's identity: a random positive safe integer. A replacement or a next tick has a new one. */
  readonly token: number
  readonly dueAt: number
  /** Of the row that set it. */
  readonly position: number
  /** JSON, which the store keeps without reading it. */
  readonly definition: string
}

/** By name, the timer that replaces any other of that name, or null to remove one. A missing timer is no error. */
export type TimerUpdates = ReadonlyMap<string, StoredTimer | null>

export interface IndexedTimer extends StoredTimer, Omit<Stream, 'service'> {
  /** When to try it next: `dueAt`, until it is postponed. */
  readonly wakeAt: number
  /** How often it has failed: 0, until it is postponed. */
  readonly attempts: number
}

/** The partitions whose timers a node fires. They include every kind of aggregate in their context. */
export interface TimerScope {
  readonly service: string
  /** Each context appears once. The list may be empty. */
  readonly contexts: readonly { readonly context: string; readonly partitions: readonly number[] }[]
}

/** Timers are sorted by `wakeAt`, and then by `token`. */
export interface WakeRange {
  /** Excluded. */
  readonly after: Pick<IndexedTimer, 'wakeAt' | 'token'>
  /** The last `wakeAt` that is included. */
  readonly until: number
}

export interface WakePage extends Page<IndexedTimer> {
  /** The store's clock at some moment during the call, rounded down to a millisecond. */
  readonly now: number
}

export interface TimerFailure extends Pick<IndexedTimer, 'name' | 'token' | 'wakeAt' | 'attempts'> {
  readonly stream: StreamName
  readonly error: string
}

export interface TimerSummary {
  /** How many have never been postponed, and are due by the given time. */
  readonly overdue: number
  /** How many have been postponed. */
  readonly failing: number
  /** The first of those, by `dueAt` and then by `token`. */
  readonly failures: readonly (IndexedTimer & { readonly error: string })[]
}

export interface SummaryLimits {
  /** Each count stops here. */
  readonly maxCount: number
  readonly maxFailures: number
}

/**
 * The pending timers, sorted by time. `EventLog.append` changes them, in the same transaction as an aggregate's rows and
 * only if those commit. `ErasureStore.erase` removes those of its aggregate. No call may read timers that are due later
 * than it asks for, so that millions of them cost nothing.
 */
export interface TimerIndex {
  /** All of one aggregate, in any order. */
  list(stream: StreamName): Promise<StoredTimer[]>
  /** Definitions count towards the bytes. */
  listByTime(scope: TimerScope, range: WakeRange, limits: PageLimits): Promise<WakePage>
  /**
   * Stores each failure with its timer, if that still has the given token. It never creates a timer, and may skip one
   * that another transaction is changing.
   */
  postpone(failures: readonly TimerFailure[]): Promise<void>
  summarize(scope: TimerScope, dueBy: number, limits: SummaryLimits): Promise<TimerSummary>
}
