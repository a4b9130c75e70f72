// Brings the aggregates' timers to fire within a run, and checks that none is lost and that the index agrees with the log.
import { isDeepStrictEqual } from 'node:util'
import type { IndexedTimer, StoredTimer, TimerFailure } from '@wow/kernel'
import {
  keyOf,
  TOMBSTONE,
  type DecisionRecord,
  type FiringRecord,
  type LoggedRow,
  type Target,
} from '../history/history.ts'
import { show } from '../history/show.ts'
import { TimerLedger, type LoggedTimer } from '../history/timer-ledger.ts'
import type { PlannedLeap } from './plan.ts'
import { SCHEDULE_CONTEXT } from './schedule-watch.ts'
import { TimerClock } from './timer-clock.ts'
import { MAX_WAIT_MS, soon } from './waiting.ts'
import { HELD } from './watched-aggregate.ts'
import type { World } from './world.ts'

/** A timer that is due later than this is reached only by a leap. */
const SOON_MS = 3000
const MAX_LEAP_MS = 10 * 366 * 86_400_000
/** A timer that has often failed pauses for up to a minute. */
const MAX_FIRING_WAIT_MS = 60_000 + MAX_WAIT_MS
const ALL_TIMES = { after: { wakeAt: Number.MIN_SAFE_INTEGER, token: 0 }, until: Number.MAX_SAFE_INTEGER }
const WHOLE = { maxRows: Infinity, maxBytes: Infinity }

type PlacedTimer = LoggedTimer & Target

export class TimerWatch {
  readonly clock: TimerClock
  /** While set, a timer's decide says `retryLater`. Recurring timers would otherwise never let the cluster come to rest. */
  isHolding = false
  #hasDrained = false
  readonly #firings = new Map<string, FiringRecord & { readonly decisions: DecisionRecord[] }>()
  /** By token, why each timer last failed. */
  readonly #errors = new Map<number, string>()

  constructor(private readonly world: World) {
    this.clock = new TimerClock(world.cluster)
    const { timers } = world.cluster.store.log
    const postpone = timers.postpone.bind(timers)
    timers.postpone = (failures) => {
      for (const failure of failures) if (!failure.error.endsWith(HELD)) this.#noteFailure(failure)
      return postpone(failures)
    }
  }

