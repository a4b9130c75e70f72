// What a seed decides about the calls of `watch`, `events` and `until`.
import type { Dice } from '../dice.ts'
import type { Workload } from '../workload.ts'

/** A node that serves more than 256 aggregates no longer verifies each of them every second. */
export const CROWD = 256

export interface PlannedWatcher {
  readonly kind: 'watch' | 'events' | 'until'
  readonly atMs: number
  /** Picks among the nodes and clients that there are at that moment. */
  readonly node: number
  readonly workload: Workload
  readonly id: string
  readonly tagged: boolean
  /** For `events`: `after` is this share of the aggregate's version. */
  readonly afterShare: number
  /** How long the loop takes over each value. */
  readonly pauseMs: number
  /** At this value the loop breaks, or the test of `until` passes. */
  readonly lastValue: number
  readonly abortAfterMs: number | undefined
  /** For `until`. Default: longer than the run. */
  readonly timeoutMs: number | undefined
}

type PlannedLoad = Pick<PlannedWatcher, 'atMs' | 'workload' | 'id'>

/** Watchers are on aggregates that get calls. Half of them open among those calls, and the others earlier. */
export function watchersFor(dice: Dice, calls: readonly PlannedLoad[], nodes: number): PlannedWatcher[] {
  const active = Array.from({ length: dice.between(3, 24) }, (): PlannedWatcher => {
    const { atMs, workload, id } = dice.pick(calls)
    return {
      kind: dice.pick(['watch', 'watch', 'events', 'events', 'until']),
      atMs: dice.pick([atMs + dice.next() * 30, atMs * dice.next()]),
      node: dice.between(0, 1e6),
      workload,
      id,
      tagged: dice.chance(0.6),
      afterShare: dice.pick([0, 0, 1, 1, dice.next(), 1.1]),
      pauseMs: dice.pick([0, 0, 0, 5, 300]),
      lastValue: dice.chance(0.3) ? dice.between(1, 8) : Infinity,
      abortAfterMs: dice.chance(0.2) ? dice.next() * dice.pick([10, 3000]) : undefined,
      timeoutMs: dice.pick([8, 500, 3000, undefined]),
    }
  })
  const idle = Array.from({ length: nodes <= 2 && dice.chance(0.2) ? (CROWD + 40) * nodes : 0 }, (_, index) => ({
    ...steady({ ...active[0]!, kind: 'watch', id: `idle-${index}` }),
    atMs: 0,
    node: index,
  }))
  return [...active, ...idle]
}

/** The same watcher, but fast, and with no end of its own. */
export function steady(watcher: PlannedWatcher): PlannedWatcher {
  return { ...watcher, pauseMs: 0, lastValue: Infinity, abortAfterMs: undefined, timeoutMs: undefined }
}
