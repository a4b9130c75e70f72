import type { ClientOptions, CompleteEventLog, KernelOptions, Schedule, TimerScope, WakePage } from '@wow/kernel'
import { Decider } from '../../../../../kernel/dist/commands/decider.js'
import type { PlantedFaults } from '../planted-fault.ts'
import { overlay, wrapMethod } from '../wrap.ts'

/** The lane takes every timer's command for that of a pending timer. */
function skipTheCheckInTheLane(): void {
  wrapMethod(Decider, 'decide', (decide) => (pending, head, now) => {
    const { timer } = pending.command
    return decide(pending, timer ? { ...head, timers: new Map(head.timers).set(timer.name, timer.token) } : head, now)
  })
}

function changeWakePages(
  { timers }: CompleteEventLog,
  change: (page: WakePage, scope: TimerScope) => Partial<WakePage>,
): Partial<CompleteEventLog> {
  return {
    timers: overlay(timers, {
      async listByTime(scope, ...rest) {
        const page = await timers.listByTime(scope, ...rest)
        return { ...page, ...change(page, scope) }
      },
    }),
  }
}

function changeRuns(options: ClientOptions, change: (run: Schedule['run']) => Schedule['run']): object {
  const { schedules } = options as KernelOptions
  return schedules ? { schedules: schedules.map((schedule) => ({ ...schedule, run: change(schedule.run) })) } : {}
}

export const TIMER_FAULTS: PlantedFaults = {
  'fire a timer after its cancel': { patchKernel: skipTheCheckInTheLane, showsAs: ['fired-after-cancel'] },
  'fire a timer twice, if its command is rejected': {
    // A repeat must pass two guards: the check in the lane, and the request id that all tries share.
    patchKernel: skipTheCheckInTheLane,
    cluster: (cluster) => ({
      async route(command, ...rest) {
        const result = await cluster.route(command, ...rest)
        if (!('timer' in command) || result.status !== 'rejected') return result
        return cluster.route({ ...command, requestId: `${command.requestId} again` }, ...rest)
      },
    }),
    showsAs: ['fired-twice'],
  },
  'fire a timer 5 ms early': {
    ownLog: (log) => changeWakePages(log, ({ now }) => ({ now: now + 5 })),
    showsAs: ['fired-early'],
  },
  'lose the timers that fall due during a hand-off': {
    ownLog(log) {
      // A new owner leaves the timers that are already due to the last one.
      const [known, left] = [new Set<string>(), new Set<number>()]
      return changeWakePages(log, ({ rows, now }, { contexts }) => {
        for (const { context, partition, dueAt, token } of rows)
          if (!known.has(`${context}/${partition}`) && dueAt <= now) left.add(token)
        for (const { context, partitions } of contexts) for (const each of partitions) known.add(`${context}/${each}`)
        return { rows: rows.filter(({ token }) => !left.has(token)), more: false }
      })
    },
    showsAs: ['timer-lost'],
  },
  'leave an ended timer in the index': {
    ownLog: (log) => ({
      append: (batch) =>
        log.append(
          batch.map((append) =>
            overlay(append, { timers: new Map([...(append.timers ?? [])].filter(([, timer]) => timer !== null)) }),
          ),
        ),
    }),
    showsAs: ['wrong-timer-index'],
  },
  "run a schedule's tick twice": {
    options: (options) => changeRuns(options, (run) => async (context) => (await run(context), run(context))),
    showsAs: ['repeated'],
  },
  "give up a schedule's tick at its first failure": {
    options: (options) => changeRuns(options, (run) => (context) => Promise.resolve(run(context)).catch(() => {})),
    showsAs: ['skipped'],
  },
}
