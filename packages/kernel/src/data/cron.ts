import { errorText, keyProblem, MAX_NAME_BYTES, quote } from '@wow/cluster-core/internal'
import { Cron } from 'croner'
import { LRUCache } from 'lru-cache'

export const DEFAULT_TIME_ZONE = 'UTC'

const MAX_CRON_BYTES = 256
/** A seventh would be the year, with which the ticks could end. */
const MAX_FIELDS = 6

const parsed = new LRUCache<string, CronTimes>({ max: 1000 })

/** The times that a cron text names in one time zone. */
export class CronTimes {
  readonly #cron: Cron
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
    try {
      new Date(0).toLocaleString('en', { timeZone })
    } catch {
      throw new TypeError(`the timeZone ${quote(timeZone)} is unknown: give an IANA name, such as "Europe/Berlin"`)
    }
    try {
      // The library would take a text with a colon for a single date.
      if (cron.includes(':') || cron.trim().split(/\s+/).length > MAX_FIELDS)
        throw new Error('it must have five fields, or six with the seconds first')
      this.#cron = new Cron(cron, { timezone: timeZone })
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
    const next = this.#cron.nextRun(new Date(after))
    if (next === null) throw new Error('no such day ever comes')
    return { after, next: next.getTime() }
  }
}