  get firings(): FiringRecord[] {
    return [...this.#firings.values()]
  }

  noteDecision(requestId: string, decision: DecisionRecord): void {
    if (!this.#firings.has(requestId)) this.#firings.set(requestId, { requestId, decisions: [] })
    this.#firings.get(requestId)!.decisions.push(decision)
  }

  /** Leaps to just before one of the distant timers, so that it fires among the faults. */
  schedule({ atMs, pick, leadMs }: PlannedLeap): void {
    this.world.cluster.clock.setTimer(atMs, () => {
      const distant = this.#reachable().filter(({ dueAt }) => dueAt > this.clock.now + SOON_MS)
      if (distant.length > 0) this.#leapTo(distant[pick % distant.length]!.dueAt - leadMs)
    })
  }

  /** Once the faults have ended: each pending timer must end, unless its own command is at fault. Then timers are held. */
  async drain(): Promise<void> {
    const { cluster, journal } = this.world
    if (this.#hasDrained) return
    this.#hasDrained = true
    this.isHolding = false
    await this.checkIndex(this.world.log.rows)
    this.#errors.clear()
    let left = this.#reachable()
    const lastDueAt = Math.max(...left.map(({ dueAt }) => dueAt))
    if (lastDueAt > this.clock.now + SOON_MS) this.#leapTo(lastDueAt)
    const isDrained = (): boolean => {
      const pending = new Set(this.#reachable().map(({ token }) => token))
      left = left.filter(({ token }) => pending.has(token) && !isDeclined(this.#errors.get(token)))
      return left.length === 0
    }
    await soon(cluster, isDrained, MAX_FIRING_WAIT_MS)
    this.isHolding = true
    for (const { aggregate, id, name, position, token } of left) {
      const cause = this.#errors.has(token) ? `. It fails with ${this.#errors.get(token)}` : ''
      const timer = `The timer "${name}" of row ${position} of ${aggregate} ${id}`
      journal.violate('timer-lost', `${timer} is due, but has not fired after ${MAX_FIRING_WAIT_MS} ms${cause}`)
    }
  }

  /** `rows` is the whole log as it is now. */
  async checkIndex(rows: readonly LoggedRow[]): Promise<void> {
    const { cluster, plan, journal } = this.world
    const partitions = Array.from({ length: cluster.partitions }, (_, partition) => partition)
    const contexts = [...new Set(plan.workloads.map(({ aggregate }) => aggregate.context)), SCHEDULE_CONTEXT]
    const scope = { service: cluster.service, contexts: contexts.map((context) => ({ context, partitions })) }
    const indexed = (await cluster.store.log.timers.listByTime(scope, ALL_TIMES, WHOLE)).rows
    const compare = (some: readonly (IndexedTimer | PlacedTimer)[], others: typeof some, problem: string): void => {
      const byToken = new Map(others.map((timer) => [timer.token, identityOf(timer)]))
      for (const timer of some.map(identityOf))
        if (!isDeepStrictEqual(byToken.get(timer.token), timer))
          journal.violate('wrong-timer-index', `${problem}: ${show(timer)}`)
    }
    const logged = pendingIn(rows)
    compare(logged, indexed, 'The index lacks a timer that is pending in the log')
    compare(indexed, logged, 'The index has a timer that is not pending in the log')
  }

  countCoverage(rows: readonly LoggedRow[]): void {
    const { journal } = this.world
    for (const own of Map.groupBy(rows, keyOf).values()) {
      for (const [timer, { how, position }] of new TimerLedger(own).ends) {
        journal.count('timers', `${how} timer`)
        if (how !== 'fired') continue
        const [setter, firing] = [own[timer.position - 1], own[position - 1]]
        if (timer.everyMs ?? timer.cron) journal.count('timers', timer.cron ? 'cron tick' : 'periodic tick')
        if (setter?.writer !== firing?.writer) journal.count('timers', 'fired on another node')
        if (timer.revision !== firing?.revision) journal.count('timers', 'fired by newer code')
      }
    }
  }

  #reachable(): PlacedTimer[] {
    return pendingIn(this.world.log.rows).filter(({ dueAt }) => dueAt <= this.clock.now + MAX_LEAP_MS)
  }

  #leapTo(time: number): void {
    const byMs = Math.ceil(time - this.clock.now)
    this.world.journal.note('clocks', `leap ahead by ${byMs} ms`)
    this.world.journal.count('timers', 'leap to a timer')
    this.clock.leap(byMs)
  }

  #noteFailure({ stream, name, token, error }: TimerFailure): void {
    const { journal, plan } = this.world
    const [code] = error.split(':')
    journal.note('store', `postpones the timer ${name} of ${stream.id}: ${code}`)
    journal.count('timers', 'postponed timer')
    this.#errors.set(token, error)
    const mayFail = plan.workloads.some(
      ({ aggregate, mayFail }) =>
        mayFail && aggregate.context === stream.context && aggregate.name === stream.aggregate,
    )
    if (code === 'FAILED' && !mayFail) journal.violate('threw', `The timer "${name}" of ${stream.id}: ${error}`)
  }
}

/** Its command reached the aggregate's own code, which did not let it be logged. */
function isDeclined(error = ''): boolean {
  return /^(FAILED|RETRY_LATER):/.test(error)
}

function pendingIn(rows: readonly LoggedRow[]): PlacedTimer[] {
  const relevant = rows.filter(({ timers, kind }) => timers !== null || kind === TOMBSTONE)
  return [...Map.groupBy(relevant, keyOf).values()].flatMap((own) => {
    const { context, aggregate, id } = own[0]!
    return Array.from(new TimerLedger(own).pending.values(), (timer) => ({ ...timer, context, aggregate, id }))
  })
}

function identityOf(timer: IndexedTimer | PlacedTimer): Omit<StoredTimer, 'definition'> & Target {
  const { context, aggregate, id, name, token, dueAt, position } = timer
  return { context, aggregate, id, name, token, dueAt, position }
}
