import type { Reading, SomeAggregate } from '@wow/kernel'
import { TOMBSTONE, type Violation } from '../../history/history.ts'
import { isSameState } from '../../history/replay-checks.ts'
import { show } from '../../history/show.ts'
import type { LogPeriod } from '../log-watch.ts'
import type { VersionRow, Versions } from './versions.ts'

/** The test of `until` is given only the state. */
export type Shown = Reading<unknown> | { readonly state: unknown }

/** Checks one watcher's states. They must be some of those that the log has had since the watcher began, in the same order. */
export class StateTrail {
  last: Shown | undefined
  /** The earliest place among the versions since the start that explains the last state. */
  #place = -1

  constructor(
    private readonly versions: Versions,
    private readonly logSinceStart: () => LogPeriod[],
    private readonly watched: { readonly aggregate: SomeAggregate; readonly tagged: boolean },
  ) {}

  add(shown: Shown): Violation | undefined {
    const periods = this.logSinceStart()
    const versions = this.versions.during(periods)
    const [before, fits] = [this.last, (row: VersionRow): boolean => this.#fits(shown, row)]
    const place = versions.findIndex((row, index) => index > this.#place && fits(row))
    this.last = shown
    if (place !== -1) return void (this.#place = place)
    const sinceEver = this.versions.during(periods.map(({ last }) => ({ first: [], last })))
    if (!sinceEver.some(fits))
      return { kind: 'watched-uncommitted', message: `gave ${show(shown)}, which the log has not had` }
    const newer = before ? `after ${show(before)}` : `first, though the log was at version ${versions[0]?.version ?? 0}`
    return { kind: 'watched-out-of-order', message: `gave ${show(shown)} ${newer}` }
  }

  /** Whether the state is one that the log had during the periods. */
  isCurrent(periods: readonly LogPeriod[], shown = this.last): boolean {
    return shown !== undefined && this.versions.during(periods).some((row) => this.#fits(shown, row))
  }

  #fits(shown: Shown, row: VersionRow): boolean {
    const { aggregate, tagged } = this.watched
    const { version = 0, token = 0, kind } = row ?? {}
    const hasItsName =
      'version' in shown
        ? shown.version === version &&
          shown.tag === (tagged ? `${version}.${token}` : undefined) &&
          (shown.erased ?? false) === (kind === TOMBSTONE)
        : kind !== TOMBSTONE
    return hasItsName && isSameState(shown.state, this.versions.stateAt(row, aggregate))
  }
}
