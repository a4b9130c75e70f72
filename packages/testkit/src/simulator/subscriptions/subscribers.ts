// The subscriptions of one run: it gives each node its copies, and acts as their operator.
import type { Heal } from '@wow/channel-memory'
import type {
  SetAside,
  SomeAggregate,
  Subscription,
  SubscriptionControl,
  SubscriptionKey,
  SubscriptionStatus,
} from '@wow/kernel'
import type { VirtualProcess } from '../../cluster/virtual-process.ts'
import type { SubscriptionHistory } from '../../history/deliveries.ts'
import type { OpenSend } from '../callers.ts'
import type { World } from '../world.ts'
import { CheckpointWatch } from './checkpoint-watch.ts'
import { HandlerFaults } from './handler-faults.ts'
import { Reactions } from './reactions.ts'
import type { SubscriptionFault } from './subscription-plan.ts'
import { watchedSubscription, type SubscriptionWatch } from './watched-subscription.ts'

const STEP_MS = 200

export class Subscribers {
  readonly checkpoints: CheckpointWatch
  readonly #byName = new Map<string, Pick<SubscriptionWatch, 'history' | 'faults' | 'openCalls'>>()
  readonly #reactions: Reactions

  constructor(
    private readonly world: World,
    sends: OpenSend[],
  ) {
    const { plan, cluster, journal } = world
    this.#reactions = new Reactions(sends, journal)
    for (const subscription of plan.subscriptions) {
      const history = { subscription, deliveries: [], setAside: [], skips: [], resets: [], claims: [] }
      this.#byName.set(subscription.name, { history, faults: new HandlerFaults(cluster.clock), openCalls: new Map() })
    }
    const historyOf = (name: string): SubscriptionHistory | undefined => this.#byName.get(name)?.history
    this.checkpoints = new CheckpointWatch(cluster.store.log.checkpoints, historyOf, journal)
  }

  get histories(): SubscriptionHistory[] {
    return Array.from(this.#byName.values(), ({ history }) => history)
  }

  copiesFor(node: string, process: VirtualProcess, code: readonly SomeAggregate[]): Subscription[] {
    const codeOf = (asked: SomeAggregate): SomeAggregate =>
      code.find(({ context, name }) => context === asked.context && name === asked.name) ?? asked
    const shared = { node, process, codeOf, journal: this.world.journal, reactions: this.#reactions }
    return Array.from(this.#byName.values(), (own) => watchedSubscription({ ...shared, ...own }))
  }

  inject(fault: SubscriptionFault, pick: number): Heal | void {
    const { name, effect, remedy } = fault
    // Under faults the operator's calls may fail, and may have had their effect all the same.
    const operate = (call: (control: SubscriptionControl) => Promise<unknown>): void => {
      const control = this.#control(name, pick)
      if (control) call(control).catch(() => {})
    }
    if (effect === 'rebuild') return operate((control) => control.rebuild())
    const { faults } = this.#byName.get(name)!
    faults.add(fault)
    return () => {
      const poison = faults.remove(fault)
      if (effect === 'outage' && this.#isBackingOff(name)) this.world.journal.count('subscriptions', 'backed off')
      if (poison && remedy === 'skip')
        operate((control) => control.skip(poison.id, { reason: 'poison', aggregate: poison.aggregate }))
      else if (effect === 'poison') operate((control) => control.resume())
    }
  }

  /** Once the faults have ended: resumes what is parked, until no subscription has anything left to do. */
  async catchUp(limitMs: number): Promise<void> {
    const { cluster, plan, journal } = this.world
    const controls = plan.subscriptions.map(({ name }) => this.#control(name, 0)!)
    const until = cluster.clock.now() + limitMs
    for (;;) {
      // A reaction gives other subscriptions more to do, so all progress is read at one moment.
      const behind = (await this.#progress()).filter(({ isBehind }) => isBehind)
      if (behind.length === 0) return
      if (cluster.clock.now() >= until) {
        const { name, setAside } = behind[0]!
        const entry = setAside.find(({ error }) => error !== null) ?? setAside[0]
        const cause = entry ? `. It fails on ${entry.id}: ${entry.error}` : this.#errorOfWorkers(name)
        return journal.violate('no-progress', `"${name}" has not caught up after ${limitMs} ms${cause}`)
      }
      if (behind.some(({ setAside }) => setAside.some(({ parked }) => parked)))
        await cluster.run(Promise.all(controls.map((control) => control.resume())))
      await cluster.advance(STEP_MS)
    }
  }

  #progress(): Promise<{ name: string; setAside: readonly SetAside[]; isBehind: boolean }[]> {
    const { cluster, plan } = this.world
    return Promise.all(
      plan.subscriptions.map(async (subscription) => {
        const key = subscriptionKeyOf(cluster.service, subscription)
        const { checkpoints, setAside } = await cluster.store.log.checkpoints.read(key, {})
        const isBehind = setAside.length > 0 || checkpoints.some(({ offset, lastOffset }) => offset < lastOffset)
        return { name: key.name, setAside, isBehind }
      }),
    )
  }

  #statusesOf(name: string): SubscriptionStatus[] {
    return this.world.cluster.alive.flatMap((node) => node.status().subscriptions.filter((each) => each.name === name))
  }

  #isBackingOff(name: string): boolean {
    return this.#statusesOf(name).some(({ isBackingOff }) => isBackingOff)
  }

  #errorOfWorkers(name: string): string {
    const failing = this.#statusesOf(name).find(({ error }) => error !== null)
    return failing ? `. It fails with: ${failing.error}` : ''
  }

  #control(name: string, pick: number): SubscriptionControl | undefined {
    const { cluster, unsubscribed } = this.world
    const able = cluster.alive.filter((node) => node.process.state === 'running' && !unsubscribed.has(node.name))
    return able[pick % able.length]?.subscription(name)
  }
}

function subscriptionKeyOf(service: string, { name, aggregates }: Subscription): SubscriptionKey {
  return { service, name, kinds: aggregates.map((each) => ({ context: each.context, aggregate: each.name })) }
}
