import { errorText, keyProblem, MAX_NAME_BYTES, quote } from '@wow/cluster-core/internal'
import { Cron } from 'croner'
import { LRUCache } from 'lru-cache'
import { TimeZone } from './time-zone.ts'

export const DEFAULT_TIME_ZONE = 'UTC'

const MAX_CRON_BYTES = 256
/** A seventh would be the year, with which the ticks could end. */
const MAX_FIELDS = 6

const parsed = new LRUCache<string, CronTimes>({ max: 1000 })

/**
 * The times that a cron text names in one time zone. The library finds only the local times: in a time zone of its own, it
 * gives some of those that daylight saving repeats twice, and leaves out some that it skips.
 */
export class CronTimes {
  readonly #cron: Cron
  readonly #zone: TimeZone
  /** Many timers share a text and tick together, and a search in a time zone is slow. */
  #lastSearch: { readonly after: number; readonly next: number }

  /** Throws a `TypeError` that names what is wrong. */
  static of(cron: string, timeZone: string): CronTimes {
    const problem = keyProblem('cron', cron, MAX_CRON_BYTES) ?? keyProblem('timeZone', timeZone, MAX_NAME_BYTES)
    if (problem !== undefined) throw new TypeError(problem)
    const key = `${cron}\0${timeZone}`
    let times = parsed.get(key)
    if (times === undefined) parsed.set(key, (times = new CronTimes(cron, timeZone)))
    return times
  }

  private constructor(cron: string, timeZone: string) {
    this.#zone = new TimeZone(timeZone)
    try {
      this.#cron = new Cron(normalizedCron(cron), { utcOffset: 0 })
      this.#lastSearch = this.#search(0)
    } catch (error) {
      throw new TypeError(`the cron text ${quote(cron)} is not valid: ${errorText(error)}`, { cause: error })
    }
  }

  /** The first that is later than the given time. */
  nextAfter(time: number): number {
    if (time < this.#lastSearch.after || time >= this.#lastSearch.next) this.#lastSearch = this.#search(time)
    return this.#lastSearch.next
  }

  #search(after: number): { after: number; next: number } {
    for (let local: Date | null = new Date(this.#zone.localTimeAt(after)); ;) {
      local = this.#cron.nextRun(local)
      if (local === null) throw new Error('no such day ever comes')
      const next = this.#zone.firstInstantOf(local.getTime())
      if (next > after) return { after, next }
    }
  }
}

/** Refuses what the library would misread, and tidies what people paste. */
function normalizedCron(cron: string): string {
  const fields = cron
    .replaceAll(/\s*,\s*/g, ',')
    .replaceAll(/\p{Dash}/gu, '-')
    .trim()
    .split(/\s+/)
  // A text with a colon would count as a single date.
  if (cron.includes(':') || fields.length > MAX_FIELDS)
    throw new Error('it must have five fields, or six with the seconds first')
  const dayFields = [fields.length - 3, fields.length - 1]
  if (fields.some((field, index) => field.includes('?') && !dayFields.includes(index)))
    throw new Error('"?" may stand only for a day. Of six fields the first is the seconds, and there is no year')
  return fields.join(' ')
}
