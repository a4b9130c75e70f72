// The subscriptions of one run: it gives each node its copies, acts as their operator, and checks them at the end.
import type { Heal } from '@wow/channel-memory'
import type { SetAside, SomeAggregate, Subscription, SubscriptionControl } from '@wow/kernel'
import type { TestCluster } from '../../cluster/test-cluster.ts'
import type { VirtualProcess } from '../../cluster/virtual-process.ts'
import type { SubscriptionHistory } from '../../history/deliveries.ts'
import { deliveryViolations } from '../../history/delivery-checks.ts'
import { EventTracker } from '../../history/event-tracker.ts'
import type { LoggedRow, SendRecord, Violation } from '../../history/history.ts'
import { onErasedViolations } from '../../history/on-erased-checks.ts'
import { waitViolations } from '../../history/wait-checks.ts'
import type { OpenSend } from '../callers.ts'
import type { Journal } from '../journal.ts'
import { moneyViolations, transfers } from './built-in.ts'
import { Reactions } from './reactions.ts'
import type { SubscriptionFault } from './subscription-plan.ts'
import { HandlerFaults } from './handler-faults.ts'
import { watchCheckpoints } from './watch-checkpoints.ts'
import { watchedSubscription } from './watched-subscription.ts'

const STEP_MS = 200

export interface SubscribersSetup {
  readonly subscriptions: readonly Subscription[]
  readonly cluster: TestCluster
  readonly journal: Journal
  readonly sends: OpenSend[]
}

export interface FinalRecords {
  readonly rows: readonly LoggedRow[]
  readonly erasures: readonly SendRecord[]
  readonly erasedAt: ReadonlyMap<string, number>
}

export class Subscribers {
  readonly #byName = new Map<string, { history: SubscriptionHistory; faults: HandlerFaults }>()
  readonly #reactions: Reactions

  constructor(private readonly setup: SubscribersSetup) {
    const { subscriptions, cluster, journal, sends } = setup
    this.#reactions = new Reactions(sends, journal)
    for (const { name, aggregate, onErased } of subscriptions) {
      const history = {
        name,
        aggregate,
        hasOnErased: onErased !== undefined,
        deliveries: [],
        parkings: [],
        resets: [],
      }
      this.#byName.set(name, { history, faults: new HandlerFaults(cluster.clock) })
    }
    watchCheckpoints(cluster.store.log.checkpoints, (name) => this.#byName.get(name)!.history, journal)
  }

  copiesFor(node: string, process: VirtualProcess, code: readonly SomeAggregate[]): Subscription[] {
    const codeOf = (asked: SomeAggregate): SomeAggregate =>
      code.find(({ context, name }) => context === asked.context && name === asked.name) ?? asked
    const shared = { node, process, codeOf, journal: this.setup.journal, reactions: this.#reactions }
    return this.setup.subscriptions.map((subscription) =>
      watchedSubscription(subscription, { ...shared, ...this.#byName.get(subscription.name)! }),
    )
  }

  inject(fault: SubscriptionFault, pick: number): Heal | void {
    // Under faults the operator's calls may fail, and may have had their effect all the same.
    const operate = (call: 'rebuild' | 'resume'): void =>
      void this.#control(fault.name, pick)
        ?.[call]()
        .catch(() => {})
    if (fault.effect === 'rebuild') return operate('rebuild')
    const heal = this.#byName.get(fault.name)!.faults.add(fault)
    return () => {
      heal()
      if (fault.effect === 'poison') operate('resume')
    }
  }

  /** Once the faults have ended: resumes what is parked, until no subscription has anything left to do. */
  async catchUp(limitMs: number): Promise<void> {
    const { cluster, subscriptions, journal } = this.setup
    const controls = subscriptions.map(({ name }) => this.#control(name, 0)!)
    const until = cluster.clock.now() + limitMs
    for (;;) {
      // A reaction gives other subscriptions more to do, so all progress is read at one moment.
      const behind = (await this.#progress()).filter(({ isBehind }) => isBehind)
      if (behind.length === 0) return
      if (cluster.clock.now() >= until) {
        const { name, setAside } = behind[0]!
        const cause = setAside[0] ? `. It fails on ${setAside[0].id}: ${setAside[0].error}` : ''
        return journal.violate('no-progress', `"${name}" has not caught up after ${limitMs} ms${cause}`)
      }
      if (behind.some(({ setAside }) => setAside.some(({ parked }) => parked)))
        await cluster.run(Promise.all(controls.map((control) => control.resume())))
      await cluster.advance(STEP_MS)
    }
  }

  violations({ rows, erasures, erasedAt }: FinalRecords): Violation[] {
    const { sends, subscriptions } = this.setup
    const trackers = Array.from(this.#byName.values(), ({ history }) => new EventTracker(history, rows, erasedAt))
    return [
      ...waitViolations({ sends, erasures }, trackers, rows),
      ...trackers.flatMap((each) => [...deliveryViolations(each), ...onErasedViolations(each)]),
      ...(subscriptions.some(({ handle }) => handle === transfers.handle) ? moneyViolations(rows, erasedAt) : []),
    ]
  }

  #progress(): Promise<{ name: string; setAside: readonly SetAside[]; isBehind: boolean }[]> {
    const { cluster, subscriptions } = this.setup
    const partitions = Array.from({ length: cluster.partitions }, (_, partition) => partition)
    return Promise.all(
      subscriptions.map(async ({ name, aggregate }) => {
        const key = { service: cluster.service, context: aggregate.context, aggregate: aggregate.name, name }
        const { checkpoints, setAside } = await cluster.store.log.checkpoints.read(key, { partitions })
        const isBehind = setAside.length > 0 || checkpoints.some(({ offset, lastOffset }) => offset < lastOffset)
        return { name, setAside, isBehind }
      }),
    )
  }

  #control(name: string, pick: number): SubscriptionControl | undefined {
    const running = this.setup.cluster.alive.filter(({ process }) => process.state === 'running')
    return running[pick % running.length]?.subscription(name)
  }
}
