import type {
  IndexedTimer,
  PageLimits,
  StoredTimer,
  StreamName,
  SummaryLimits,
  TimerFailure,
  TimerIndex,
  TimerScope,
  TimerSummary,
  WakePage,
  WakeRange,
} from '@wow/kernel'
import { NOW_MS } from '../file/clock.ts'
import type { Connection, Statement } from '../file/connection.ts'
import type { TableSet } from '../file/table-set.ts'
import { PageBudget } from '../log/page-budget.ts'
import { StreamTable } from '../log/stream-table.ts'

export function timerIndex(tables: TableSet): TimerIndex {
  const transactions = tables.withQueries((connection) => new TimerQueries(connection))
  return {
    list: (stream) => transactions.read((queries) => queries.list(stream)),
    listByTime: (...request) => transactions.read((queries) => queries.listByTime(...request)),
    postpone: (failures) => transactions.write((queries) => queries.postpone(failures)),
    summarize: (...request) => transactions.read((queries) => queries.summarize(...request)),
  }
}

/** Where a timer is in the order of an index. */
type Place = [time: number, token: number, timerKey: number]
type StoredTuple = [name: string, token: number, dueAt: number, position: number, definition: string]
type IndexedTuple = [
  ...StoredTuple,
  context: string,
  aggregate: string,
  id: string,
  partition: number,
  wakeAt: number,
  attempts: number,
  error: string | null,
]

const STORED_FIELDS = 'name, token, due_at, position, definition'
/** The `+` keeps the planner from searching the index once for each partition. */
const IN_CONTEXT = 'wow_log_timers WHERE service = ? AND context = ? AND +partition IN (SELECT value FROM json_each(?))'
const FAILING = `${IN_CONTEXT} AND attempts > 0 ORDER BY due_at, token LIMIT ?`

class TimerQueries {
  readonly #streams: StreamTable
  readonly #clock: Statement<[now: number]>
  readonly #ofStream: Statement<StoredTuple>
  readonly #byKey: Statement<IndexedTuple>
  readonly #due: Statement<Place>
  readonly #failing: Statement<Place>
  readonly #countOverdue: Statement<[count: number]>
  readonly #countFailing: Statement<[count: number]>
  readonly #postpone: Statement

  constructor(connection: Connection) {
    this.#streams = new StreamTable(connection)
    this.#clock = connection.prepare(`SELECT ${NOW_MS}`)
    this.#ofStream = connection.prepare(`SELECT ${STORED_FIELDS} FROM wow_log_timers WHERE stream_key = ?`)
    this.#byKey = connection.prepare(`
      SELECT ${STORED_FIELDS}, s.context, aggregate, id, partition, wake_at, attempts, error
      FROM wow_log_timers CROSS JOIN wow_log_streams AS s USING (stream_key) WHERE timer_key = ?`)
    this.#due = connection.prepare(`
      SELECT wake_at, token, timer_key FROM ${IN_CONTEXT} AND (wake_at, token) > (?, ?) AND wake_at <= ?
      ORDER BY wake_at, token LIMIT ?`)
    this.#failing = connection.prepare(`SELECT due_at, token, timer_key FROM ${FAILING}`)
    this.#countOverdue = connection.prepare(`
      SELECT count(*) FROM (SELECT 1 FROM ${IN_CONTEXT} AND wake_at <= ? AND attempts = 0 LIMIT ?)`)
    this.#countFailing = connection.prepare(`SELECT count(*) FROM (SELECT 1 FROM ${FAILING})`)
    this.#postpone = connection.prepare(`
      UPDATE wow_log_timers SET wake_at = ?, attempts = ?, error = ? WHERE stream_key = ? AND name = ? AND token = ?`)
  }

  list(stream: StreamName): StoredTimer[] {
    const keys = this.#streams.find(stream)
    if (keys === undefined) return []
    return this.#ofStream
      .all(keys[0])
      .map(([name, token, dueAt, position, definition]) => ({ name, token, dueAt, position, definition }))
  }

  listByTime(scope: TimerScope, { after, until }: WakeRange, { maxRows, maxBytes }: PageLimits): WakePage {
    const keys = firstKeys(this.#due, scope, [after.wakeAt, after.token, until], maxRows)
    const budget = new PageBudget(maxBytes)
    const rows = budget.fill(keys, (key) => toIndexedTimer(this.#byKey.get(key)!), maxRows)
    return { rows, more: rows.length >= maxRows || rows.length < keys.length, now: this.#clock.get()![0] }
  }

  postpone(failures: readonly TimerFailure[]): void {
    for (const { stream, name, token, wakeAt, attempts, error } of failures) {
      const keys = this.#streams.find(stream)
      if (keys) this.#postpone.run(wakeAt, attempts, error, keys[0], name, token)
    }
  }

  summarize(scope: TimerScope, dueBy: number, { maxCount, maxFailures }: SummaryLimits): TimerSummary {
    const count = (query: Statement<[number]>, ...values: number[]): number =>
      contextsOf(scope).reduce((sum, context) => sum + query.get(...context, ...values, maxCount - sum)![0], 0)
    const failures = firstKeys(this.#failing, scope, [], maxFailures).map((key) => {
      const tuple = this.#byKey.get(key)!
      return { ...toIndexedTimer(tuple), error: tuple[11]! }
    })
    return { overdue: count(this.#countOverdue, dueBy), failing: count(this.#countFailing), failures }
  }
}

/** The values of `IN_CONTEXT` for each context. */
function contextsOf({ service, contexts }: TimerScope): string[][] {
  return contexts.map(({ context, partitions }) => [service, context, JSON.stringify(partitions)])
}

/** Merges the first timers of each context. It reads only an index, so no definition past the page is ever read. */
function firstKeys(query: Statement<Place>, scope: TimerScope, values: readonly number[], limit: number): number[] {
  const places = contextsOf(scope).flatMap((context) => query.all(...context, ...values, limit))
  places.sort((a, b) => a[0] - b[0] || a[1] - b[1])
  return places.slice(0, limit).map(([, , key]) => key)
}

function toIndexedTimer(tuple: IndexedTuple): IndexedTimer {
  const [name, token, dueAt, position, definition, context, aggregate, id, partition, wakeAt, attempts] = tuple
  return { context, aggregate, id, partition, name, token, dueAt, wakeAt, position, attempts, definition }
}
