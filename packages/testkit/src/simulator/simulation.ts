// One run: start, load and faults, recovery, stop, and the checks at each stage.
import type { DegradeReason, Notice } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import type { DecideContext } from '@wow/kernel'
import { TestCluster, type TestNodeOptions } from '../cluster/test-cluster.ts'
import type { TestNode } from '../cluster/test-node.ts'
import type { VirtualProcess } from '../cluster/virtual-process.ts'
import { claimsARow } from '../history/answer-checks.ts'
import { checkHistory } from '../history/check-history.ts'
import type { DecisionRecord } from '../history/history.ts'
import { readLog } from '../history/read-log.ts'
import { Callers, waitOutcomeOf } from './callers.ts'
import { Journal } from './journal.ts'
import type { Plan } from './plan.ts'
import { Saboteur } from './saboteur.ts'
import { Followers } from './subscriptions/followers.ts'
import { watchedAggregate, type Watch } from './watched-aggregate.ts'
import type { Workload } from './workload.ts'

/** Far more than any bounded wait in a run can take. */
const PATIENCE_MS = 60_000
const STEP_MS = 100
const LONGEST_LOAD_MS = 10_000
/** A fault that has ended can still have delayed messages and late commits on their way. */
const AFTERMATH_MS = 6500

export class Simulation {
  readonly journal = new Journal()
  readonly #cluster: TestCluster
  readonly #callers: Callers
  readonly #followers: Followers
  #joining = 0
  #storeClockSteadyFrom = 0
  #calm = false
  #ownersCheckIsDue = false

