import { defineReaction, type ReactionContext, type ReactionDefinition } from '@wow/kernel'
import { defineSubscription, type DeliveredEvent, type HandlerContext, type SubscriptionDefinition } from '@wow/kernel'
import { Bank, type BankNode } from '../../kernel/testing/bank.ts'

type Events = Bank['account']['events']
export type BankEvent = DeliveredEvent<Events>
export type FollowerOptions = Partial<SubscriptionDefinition<Events>>

/** A subscription that records what it is given, and whose handler a test can replace. */
export class Follower {
  /** The events of every call, and of those that returned. */
  readonly offered: BankEvent[][] = []
  readonly handled: BankEvent[] = []
  readonly subscription
  handle: (events: BankEvent[], context: HandlerContext) => unknown = () => {}

  constructor(bank: Bank, options: FollowerOptions = {}) {
    this.subscription = defineSubscription<Events>({
      name: 'follower',
      aggregate: bank.account,
      from: 'start',
      handle: async (events, context) => {
        this.offered.push(events)
        await this.handle(events, context)
        this.handled.push(...events)
      },
      ...options,
    })
  }

  versions(id: string): number[] {
    return this.handled.filter((event) => event.id === id).map(({ version }) => version)
  }

  /** Throws for a batch with that event, until the returned function is called. */
  poison(id: string, version = 1): () => void {
    this.handle = (events) => {
      if (events.some((event) => event.id === id && event.version === version)) throw new Error('cannot digest it')
    }
    return () => void (this.handle = () => {})
  }
}

export async function followed(options: FollowerOptions = {}, nodeCount = 1) {
  const bank = new Bank()
  const follower = new Follower(bank, options)
  const subscriptions = [follower.subscription]
  const nodes = []
  while (nodes.length < nodeCount) nodes.push(await bank.start({ subscriptions }))
  return { bank, follower, subscriptions, nodes, node: nodes[0]!, waitFor: subscriptions }
}

export const one = { amount: 1 }

/** A log with deposits that no node has handled yet, made in turns over the ids. */
export async function backlogged(
  deposits: number,
  { ids = deposits, ...options }: FollowerOptions & { ids?: number } = {},
) {
  const bank = new Bank()
  const follower = new Follower(bank, options)
  for (let index = 0; index < deposits; index++)
    await bank.depositElsewhere(`id-${index % ids}`, 1, { time: bank.clock.wallNow() })
  return { bank, follower, start: () => bank.start({ subscriptions: [follower.subscription] }) }
}

/** The node that runs the first subscription, which must be an ordered one. */
export function workerAmong(nodes: readonly BankNode[]): BankNode {
  return nodes.find((node) => node.status().subscriptions[0]!.partitions > 0)!
}

export type ReactorOptions = Partial<Omit<ReactionDefinition<Bank['account']>, 'aggregate' | 'aggregates'>>

/** As a follower, for a reaction. */
export class Reactor {
  readonly offered: BankEvent[] = []
  readonly handled: BankEvent[] = []
  readonly subscription
  handle: (event: BankEvent, context: ReactionContext) => unknown = () => {}

  constructor(bank: Bank, options: ReactorOptions = {}) {
    this.subscription = defineReaction({
      name: 'follower',
      aggregates: [bank.account],
      from: 'start',
      handle: async (event, context) => {
        this.offered.push(event)
        await this.handle(event, context)
        this.handled.push(event)
      },
      ...options,
    })
  }

  versions(id: string): number[] {
    return this.handled.filter((event) => event.id === id).map(({ version }) => version)
  }
}

export async function reacting(options: ReactorOptions = {}, nodeCount = 1) {
  const bank = new Bank()
  const reactor = new Reactor(bank, options)
  const subscriptions = [reactor.subscription]
  const nodes = []
  while (nodes.length < nodeCount) nodes.push(await bank.start({ subscriptions }))
  return { bank, reactor, subscriptions, nodes, node: nodes[0]!, waitFor: subscriptions }
}
