// Once the faults have ended, the cluster must settle, take calls again, finish its work and stop cleanly.
import type { TestCaller } from '../cluster/test-caller.ts'
import { claimsARow } from '../history/claims.ts'
import { targetOf } from './any-ref.ts'
import { awaitable, waitOutcomeOf, type Callers } from './callers.ts'
import type { Erasers } from './erasers.ts'
import type { Fleet } from './fleet.ts'
import { expectSoon, MAX_WAIT_MS, soon, STEP_MS } from './waiting.ts'
import type { Readers } from './readers.ts'
import type { RetentionScenario } from './retention/retention-scenario.ts'
import type { ScheduleWatch } from './schedule-watch.ts'
import type { Subscribers } from './subscriptions/subscribers.ts'
import type { TimerWatch } from './timer-watch.ts'
import type { Watchers } from './watchers/watchers.ts'
import type { World } from './world.ts'

const LONGEST_LOAD_MS = 10_000

export interface Actors {
  readonly fleet: Fleet
  readonly callers: Callers
  readonly readers: Readers
  readonly erasers: Erasers
  readonly subscribers: Subscribers
  readonly timers: TimerWatch
  readonly schedule: ScheduleWatch | undefined
  readonly watchers: Watchers
  readonly retention: RetentionScenario | undefined
}

export class Recovery {
  /** The line from which work may be repeated, since the last deploy gives the nodes too little time to drain. */
  repeatsFrom = Infinity

  constructor(
    private readonly world: World,
    private readonly actors: Actors,
  ) {}

  async run(): Promise<void> {
    const { cluster, journal, plan, revisions } = this.world
    const { fleet, watchers } = this.actors
    fleet.hasInstantIo = true
    journal.note('stage', 'the faults have ended')
    await this.#catchUpOnOneAbleNode()
    // Before the deploy, since a watch that moves to another node is read anew.
    await watchers.catchUp()
    if (plan.options.drainTimeoutMs !== undefined && revisions.older.size > 0) this.repeatsFrom = journal.lines.length
    fleet.deploy({ toOlder: false, everyNode: true, crashes: false })
    await this.#settle()
    await this.actors.timers.drain()
    await this.actors.schedule?.awaitNextRun()
    await this.actors.retention?.drain()
    await watchers.catchUp()
    await watchers.abortAll()
    await this.#finishWork()
    const callers = cluster.callers.filter(({ alive }) => alive)
    await expectSoon(cluster, 'Members are still unknown or unreachable', () =>
      callers
        .map((caller) => caller.status())
        .every(
          ({ unreachable, members, settled }) =>
            settled && unreachable.length === 0 && members.length === cluster.alive.length,
        ),
    )
    await expectSoon(cluster, 'A member still reports a peer as unreachable', () =>
      callers.every((caller) => Object.values(caller.status().metadata).every((each) => !each.unreachablePeers)),
    )
    await this.#settle()
    await this.#eraseAgain(callers.at(-1)!)
    for (const caller of callers) await this.#probe(caller)
    await this.#finishWork()
    await cluster.run(this.actors.readers.checkEffects(callers[0]!))
    await watchers.openAgain(callers)
    await this.#stop()
  }

