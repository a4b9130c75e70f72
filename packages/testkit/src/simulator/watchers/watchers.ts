// Opens a run's watchers. After the faults it checks that they catch up, and that they leave nothing behind.
import { errorText } from '@wow/cluster-core/toolkit'
import type { TestCaller } from '../../cluster/test-caller.ts'
import { soon, STEP_MS } from '../waiting.ts'
import type { World } from '../world.ts'
import { SimulatedWatcher } from './simulated-watcher.ts'
import { versionOf, Versions } from './versions.ts'
import { CROWD, steady, type PlannedWatcher } from './watcher-plan.ts'

/** Enough for a node to verify a crowd of aggregates in turns, and for the session of a killed caller to time out. */
const LIMIT_MS = 15_000
const OPEN_AT_STOP = 3

export class Watchers {
  readonly #all: SimulatedWatcher[] = []
  readonly #versions: Versions

  constructor(private readonly world: World) {
    this.#versions = new Versions(world.log.timeline)
  }

  schedule(planned: PlannedWatcher): void {
    this.world.calls.after(planned.atMs, planned.node, async (caller) => this.#start(caller, planned))
  }

  /** Each watcher must end, or reach what the log has now. */
  async catchUp(): Promise<void> {
    const { cluster, journal, log } = this.world
    for (const watcher of this.#all) watcher.hurries = true
    let behind = this.#open.map((watcher) => ({ watcher, logSinceNow: log.follow(watcher.target) }))
    if (behind.length > 0) journal.count('watchers', 'checked for catching up', behind.length)
    if (cluster.alive.some((node) => node.status().servedWatches > CROWD)) journal.count('watchers', 'crowded node')
    const haveCaughtUp = (): boolean => {
      behind = behind.filter(({ watcher, logSinceNow }) => isOpen(watcher) && !watcher.isCurrent(logSinceNow()))
      return behind.length === 0
    }
    await soon(cluster, haveCaughtUp, LIMIT_MS)
    for (const { caller, name, target } of behind.map(({ watcher }) => watcher)) {
      const version = versionOf(log.rowsOf(target))
      journal.violate('stale-watcher', `On ${caller.name}, ${name} has neither ended nor reached version ${version}`)
    }
  }

  async abortAll(): Promise<void> {
    for (const watcher of this.#open) watcher.abort()
    await this.expectNoneLeft()
  }

  /** Opens a few more, for the last `stop()` to end. */
  async openAgain(callers: readonly TestCaller[]): Promise<void> {
    const again = this.world.plan.watchers.slice(0, OPEN_AT_STOP)
    for (const planned of again) this.#start(callers[planned.node % callers.length]!, steady(planned))
    if (again.length > 0) await this.world.cluster.advance(STEP_MS)
  }

  async expectNoneLeft(): Promise<void> {
    const { cluster, journal } = this.world
    if (!(await soon(cluster, () => this.#leftOvers().length === 0, LIMIT_MS)))
      journal.violate('leaked-watch', this.#leftOvers().join(', '))
  }

  get #open(): SimulatedWatcher[] {
    return this.#all.filter(isOpen)
  }

  #start(caller: TestCaller, planned: PlannedWatcher): void {
    const watcher = new SimulatedWatcher(
      this.world,
      caller,
      { ...planned, number: this.#all.length + 1 },
      this.#versions,
    )
    this.#all.push(watcher)
    watcher.run().catch((error: unknown) => this.world.journal.violate('threw', `${watcher.name}: ${errorText(error)}`))
  }

  #leftOvers(): string[] {
    const counted = this.world.cluster.callers
      .filter(({ process }) => process.state !== 'killed')
      .flatMap((caller) => {
        const { watchers, servedWatches = 0 }: { watchers: number; servedWatches?: number } = caller.status()
        return watchers + servedWatches > 0 ? `${caller.name} has ${watchers} watchers and serves ${servedWatches}` : []
      })
    return [...this.#open.map(({ name }) => `${name} has not ended`), ...counted]
  }
}

/** The calls of a killed node or client never end, and do not count. */
function isOpen({ hasEnded, caller }: SimulatedWatcher): boolean {
  return !hasEnded && caller.process.state !== 'killed'
}
