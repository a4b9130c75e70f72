// One run: start, load and faults, recovery, and the checks of its history.
import { errorText } from '@wow/cluster-core/toolkit'
import { TestCluster } from '../cluster/test-cluster.ts'
import { checkHistory } from '../history/check-history.ts'
import type { LoggedRow, SendRecord } from '../history/history.ts'
import { readLog } from '../history/read-log.ts'
import { Callers } from './callers.ts'
import { Erasers } from './erasers.ts'
import { Fleet } from './fleet.ts'
import { Journal } from './journal.ts'
import { LogWatch } from './log-watch.ts'
import { writeLongHistory } from './long-history.ts'
import { OpenCalls } from './open-calls.ts'
import { OwnerWatch } from './owner-watch.ts'
import { expectSoon } from './waiting.ts'
import type { Plan } from './plan.ts'
import { Readers } from './readers.ts'
import { Recovery, type Actors } from './recovery.ts'
import { RetentionScenario } from './retention/retention-scenario.ts'
import { Revisions } from './revisions.ts'
import { Rewinder } from './rewinder.ts'
import { SCHEDULE_CONTEXT, ScheduleWatch } from './schedule-watch.ts'
import { FaultInjector } from './fault-injector.ts'
import { Subscribers } from './subscriptions/subscribers.ts'
import { mayCauseRepeats, subscriptionViolations } from './subscriptions/subscription-checks.ts'
import { TimerWatch } from './timer-watch.ts'
import { Watchers } from './watchers/watchers.ts'
import type { World } from './world.ts'

/** A fault that has ended can still have delayed messages and late commits on their way. */
const LATE_EFFECTS_MS = 6500

export class Simulation {
  readonly journal = new Journal()
  readonly #world: World
  readonly #actors: Actors
  readonly #owners: OwnerWatch
  #claimsHoldUntil = Infinity

