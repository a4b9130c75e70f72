/* oxlint-disable vitest/no-standalone-expect -- the checks call these helpers inside their tests */
import type {
  Append,
  IndexedTimer,
  StoredTimer,
  Stream,
  SummaryLimits,
  TimerFailure,
  TimerScope,
  TimerSummary,
  WakeRange,
} from '@wow/kernel'
import { expect } from 'vitest'
import { appendOf, ROOMY, row, type LogChecks, type LogWith, type Port } from '../log/log-client.ts'
import { range } from '../samples.ts'

/** A timer to set, or the name of a timer to remove. */
export type Update = StoredTimer | string

export const ALL_TIME: WakeRange = {
  after: { wakeAt: Number.MIN_SAFE_INTEGER, token: 0 },
  until: Number.MAX_SAFE_INTEGER,
}

/** Unless it is changed, a timer is due at the time that equals its token. */
export function timer(name: string, token: number, changes: Partial<StoredTimer> = {}): StoredTimer {
  return { name, token, dueAt: token, position: 1, definition: `{"body":${token}}`, ...changes }
}

export function withTimers(append: Append, updates: readonly Update[]): Append {
  return { ...append, timers: new Map(updates.map((it) => (typeof it === 'string' ? [it, null] : [it.name, it]))) }
}

/** The timer as `listByTime` gives it. */
export function indexed(stream: Stream, stored: StoredTimer, failure?: TimerFailure): IndexedTimer {
  const { context, aggregate, id, partition } = stream
  const { wakeAt = stored.dueAt, attempts = 0 } = failure ?? {}
  return { ...stored, context, aggregate, id, partition, wakeAt, attempts }
}

export function failureOf(stream: Stream, failed: StoredTimer, changes: Partial<TimerFailure> = {}): TimerFailure {
  const { name, token, dueAt } = failed
  return { stream, name, token, wakeAt: dueAt + 1000, attempts: 1, error: `Error: ${token}`, ...changes }
}

type TimerCheck<Ports extends Port> = (
  given: Parameters<LogChecks<Ports | 'timers'>[string]>[0] & { timers: TimerClient },
) => Promise<void>

export type TimerChecks<Ports extends Port = never> = Readonly<Record<string, TimerCheck<Ports>>>

/** Gives each check a `TimerClient` as well. */
export function withTimerClient<Ports extends Port = never>(checks: TimerChecks<Ports>): LogChecks<Ports | 'timers'> {
  const wrapped: Record<string, LogChecks<Ports | 'timers'>[string]> = {}
  for (const [name, check] of Object.entries(checks))
    wrapped[name] = (given) => check({ ...given, timers: new TimerClient(given.log, given.service) })
  return wrapped
}

/** One service's calls, with defaults for what a check does not care about. */
class TimerClient {
  /** The first 256 partitions of the contexts `bank` and `shop`. */
  readonly scope: TimerScope

  constructor(
    private readonly log: LogWith<'timers'>,
    service: string,
  ) {
    this.scope = { service, contexts: ['bank', 'shop'].map((context) => ({ context, partitions: range(256) })) }
  }

  /** Appends the row at the position, with the updates. */
  async update(stream: Stream, position: number, ...updates: Update[]): Promise<void> {
    expect(await this.log.append([withTimers(appendOf(stream, [row(position)]), updates)])).not.toEqual(['conflict'])
  }

  /** Expects exactly these timers, given in the order of their times, from both `list` and `listByTime`. */
  async expectPending(stream: Stream, expected: readonly StoredTimer[]): Promise<void> {
    const { service, context, aggregate, id, partition } = stream
    expect((await this.log.timers.list(stream)).toSorted((a, b) => a.dueAt - b.dueAt)).toEqual(expected)
    const inPartition = await this.byTime({ scope: { service, contexts: [{ context, partitions: [partition] }] } })
    expect(inPartition.filter((each) => each.aggregate === aggregate && each.id === id)).toEqual(
      expected.map((each) => indexed(stream, each)),
    )
  }

  /** Pages to the end of the range, and checks that each call keeps to its limits. */
  async byTime({ scope = this.scope, after = ALL_TIME.after, until = ALL_TIME.until, limits = ROOMY } = {}): Promise<
    IndexedTimer[]
  > {
    const read: IndexedTimer[] = []
    for (let more = true; more;) {
      const { wakeAt, token } = read.at(-1) ?? after
      const page = await this.log.timers.listByTime(scope, { after: { wakeAt, token }, until }, limits)
      expect(page.rows.length, 'timers in a page').toBeLessThanOrEqual(limits.maxRows)
      const counted = page.rows.slice(0, -1).map(({ definition }) => definition)
      expect(counted.join('').length, "bytes besides the page's last timer").toBeLessThanOrEqual(limits.maxBytes)
      expect(page.rows.length > 0 || !page.more, 'a page without timers has reached the end').toBe(true)
      expect(page.rows[0] ?? {}, 'the timer that the page follows').not.toMatchObject({ wakeAt, token })
      read.push(...page.rows)
      more = page.more
    }
    return read
  }

  summary(dueBy = ALL_TIME.until, limits: Partial<SummaryLimits> = {}, scope = this.scope): Promise<TimerSummary> {
    return this.log.timers.summarize(scope, dueBy, { maxCount: 10_000, maxFailures: 100, ...limits })
  }
}
