import { quote } from '@wow/cluster-core/internal'

const DAY_MS = 86_400_000
const ZONE_ADVICE = 'give an IANA name, such as "Europe/Berlin"'

/** Converts between instants and local times. Both are in milliseconds since 1970, a local time as if it were UTC. */
export class TimeZone {
  readonly #format: Intl.DateTimeFormat

  constructor(timeZone: string) {
    // Node.js accepts some of these, and takes BST for Bangladesh.
    if (/^(?!UTC|GMT)[A-Z]{3}$/i.test(timeZone))
      throw new TypeError(`the timeZone ${quote(timeZone)} is an abbreviation: ${ZONE_ADVICE}`)
    try {
      this.#format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
    } catch {
      throw new TypeError(`the timeZone ${quote(timeZone)} is unknown: ${ZONE_ADVICE}`)
    }
  }

  localTimeAt(instant: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(this.#format.format(instant)) ?? []
    return instant + (sign === '-' ? -1000 : 1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds))
  }

  /** When the clocks first show the local time. If daylight saving skips it, this is the end of the gap. */
  firstInstantOf(localTime: number): number {
    // By the offsets of the day before and the day after, which differ only around a change of the clocks.
    const guesses = [localTime - DAY_MS, localTime + DAY_MS].map((near) => localTime + near - this.localTimeAt(near))
    let [early, late] = [Math.min(...guesses), Math.max(...guesses)]
    if (early === late || this.localTimeAt(early) >= localTime) return early
    while (late - early > 1) {
      const middle = Math.floor((early + late) / 2)
      if (this.localTimeAt(middle) >= localTime) late = middle
      else early = middle
    }
    return late
  }
}
