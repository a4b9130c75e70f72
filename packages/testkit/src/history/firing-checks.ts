// Each row that a timer sent, against the rows that set and ended that timer.
import { sendersOf } from './claims.ts'
import type { AggregateHistory, Finding } from './history.ts'

export function* firingViolations(history: AggregateHistory): Generator<Finding> {
  for (const [row, timer] of history.timers.firings) {
    // No sender accounts for such a row, which is reported as `never-sent`.
    if (timer === undefined) continue
    const name = `${history.label}: the timer "${timer.name}" of row ${timer.position} fired at row ${row.position}`
    const { how, position } = history.timers.ends.get(timer)!
    if (position !== row.position) {
      const kind = how === 'fired' ? 'fired-twice' : 'fired-after-cancel'
      yield { kind, message: `${name}, but was ${how} at row ${position}` }
    }
    const decisions = sendersOf(row, history).flatMap((send) => send.decisions ?? [])
    const clocks = {
      "its command's now": row.time,
      "the store's clock": Math.min(...decisions.map(({ storeTime }) => storeTime?.latest ?? Infinity)),
    }
    for (const [clock, time] of Object.entries(clocks))
      if (time < timer.dueAt)
        yield { kind: 'fired-early', message: `${name}, ${(timer.dueAt - time).toFixed(3)} ms early by ${clock}` }
  }
}
