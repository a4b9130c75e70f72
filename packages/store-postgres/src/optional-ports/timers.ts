import type { IndexedTimer, StoredTimer, TimerIndex, TimerScope } from '@wow/kernel'
import type { Row } from '../connection/query-runner.ts'
import { streamArguments, streamsArguments } from '../log/stream-arguments.ts'
import type { RoutineCaller } from '../routine-caller.ts'
import { bigintArray, integerArray, numberArrayLiteral, textArray } from '../sql/arrays.ts'

type Numbers = [
  context: number,
  partition: number,
  token: number,
  dueAt: number,
  wakeAt: number,
  position: number,
  attempts: number,
]

export function timerIndex(routines: RoutineCaller): TimerIndex {
  /** The last row of these routines is no timer, but has their other results. */
  async function readScope<Totals>(name: string, scope: TimerScope, values: number[]): Promise<[Row[], Totals]> {
    const found = await routines.read(name, [
      scope.service,
      textArray(scope.contexts.map(({ context }) => context)),
      textArray(scope.contexts.map(({ partitions }) => numberArrayLiteral(partitions))),
      ...values,
    ])
    const [totals] = found.pop()!
    return [found, JSON.parse(totals!) as Totals]
  }

  return {
    list: (stream) => routines.readJson<StoredTimer>('wow_log_list_timers', streamArguments(stream)),
    async listByTime(scope, { after, until }, { maxRows, maxBytes }) {
      const values = [after.wakeAt, after.token, until, maxRows, maxBytes]
      const [found, [now, more]] = await readScope<[number, boolean]>('wow_log_timer_page', scope, values)
      return { rows: found.map((row) => indexedTimerOf(row, scope)), more, now }
    },
    async postpone(failures) {
      if (failures.length === 0) return
      await routines.write('wow_log_postpone_timers', [
        ...streamsArguments(failures.map(({ stream }) => stream)),
        textArray(failures.map(({ name }) => name)),
        bigintArray(failures.map(({ token }) => token)),
        bigintArray(failures.map(({ wakeAt }) => wakeAt)),
        integerArray(failures.map(({ attempts }) => attempts)),
        textArray(failures.map(({ error }) => error)),
      ])
    },
    async summarize(scope, dueBy, { maxCount, maxFailures }) {
      const values = [dueBy, maxCount, maxFailures]
      const [found, [overdue, failing]] = await readScope<[number, number]>('wow_log_timer_summary', scope, values)
      return { overdue, failing, failures: found.map((row) => ({ ...indexedTimerOf(row, scope), error: row[5]! })) }
    },
  }
}

function indexedTimerOf([numbers, aggregate, id, name, definition]: Row, { contexts }: TimerScope): IndexedTimer {
  const [context, partition, token, dueAt, wakeAt, position, attempts] = JSON.parse(numbers!) as Numbers
  return {
    context: contexts[context]!.context,
    aggregate: aggregate!,
    id: id!,
    partition,
    name: name!,
    token,
    dueAt,
    wakeAt,
    position,
    attempts,
    definition: definition!,
  }
}