  constructor(
    private readonly plan: Plan,
    private readonly workloads: readonly Workload[],
  ) {
    this.#cluster = new TestCluster(
      { ...plan.options, aggregates: workloads.map(({ aggregate }) => aggregate) },
      {
        onReply: (reply) => {
          if (reply.refused !== undefined) this.journal.count('refusals', reply.refused)
          this.#callers.noteReply(reply)
        },
        // Only an acquisition makes a node start to accept.
        onStoreAnswer: (method) => method === 'acquire' && this.#checkOwnersSoon(),
      },
    )
    this.journal.clock = this.#cluster.clock
    this.#callers = new Callers(this.#cluster, this.journal, plan.subscriptions)
    this.#followers = new Followers({
      subscriptions: plan.subscriptions,
      cluster: this.#cluster,
      journal: this.journal,
      sends: this.#callers.sends,
    })
  }

  /** `faults` are the numbers of the planned faults to carry out. */
  async run(faults: readonly number[]): Promise<void> {
    const cluster = this.#cluster
    await cluster.run(Promise.all(Array.from({ length: this.plan.options.nodes }, () => this.#join())))
    try {
      await this.#loadAndStrike(faults)
      if (faults.length > 0) await cluster.advance(AFTERMATH_MS)
      await this.#recover()
      await this.#stop()
    } catch (error) {
      this.journal.violate('no-progress', errorText(error))
    }
    const { service, partitions } = cluster
    const contexts = [...new Set(this.workloads.map(({ aggregate }) => aggregate.context))]
    const rows = await readLog(cluster.store.log, { service, contexts, partitions })
    const { sends, reads } = this.#callers
    const violations = await checkHistory({ subjects: this.workloads, sends, reads, rows })
    for (const { kind, message } of violations.concat(this.#followers.violations(rows)))
      this.journal.violate(kind, message)
    this.journal.note('end', `${sends.length} sends, ${reads.length} reads, ${rows.length} rows`)
  }

  async #loadAndStrike(faults: readonly number[]): Promise<void> {
    const { plan } = this
    const saboteur = new Saboteur(this.#cluster, this.journal, {
      join: () =>
        void this.#join().catch((error: unknown) =>
          this.journal.violate('threw', `A join failed: ${errorText(error)}`),
        ),
      storeClockStepped: () => (this.#storeClockSteadyFrom = this.#cluster.clock.now() + plan.options.leaseTtlMs),
      strikeSubscription: (fault, pick) => this.#followers.strike(fault, pick),
    })
    for (const call of plan.calls) this.#callers.schedule(call)
    for (const number of faults) saboteur.schedule(plan.faults[number - 1]!, number)
    await this.#until(
      'Calls are still open',
      () => saboteur.pending === 0 && this.#joining === 0 && !this.#callers.busy,
    )
  }

  async #recover(): Promise<void> {
    const cluster = this.#cluster
    this.#calm = true
    this.journal.note('stage', 'the faults have ended')
    if (cluster.alive.length === 0) await cluster.run(this.#join())
    await this.#until('A node has not finished stopping', () =>
      cluster.nodes.every((node) => node.alive || node.membership === 'left' || node.process.state === 'killed'),
    )
    await this.#until('The owners have not settled', () => cluster.settled)
    await this.#finishWork()
    await this.#until('Members are still unreachable', () =>
      cluster.alive.every((node) => node.status().unreachable.length === 0),
    )
    for (const node of cluster.alive) await this.#probe(node)
    await this.#finishWork()
  }

  async #finishWork(): Promise<void> {
    await this.#followers.catchUp(PATIENCE_MS)
    await this.#until('Work is left over', () => this.#leftOvers().length === 0, 'left-over')
  }

  /** Sends commands until the aggregate's rules let one be logged, and then reads. */
  async #probe(node: TestNode): Promise<void> {
    const calls = this.plan.calls
      .filter(({ command }) => command)
      .map((call) => ({ ...call, timeoutMs: PATIENCE_MS / 2 }))
    let code: string | undefined
    for (const [index, call] of calls.entries()) {
      code = await this.#unlessBusy(async () => {
        const awaited = this.#callers.awaitable(call)
        const options = { requestId: `probe-${node.name}-${index}`, waitFor: awaited.length > 0 ? awaited : undefined }
        const result = await this.#callers.send(node, call, options)
        if (waitOutcomeOf(result) === 'timeout') return 'committed, but not handled in time'
        return claimsARow(result) ? undefined : (result?.code ?? 'thrown')
      })
      if (code !== 'INVALID' && code !== 'FAILED' && code !== 'RETRY_LATER') break
    }
    code ??= await this.#unlessBusy(() => this.#callers.read(node, calls[0]!))
    if (code) this.journal.violate('no-progress', `After the faults, a call through ${node.name} was ${code}`)
  }

  /** An owner's first load of a long history may outlast a tight `forwardTimeoutMs`. No other failure is excused. */
  async #unlessBusy(call: () => Promise<string | undefined>): Promise<string | undefined> {
    const until = this.#cluster.clock.now() + LONGEST_LOAD_MS
    for (;;) {
      const code = await this.#cluster.run(call())
      if (code !== 'BUSY' || this.#cluster.clock.now() >= until) return code
      await this.#cluster.advance(STEP_MS)
    }
  }

  async #stop(): Promise<void> {
    const cluster = this.#cluster
    this.journal.note('stage', 'all nodes stop')
    await cluster.stop()
    await cluster.advance(0)
    for (const { name, process } of cluster.nodes) {
      if (process.state === 'killed' || process.pendingTimers === 0) continue
      this.journal.violate('left-over', `${name} has stopped, and still has ${process.pendingTimers} timers`)
    }
    // Calls that commit late must have done so before the log is read.
    await cluster.advance(PATIENCE_MS)
  }

  #leftOvers(): string[] {
    return this.#cluster.alive.flatMap((node) => {
      const { inFlight, activeAggregates: lanes, waits, subscriptions } = node.status()
      const setAside = subscriptions.reduce((sum, each) => sum + each.parkedCount + each.retryingCount, 0)
      const counts = Object.entries({
        reservations: node.channel.reservations,
        lanes,
        waits,
        'aggregates set aside': setAside,
        ...inFlight,
      })
      return counts.filter(([, count]) => count > 0).map(([what, count]) => `${node.name} has ${count} ${what}`)
    })
  }

  async #until(complaint: string, condition: () => boolean, kind?: 'left-over'): Promise<void> {
    for (let waitedMs = 0; !condition(); waitedMs += STEP_MS) {
      if (waitedMs >= PATIENCE_MS && kind) return this.journal.violate(kind, this.#leftOvers().join(', '))
      if (waitedMs >= PATIENCE_MS) throw new Error(`${complaint} after ${PATIENCE_MS} ms`)
      await this.#cluster.advance(STEP_MS)
    }
  }

  async #join(): Promise<void> {
    this.#joining++
    try {
      const { name } = await this.#cluster.join((...node) => this.#optionsOf(...node))
      this.journal.note(name, 'has joined')
      this.#checkOwnersSoon()
    } finally {
      this.#joining--
    }
  }

  #optionsOf(name: string, process: VirtualProcess): TestNodeOptions {
    const { journal, plan } = this
    const watch: Watch = {
      clock: process,
      ioMs: () => (this.#calm ? 0 : process.random() < 0.02 ? Infinity : process.random() * plan.ioMs),
      onDecide: (state: unknown, { requestId, meta, attempt }: DecideContext): DecisionRecord => {
        const record = { node: name, state, attempt }
        const send = this.#callers.sends[Number(meta.send)]!
        send.decisions.push(record)
        // A reaction does not know its own.
        send.requestId ||= requestId
        journal.note(name, `decides ${requestId}#${meta.send}${attempt > 1 ? `, attempt ${attempt}` : ''}`)
        return record
      },
    }
    return {
      aggregates: this.workloads.map(({ aggregate }) => watchedAggregate(aggregate, watch)),
      subscriptions: this.#followers.copiesFor(name, process),
      maxBodyBytes: process.originMs % 2 === 0 ? plan.otherMaxBodyBytes : undefined,
      observer: {
        notice: ({ kind, subject = '' }: Notice) =>
          kind !== 'joined' && journal.note(name, `notices ${kind} ${subject}`),
        degraded({ kind, requestId }, reason: DegradeReason) {
          journal.count('degradeReasons', reason)
          journal.note(name, `degrades ${kind ?? requestId}: ${reason}`)
        },
      },
    }
  }

  #checkOwnersSoon(): void {
    if (this.#ownersCheckIsDue) return
    this.#ownersCheckIsDue = true
    this.#cluster.clock.defer(() => {
      this.#ownersCheckIsDue = false
      if (this.#cluster.clock.now() >= this.#storeClockSteadyFrom) this.#checkOwners()
    })
  }

  /** A frozen node counts: it could thaw at this very moment. */
  #checkOwners(): void {
    const owners = new Map<string, string>()
    for (const node of this.#cluster.nodes.filter(({ process }) => process.state !== 'killed')) {
      for (const [context, partitions] of Object.entries(node.status().held)) {
        for (const key of partitions.map((partition) => `${context}/${partition}`)) {
          if (owners.has(key))
            this.journal.violate('two-owners', `${owners.get(key)} and ${node.name} both accept ${key}`)
          owners.set(key, node.name)
        }
      }
    }
  }
}
