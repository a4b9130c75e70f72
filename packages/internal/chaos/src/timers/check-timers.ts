// Works out from the alarms' events alone which timers had to fire, and compares that with those that did.
import type { Violation } from '@wow/testkit'
import type { AlarmEvent } from './alarm.ts'

export interface AlarmRow {
  readonly id: string
  readonly partition: number
  readonly event: AlarmEvent
  /** When the database inserted the row, by its own clock. */
  readonly loggedAt: number
}

export interface Firing {
  readonly partition: number
  /** From the due time, or from the set if that was logged later. */
  readonly lateMs: number
}

export interface TimerCheck {
  /** Every timer that was set, by what ended it. Those still pending are lost. */
  readonly counts: Readonly<Record<Status, number>>
  readonly firings: readonly Firing[]
  readonly mismatches: readonly Violation[]
}

type Status = 'pending' | 'fired' | 'replaced' | 'cancelled'

interface Timer {
  readonly label: string
  readonly dueAt: number
  readonly setAt: number
  status: Status
}

/** Each alarm's rows must be in the order of its history. */
export function checkTimers(rows: readonly AlarmRow[]): TimerCheck {
  const byLabel = new Map<string, Timer>()
  const latestByName = new Map<string, Timer>()
  const firings: Firing[] = []
  const mismatches: Violation[] = []

  for (const { id, partition, event, loggedAt } of rows) {
    const name = `${event.data.name} of ${id}`
    const latest = latestByName.get(name)
    if (event.type === 'cancelled') {
      if (latest?.status === 'pending') latest.status = 'cancelled'
      continue
    }
    const label = `${name} (serial ${event.data.serial})`
    if (event.type === 'set') {
      if (latest?.status === 'pending') latest.status = 'replaced'
      const timer: Timer = { label, dueAt: event.data.dueAt, setAt: loggedAt, status: 'pending' }
      byLabel.set(label, timer)
      latestByName.set(name, timer)
      continue
    }
    const timer = byLabel.get(label)
    const mismatch = wrongFiring(label, timer, loggedAt)
    if (mismatch) mismatches.push(mismatch)
    if (timer?.status !== 'pending') continue
    timer.status = 'fired'
    firings.push({ partition, lateMs: loggedAt - Math.max(timer.dueAt, timer.setAt) })
  }

  const counts = { pending: 0, fired: 0, replaced: 0, cancelled: 0 }
  for (const { label, status } of byLabel.values()) {
    counts[status]++
    if (status === 'pending') mismatches.push({ kind: 'lost', message: `${label} never fired` })
  }
  return { counts, firings, mismatches }
}

function wrongFiring(label: string, timer: Timer | undefined, firedAt: number): Violation | undefined {
  if (timer === undefined) return { kind: 'never-sent', message: `${label} fired, but was not set` }
  const { status, dueAt } = timer
  if (status === 'fired') return { kind: 'ran-twice', message: `${label} fired again` }
  if (status !== 'pending') return { kind: 'executed-after-all', message: `${label} fired after it was ${status}` }
  if (firedAt < dueAt) return { kind: 'against-the-rules', message: `${label} fired ${dueAt - firedAt} ms early` }
  return undefined
}

/** Infinity if nothing fired, so that no bar is met without evidence. */
export function worstLateMs(firings: readonly Firing[]): number {
  return firings.length === 0 ? Infinity : firings.reduce((most, { lateMs }) => Math.max(most, lateMs), 0)
}