  constructor(plan: Plan) {
    const { journal } = this
    const cluster = new TestCluster(
      { ...plan.options, aggregates: plan.workloads.map(({ aggregate }) => aggregate) },
      {
        onReply: (reply) => {
          if (reply.refused !== undefined) journal.count('refusals', reply.refused)
          this.#actors.callers.noteReply(reply)
        },
        // A node starts to accept a partition only after it acquires a lease.
        onStoreAnswer: (method) => method === 'acquire' && this.#owners.checkSoon(),
      },
    )
    journal.clock = cluster.clock
    const log = new LogWatch(cluster.store.log, journal)
    const revisions = new Revisions(cluster, journal)
    const world = {
      plan,
      cluster,
      journal,
      log,
      revisions,
      calls: new OpenCalls(cluster, journal),
      unsubscribed: new Set<string>(),
    }
    const callers = new Callers(world)
    const { sends } = callers
    const subscribers = new Subscribers(world, sends)
    this.#world = world
    this.#owners = new OwnerWatch(cluster, journal)
    const timers = new TimerWatch(world)
    const schedule = plan.hasSchedule ? new ScheduleWatch(world, timers.clock) : undefined
    const bringLatecomer = (): Promise<void> =>
      fleet.start('node', { isOlder: false, hasSubscriptions: true, hasLatecomer: true })
    const retention = plan.retention && new RetentionScenario(world, plan.retention, timers.clock, bringLatecomer)
    const fleet: Fleet = new Fleet(world, { sends, subscribers, timers, schedule, retention, owners: this.#owners })
    this.#actors = {
      fleet,
      callers,
      subscribers,
      timers,
      schedule,
      retention,
      readers: new Readers(world, sends),
      erasers: new Erasers(world),
      watchers: new Watchers(world),
    }
  }

  /** `faults` are the numbers of the planned faults to carry out. */
  async run(faults: readonly number[]): Promise<void> {
    const { cluster, plan } = this.#world
    const { fleet } = this.#actors
    const { longHistory } = plan
    const earlierSends = longHistory ? await writeLongHistory(cluster, longHistory.id, longHistory.length) : []
    // The first node registers the subscriptions, so that those which start from now miss nothing.
    const nodes = Array.from({ length: plan.options.nodes }, (_, index) =>
      fleet.start('node', index === 0 ? { hasSubscriptions: true } : {}),
    )
    await cluster.run(Promise.all(nodes.concat(Array.from({ length: plan.clients }, () => fleet.start('client')))))
    const recovery = new Recovery(this.#world, this.#actors)
    try {
      await this.#runCallsAndFaults(faults)
      if (faults.length > 0) await cluster.advance(LATE_EFFECTS_MS)
      await recovery.run()
    } catch (error) {
      this.journal.violate('no-progress', errorText(error))
    }
    await this.#check(earlierSends, faults, recovery.repeatsFrom)
  }

  async #runCallsAndFaults(faults: readonly number[]): Promise<void> {
    const { plan, cluster, calls } = this.#world
    const { fleet, callers, readers, erasers, subscribers, timers, watchers, retention } = this.#actors
    const rewinder = new Rewinder(this.#world, callers, [subscribers.checkpoints, ...(retention ? [retention] : [])])
    const injector = new FaultInjector(cluster, this.journal, {
      start: (role) => void fleet.start(role),
      deploy: (deploy, one) => fleet.deploy(deploy, one),
      erase: (erasure, caller) => void erasers.erase(caller, erasure),
      storeClockStepped: () => {
        this.#owners.pausedUntil = cluster.clock.now() + plan.options.leaseTtlMs
        timers.clock.noteStep()
      },
      backUpLog: (dice) => rewinder.backUp(dice),
      breakSubscription: (fault, pick) => subscribers.inject(fault, pick),
      disturbRetention: (fault, caller) => retention!.inject(fault, caller),
    })
    for (const call of plan.calls) (call.command ? callers : readers).schedule(call)
    for (const watcher of plan.watchers) watchers.schedule(watcher)
    retention?.scheduleCalls()
    for (const leap of plan.leaps) timers.schedule(leap)
    for (const number of faults) injector.schedule(plan.faults[number - 1]!, number)
    await expectSoon(cluster, 'Calls are still open', () => injector.pending + fleet.starting === 0 && !calls.busy)
    this.#claimsHoldUntil = injector.claimsHoldUntil
  }

  async #check(earlierSends: readonly SendRecord[], faults: readonly number[], repeatsFrom: number): Promise<void> {
    const { plan, cluster, journal, log } = this.#world
    const { callers, readers, erasers, subscribers, timers, schedule } = this.#actors
    const [{ service, partitions }, { sends }, { reads }, { erasures }] = [cluster, callers, readers, erasers]
    const contexts = [...new Set(plan.workloads.map(({ aggregate }) => aggregate.context)), SCHEDULE_CONTEXT]
    const rows = log.restore(await readLog(cluster.store.log, { service, contexts, partitions }))
    for (const erasure of erasures) if (erasure.result?.status === 'committed') await erasers.checkStore(erasure)
    await timers.checkIndex(rows)
    timers.countCoverage(rows)
    await this.#actors.retention?.check()
    const carriedOut = faults.map((number) => plan.faults[number - 1]!)
    if (!carriedOut.some((fault) => mayCauseRepeats(fault, '', plan))) schedule?.checkRunsOnce(repeatsFrom)
    // The kernel sends a schedule's commands itself, so no send accounts for their rows.
    const ofWorkloads = (all: readonly LoggedRow[]): LoggedRow[] =>
      all.filter(({ context }) => context !== SCHEDULE_CONTEXT)
    const violations = await checkHistory({
      subjects: plan.workloads,
      sends: earlierSends.concat(sends),
      reads,
      erasures,
      firings: timers.firings,
      rows: ofWorkloads(rows),
      rewinds: log.rewinds.map(({ at, before, after }) => ({
        at,
        before: ofWorkloads(before),
        after: ofWorkloads(after),
      })),
    })
    const ofSubscriptions = subscriptionViolations(this.#world, subscribers.histories, {
      sends,
      erasures,
      faults: carriedOut,
      claimsHoldUntil: this.#claimsHoldUntil,
      repeatsFrom,
    })
    for (const { kind, message } of [...violations, ...ofSubscriptions]) journal.violate(kind, message)
    journal.note('end', `${sends.length} sends, ${reads.length} reads, ${rows.length} rows`)
  }
}