  /** One node with the subscriptions and the newest code is enough, whatever the others have. */
  async #catchUpOnOneAbleNode(): Promise<void> {
    const { cluster, journal, revisions, unsubscribed, plan } = this.world
    const isAble = ({ name }: TestCaller): boolean => !revisions.older.has(name) && !unsubscribed.has(name)
    if (!cluster.alive.some(isAble)) void this.actors.fleet.start('node', { isOlder: false, hasSubscriptions: true })
    // With `busy`, nobody runs a handler's or a timer's command that an older owner refuses.
    const needsDeploy = plan.options.whenOwnerAway === 'busy' && revisions.older.size > 0
    if (plan.subscriptions.length === 0 || needsDeploy) return
    await this.#settle()
    // What an older owner passes on may time out in each try, if the other node must load it first. It fires after the deploy.
    if (plan.options.forwardTimeoutMs !== undefined && revisions.older.size > 0) this.actors.timers.isHolding = true
    else await this.actors.timers.drain()
    await this.actors.subscribers.catchUp(MAX_WAIT_MS)
    if (cluster.alive.some(({ name }) => revisions.older.has(name)))
      journal.count('subscriptions', 'caught up on a canary')
    if (cluster.alive.some(({ name }) => unsubscribed.has(name)))
      journal.count('subscriptions', 'caught up on some nodes')
  }

  async #settle(): Promise<void> {
    const { cluster } = this.world
    await expectSoon(
      cluster,
      'A node or client has not finished starting or stopping',
      () =>
        this.actors.fleet.starting === 0 &&
        cluster.callers.every(({ membership, process }) => membership !== 'leaving' || process.state === 'killed'),
    )
    await expectSoon(cluster, 'The owners have not settled', () => cluster.settled)
  }

  async #finishWork(): Promise<void> {
    const { cluster, journal } = this.world
    await this.actors.subscribers.catchUp(MAX_WAIT_MS)
    if (!(await soon(cluster, () => this.#leftOvers().length === 0)))
      journal.violate('left-over', this.#leftOvers().join(', '))
  }

  /** Repeats each erasure that did not commit, as its caller is told to. */
  async #eraseAgain(caller: TestCaller): Promise<void> {
    const { cluster, journal } = this.world
    const { erasers } = this.actors
    for (const { id } of erasers.erasures.filter(({ result }) => result?.status !== 'committed')) {
      const result = await cluster.run(
        erasers.erase(caller, { id, timeoutMs: MAX_WAIT_MS / 2, retry: true, waits: true }),
      )
      if (result?.status !== 'committed' || result.handled === false)
        journal.violate(
          'no-progress',
          `After the faults, the erasure of ${id} was ${waitOutcomeOf(result) ?? result?.code}`,
        )
    }
  }

  /** Sends commands until the aggregate's rules let one be logged, and then reads. */
  async #probe(caller: TestCaller): Promise<void> {
    const { cluster, plan, journal, log } = this.world
    const { callers, readers } = this.actors
    const calls = plan.calls
      .filter(({ command }) => command)
      .map((call) => ({
        ...call,
        id: log.isErased(targetOf(call.workload.aggregate, call.id)) ? 'spared' : call.id,
        timeoutMs: MAX_WAIT_MS / 2,
      }))
    let code: string | undefined
    for (const [index, call] of calls.entries()) {
      code = await this.#unlessBusy(async () => {
        const awaited = awaitable(this.world, caller, call.workload.aggregate)
        const options = {
          requestId: `probe-${caller.name}-${index}`,
          waitFor: awaited.length > 0 ? awaited : undefined,
        }
        const result = await callers.send(caller, call, options)
        if (waitOutcomeOf(result) === 'timeout') return 'committed, but not handled in time'
        return claimsARow(result) ? undefined : (result?.code ?? 'thrown')
      })
      if (code !== 'INVALID' && code !== 'FAILED' && code !== 'RETRY_LATER') break
    }
    // A client cannot read by itself, so it is told OWNER_AWAY if each member's load outlasts a tight `forwardTimeoutMs`.
    const mayBeAway = plan.options.forwardTimeoutMs !== undefined && cluster.alive.every((node) => node !== caller)
    code ??= await this.#unlessBusy(() => readers.read(caller, calls[0]!), mayBeAway)
    if (code) journal.violate('no-progress', `After the faults, a call through ${caller.name} was ${code}`)
  }

  /**
   * An owner's first load of a long history may outlast a tight `forwardTimeoutMs`, and with a tight answer grace its
   * reply too. A reaction's commands may fill a tight `maxInFlightPerPeer`. `mayBeAway` excuses OWNER_AWAY too.
   * No other failure is excused.
   */
  async #unlessBusy(call: () => Promise<string | undefined>, mayBeAway = false): Promise<string | undefined> {
    const { cluster, plan } = this.world
    const isTight = plan.options.forwardTimeoutMs !== undefined && plan.options.channel?.answerGraceMs !== undefined
    const mayBeFull = plan.options.whenOwnerAway === 'busy' && plan.options.maxInFlightPerPeer !== undefined
    const until = cluster.clock.now() + LONGEST_LOAD_MS
    for (;;) {
      const code = await cluster.run(call())
      const isExcused =
        code === 'BUSY' || (code === 'UNKNOWN' && isTight) || (code === 'OWNER_AWAY' && (mayBeFull || mayBeAway))
      if (!isExcused || cluster.clock.now() >= until) return code
      await cluster.advance(STEP_MS)
    }
  }

  async #stop(): Promise<void> {
    const { cluster, journal } = this.world
    journal.note('stage', 'all nodes and clients stop')
    await cluster.stop()
    await cluster.advance(0)
    for (const { name, process } of cluster.callers) {
      if (process.state === 'killed' || process.pendingTimers === 0) continue
      journal.violate('left-over', `${name} has stopped, and still has ${process.pendingTimers} timers`)
    }
    await this.actors.watchers.expectNoneLeft()
    // Calls that commit late must have done so before the log is read.
    await cluster.advance(MAX_WAIT_MS)
  }

  #leftOvers(): string[] {
    const { alive, clients } = this.world.cluster
    const ofNodes = alive.map((node) => {
      const { inFlight, activeAggregates: lanes, waits, subscriptions } = node.status()
      const setAside = subscriptions.reduce((sum, each) => sum + each.parkedCount + each.retryingCount, 0)
      return { caller: node, counts: { lanes, waits, 'aggregates set aside': setAside, ...inFlight } }
    })
    const ofClients = clients.filter((client) => client.alive).map((caller) => ({ caller, counts: {} }))
    return [...ofNodes, ...ofClients].flatMap(({ caller, counts }) =>
      Object.entries({ reservations: caller.channel.reservations, ...counts })
        .filter(([, count]) => count > 0)
        .map(([what, count]) => `${caller.name} has ${count} ${what}`),
    )
  }
}
