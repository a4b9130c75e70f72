import type { Append, IndexedTimer, StreamName, TimerIndex, TimerScope, WakeRange } from '@wow/kernel'

export type TimerFlaw =
  | 'changes timers at a conflict'
  | 'changes timers at a taken request id'
  | 'removes the timers that an append does not name'
  | 'mixes up the timers of aggregate types'
  | 'folds the case of timer names'
  | 'keeps the attempts of a replaced timer'
  | 'keeps the timer object'
  | 'skips the rest of a time at a new page'
  | 'lists timers context by context'
  | 'leaves out the end of a range of times'
  | 'takes the partitions of any context'
  | 'lists the timers of every service'
  | 'weighs no definitions'
  | 'gives no time for an empty scope'
  | 'gives the time at which it was made'
  | 'moves the due time at a failure'
  | 'postpones whatever has the name'
  | 'yields between its look for a timer and its failure'
  | 'counts failing timers as overdue'
  | 'limits the count of each context'
  | 'lists failures by their next attempt'

type Entry = IndexedTimer & { readonly service: string; readonly error?: string }

interface FlawedTimers extends TimerIndex {
  update(append: Append, conflict: 'token' | 'request' | undefined): void
  removeAll(stream: StreamName): void
}

/** The plainest timer index that passes the contract, unless it is given a flaw. */
export function flawedTimers(flaw?: string): FlawedTimers {
  const has = (wanted: TimerFlaw) => flaw === wanted
  const madeAt = Date.now()
  const byStream = new Map<string, Map<string, Entry>>()
  const named = ({ service, context, aggregate, id }: StreamName) => {
    const key = JSON.stringify([service, context, has('mixes up the timers of aggregate types') || aggregate, id])
    return byStream.set(key, byStream.get(key) ?? new Map()).get(key)!
  }
  const keyOf = (name: string) => (has('folds the case of timer names') ? name.toLowerCase() : name)
  const inScope = ({ service, contexts }: TimerScope) => {
    const all = [...byStream.values()].flatMap((timers) => [...timers.values()])
    const own = all.filter((entry) => entry.service === service || has('lists the timers of every service'))
    return contexts.map(({ context, partitions }) => {
      const owned = has('takes the partitions of any context') ? contexts.flatMap((it) => it.partitions) : partitions
      return own.filter((entry) => entry.context === context && owned.includes(entry.partition))
    })
  }
  const byWake = (a: WakeRange['after'], b: WakeRange['after']) => a.wakeAt - b.wakeAt || a.token - b.token
  const indexed = ({ service: _service, error: _error, ...timer }: Entry): IndexedTimer => timer

  return {
    update({ stream, timers }, conflict) {
      const isIgnored = has('changes timers at a taken request id') && conflict === 'request'
      if (conflict && !isIgnored && !has('changes timers at a conflict')) return
      const own = named(stream)
      if (timers && has('removes the timers that an append does not name')) own.clear()
      for (const [name, timer] of timers ?? []) {
        const attempts = has('keeps the attempts of a replaced timer') ? (own.get(name)?.attempts ?? 0) : 0
        if (timer === null) own.delete(keyOf(name))
        else {
          const kept = has('keeps the timer object') ? timer : { ...timer }
          own.set(keyOf(name), Object.assign(kept, stream, { wakeAt: timer.dueAt, attempts }))
        }
      }
    },
    removeAll: (stream) => named(stream).clear(),
    async list(stream) {
      const own = [...named(stream).values()]
      return own.map(({ name, token, dueAt, position, definition }) => ({ name, token, dueAt, position, definition }))
    },
    async listByTime(scope, { after, until }, { maxRows, maxBytes }) {
      const found = inScope(scope)
        .flatMap((own) => own.sort(byWake))
        .filter((it) =>
          has('skips the rest of a time at a new page') ? it.wakeAt > after.wakeAt : byWake(it, after) > 0,
        )
        .filter(({ wakeAt }) => wakeAt < until || (wakeAt === until && !has('leaves out the end of a range of times')))
      if (!has('lists timers context by context')) found.sort(byWake)
      let bytes = 0
      const rows = found.slice(0, maxRows).filter(({ definition }) => {
        if (bytes >= maxBytes) return false
        if (!has('weighs no definitions')) bytes += definition.length
        return true
      })
      let now = has('gives the time at which it was made') ? madeAt : Date.now()
      if (scope.contexts.length === 0 && has('gives no time for an empty scope')) now = 0
      return { rows: rows.map(indexed), more: rows.length < found.length, now }
    },
    async postpone(failures) {
      for (const { stream, name, token, wakeAt, attempts, error } of failures) {
        const entry = named(stream).get(keyOf(name))
        if (entry === undefined || (entry.token !== token && !has('postpones whatever has the name'))) continue
        if (has('yields between its look for a timer and its failure')) await Promise.resolve()
        const dueAt = has('moves the due time at a failure') ? wakeAt : entry.dueAt
        named(stream).set(keyOf(name), { ...entry, dueAt, wakeAt, attempts, error })
      }
    },
    async summarize(scope, dueBy, { maxCount, maxFailures }) {
      const count = (matches: (entry: Entry) => boolean) => {
        const sum = inScope(scope).reduce((sum, own) => sum + Math.min(own.filter(matches).length, maxCount), 0)
        return has('limits the count of each context') ? sum : Math.min(sum, maxCount)
      }
      const isFailing = ({ attempts }: Entry) => attempts > 0
      const failures = inScope(scope).flat().filter(isFailing)
      failures.sort(
        has('lists failures by their next attempt') ? byWake : (a, b) => a.dueAt - b.dueAt || a.token - b.token,
      )
      return {
        overdue: count((it) => it.wakeAt <= dueBy && (!isFailing(it) || has('counts failing timers as overdue'))),
        failing: count(isFailing),
        failures: failures.slice(0, maxFailures).map((entry) => ({ ...indexed(entry), error: entry.error! })),
      }
    },
  }
}
