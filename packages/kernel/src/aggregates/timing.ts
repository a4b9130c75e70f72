// When a timer is due, the first time and after each tick.
import { types } from 'node:util'
import { isRecord, quote } from '@wow/cluster-core/internal'
import { CronTimes, DEFAULT_TIME_ZONE } from '../data/cron.ts'
import type { Recurrence, Tick } from '../data/timer-text.ts'

const MIN_PERIOD_MS = 100
/** The range of a `Date`. */
const MAX_TIME = 8.64e15
const FORMS = '{ afterMs }, { at }, { everyMs } or { cron, timeZone }'

/** Throws a `TypeError` that names what is wrong with `when`. */
export function firstTick(when: unknown, now: number): Recurrence & { readonly dueAt: number } {
  if (!isRecord(when) || types.isDate(when)) throw new TypeError(`its time must be ${FORMS}, not ${quote(when)}`)
  const given = Object.keys(when).filter((key) => when[key] !== undefined)
  switch (given.sort().join()) {
    case 'afterMs':
      return { dueAt: timeOf('afterMs', when.afterMs, now) }
    case 'at':
      if (typeof when.at === 'string') throw new TypeError(`at must be a Date or milliseconds, not ${quote(when.at)}`)
      if (!types.isDate(when.at)) return { dueAt: timeOf('at', when.at, 0) }
      if (Number.isNaN(when.at.getTime())) throw new TypeError('at is an invalid Date')
      return { dueAt: when.at.getTime() }
    case 'everyMs': {
      const dueAt = timeOf('everyMs', when.everyMs, now)
      if (dueAt - now >= MIN_PERIOD_MS) return { dueAt, everyMs: dueAt - now }
      throw new TypeError(`everyMs must be at least ${MIN_PERIOD_MS}, not ${quote(when.everyMs)}`)
    }
    case 'cron':
    case 'cron,timeZone': {
      const { cron, timeZone = DEFAULT_TIME_ZONE } = when as { cron: string; timeZone?: string }
      return { dueAt: CronTimes.of(cron, timeZone).nextAfter(now), cron, timeZone }
    }
    default:
      throw new TypeError(`its time must be one of ${FORMS}, not ${quote(when)}`)
  }
}

/** The first tick after the present, so that missed ones fire as one. Nothing if the timer does not recur. */
export function nextDueAt({ dueAt, everyMs, cron, timeZone }: Tick, now: number): number | undefined {
  const after = Math.max(dueAt, now)
  if (everyMs !== undefined) return after - ((after - dueAt) % everyMs) + everyMs
  return cron === undefined ? undefined : CronTimes.of(cron, timeZone!).nextAfter(after)
}

function timeOf(name: string, ms: unknown, origin: number): number {
  if (typeof ms !== 'number' || !Number.isFinite(ms))
    throw new TypeError(`${name} must be a finite number of milliseconds, not ${quote(ms)}`)
  const time = origin + Math.ceil(ms)
  if (Math.abs(time) > MAX_TIME) throw new TypeError(`${name} gives a time that no Date can hold: ${ms}`)
  return time
}
