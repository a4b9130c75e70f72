// What an aggregate's rows say about its timers. Like the replay, it shares only the codec with the kernel.
import { decodeEvents, type FiredTimer, type LogRow, type Recurrence } from '@wow/kernel'

/** A timer as the row that set it has it. Each tick of a recurring timer is one of its own. */
export interface LoggedTimer extends FiredTimer, Recurrence {
  readonly token: number
  readonly type: string
  readonly body: unknown
  readonly revision: number
  /** Of the row that set it. */
  readonly position: number
}

export interface RowTimers {
  readonly fired: FiredTimer | undefined
  readonly set: readonly LoggedTimer[]
  readonly cancelled: readonly string[]
}

export interface TimerEnd {
  readonly how: 'fired' | 'cancelled' | 'replaced' | 'erased'
  readonly position: number
}

type StoredDefinition = Omit<LoggedTimer, 'position'> & { readonly encoded?: unknown }

export function timersOf({ timers, position }: LogRow): RowTimers {
  if (!timers) return { fired: undefined, set: [], cancelled: [] }
  const { fired, set = [], cancelled = [] } = JSON.parse(timers)
  const decoded = (set as StoredDefinition[]).map(({ body, encoded, ...timer }) => {
    // A body is encoded as an event's data is.
    const [event] = decodeEvents(JSON.stringify([{ data: body, encoded }]))
    return { ...timer, body: event!.data, position }
  })
  return { fired, set: decoded, cancelled }
}

/** The position that ends a row's `cause`. For a firing it is that of the row that set the timer. */
export function causePositionOf({ cause }: LogRow): number {
  return Number(/\d+$/.exec(cause ?? '')?.[0])
}

/** The life of each timer in one aggregate's rows. */
export class TimerLedger<Row extends LogRow = LogRow> {
  /** After the last row, by name. */
  readonly pending = new Map<string, LoggedTimer>()
  readonly ends = new Map<LoggedTimer, TimerEnd>()
  /** Each row that a timer sent. The timer is undefined if the row names one that was never set. */
  readonly firings = new Map<Row, LoggedTimer | undefined>()
  readonly #byName = new Map<string, LoggedTimer[]>()

  constructor(rows: readonly Row[]) {
    for (const row of rows) this.#add(row)
  }

  /** Whether a timer of that name was pending just before the row at the position. */
  had(name: string, position: number): boolean {
    const timer = this.#byName.get(name)?.findLast((each) => each.position < position)
    return timer !== undefined && (this.ends.get(timer)?.position ?? Infinity) >= position
  }

  #add(row: Row): void {
    const end = (name: string, how: TimerEnd['how']): void => {
      const timer = this.pending.get(name)
      if (timer) this.ends.set(timer, { how, position: row.position })
      this.pending.delete(name)
    }
    if (row.kind === 'erased') for (const name of this.pending.keys()) end(name, 'erased')
    const { fired, set, cancelled } = timersOf(row)
    if (fired) {
      const setAt = causePositionOf(row)
      const timer = this.#byName
        .get(fired.name)
        ?.findLast(({ position, dueAt }) => position === setAt && dueAt === fired.dueAt)
      this.firings.set(row, timer)
      if (timer === this.pending.get(fired.name)) end(fired.name, 'fired')
    }
    for (const name of cancelled) end(name, 'cancelled')
    for (const timer of set) {
      end(timer.name, 'replaced')
      this.pending.set(timer.name, timer)
      if (!this.#byName.has(timer.name)) this.#byName.set(timer.name, [])
      this.#byName.get(timer.name)!.push(timer)
    }
  }
}
