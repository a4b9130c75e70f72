// The built-in schedule, and the checks of its runs.
import { defineSchedule, type Schedule } from '@wow/kernel'
import type { VirtualProcess } from '../cluster/virtual-process.ts'
import type { LoggedRow } from '../history/history.ts'
import { timersOf } from '../history/timer-ledger.ts'
import type { TimerClock } from './timer-clock.ts'
import { expectSoon } from './waiting.ts'
import type { World } from './world.ts'

/** Where the kernel logs the ticks. */
export const SCHEDULE_CONTEXT = 'wow:schedules'

interface Run {
  readonly dueAt: number
  readonly idempotencyKey: string
  readonly startedAt: number
  endedAt?: number
  hasSucceeded?: true
}

export class ScheduleWatch {
  readonly #runs: Run[] = []

  constructor(
    private readonly world: World,
    private readonly clock: TimerClock,
  ) {}

  /** A run may outlast the next tick. Only a tick's first run may fail, so that no tick is given up. */
  copyFor(node: string, process: VirtualProcess): Schedule {
    const { journal } = this.world
    return defineSchedule({
      name: 'chime',
      cron: '* * * * * *',
      run: async ({ dueAt, idempotencyKey, signal }) => {
        const fails = process.random() < 0.1 && this.#runs.every((earlier) => earlier.dueAt !== dueAt)
        const run: Run = { dueAt, idempotencyKey, startedAt: journal.note(node, `runs the tick of ${dueAt}`) }
        this.#runs.push(run)
        if (this.clock.bounds.latest < dueAt) journal.violate('fired-early', `The tick of ${dueAt} ran early`)
        await new Promise<void>((resolve) => {
          const timer = process.setTimer(process.random() * (process.random() < 0.1 ? 1500 : 50), resolve)
          signal.addEventListener('abort', () => (timer.cancel(), resolve()))
        })
        run.endedAt = journal.note(node, `${fails ? 'fails' : 'ends'} the tick of ${dueAt}`)
        journal.count('timers', fails ? 'failed schedule run' : 'schedule run')
        if (fails) throw new Error('The bell is stuck')
        if (!signal.aborted) run.hasSucceeded = true
      },
    })
  }

  /** Once the faults have ended: a new tick must run, and so must all that were logged before it. */
  async awaitNextRun(): Promise<void> {
    const { cluster, journal, log } = this.world
    const [earlier, { now }] = [ticksIn(log.rows), this.clock]
    const succeeded = (): number[] => this.#runs.filter((run) => run.hasSucceeded).map(({ dueAt }) => dueAt)
    await expectSoon(cluster, 'The schedule has not run', () => succeeded().some((dueAt) => dueAt > now))
    for (const dueAt of earlier.filter((tick) => !succeeded().includes(tick)))
      journal.violate('skipped', `The tick of ${dueAt} is logged, but had no run that succeeded`)
  }

  /** For a run in which no fault can make a tick run again, or make the log lose one, before the given line. */
  checkRunsOnce(repeatsFrom: number): void {
    const { journal, log } = this.world
    const ticks = ticksIn(log.rows)
    journal.count('timers', 'checked for single runs')
    for (const [index, { dueAt, idempotencyKey, startedAt }] of this.#runs.entries()) {
      const name = `The run of line ${startedAt}`
      const last = this.#runs[index - 1]
      if (!ticks.includes(dueAt)) journal.violate('never-sent', `${name} has a tick that is not logged`)
      if (last === undefined) continue
      if ((dueAt === last.dueAt) !== (idempotencyKey === last.idempotencyKey))
        journal.violate('wrong-key', `${name} has an idempotencyKey that does not follow from its tick`)
      if (startedAt > repeatsFrom) continue
      if ((last.endedAt ?? Infinity) > startedAt) journal.violate('overlapping-calls', `${name} began during another`)
      if (dueAt < last.dueAt || (dueAt === last.dueAt && last.hasSucceeded))
        journal.violate('repeated', `${name} has a tick that had already run`)
    }
  }
}

function ticksIn(rows: readonly LoggedRow[]): number[] {
  return rows.filter(({ context }) => context === SCHEDULE_CONTEXT).flatMap((row) => timersOf(row).fired?.dueAt ?? [])
}
