// A small cluster of `joinCluster` nodes on the memory network, the memory store and virtual time.
import { memoryNetwork, virtualClock, type MemoryNetwork, type VirtualClock } from '@wow/channel-memory'
import { partitionOf } from '@wow/cluster-core'
import type { CommandInput, Execute, ExecuteContext, LeaseStore } from '@wow/cluster-core'
import { memoryStore } from '@wow/store-memory'
import { CONTEXT, PARTITIONS, TestNode, type TestNodeOptions } from './test-node.ts'

/** One call of `execute`. `at` is the world's time, and `deadline` the node's own. */
export interface Run extends ExecuteContext {
  readonly node: string
  readonly requestId: string
  readonly at: number
}

export class TestCluster {
  readonly clock: VirtualClock
  readonly network: MemoryNetwork
  readonly store: LeaseStore
  readonly nodes: TestNode[] = []
  readonly runs: Run[] = []
  #named = 0

  constructor(
    private readonly shared: TestNodeOptions = {},
    { seed = 1, jitterMs = 0 } = {},
  ) {
    this.clock = virtualClock({ seed })
    this.network = memoryNetwork({ seed, clock: this.clock, latencyMs: 1, jitterMs })
    this.store = memoryStore({ clock: this.clock }).leases
  }

  get alive(): TestNode[] {
    return this.nodes.filter((node) => node.alive)
  }

  /** A node that has not joined yet. They are named a, b, c and so on. */
  create(options: TestNodeOptions = {}): TestNode {
    return new TestNode(this, String.fromCodePoint(97 + this.#named++), { ...this.shared, ...options })
  }

  async start(node: TestNode | TestNodeOptions = {}): Promise<TestNode> {
    const joined = await this.clock.run((node instanceof TestNode ? node : this.create(node)).join())
    this.nodes.push(joined)
    return joined
  }

  /** Starts nodes until there are so many, and lets them settle. */
  async grow(count: number): Promise<[TestNode, TestNode, TestNode, ...TestNode[]]> {
    while (this.alive.length < count) await this.start()
    await this.settle()
    return this.alive as never
  }

  /** Moves time on until the living nodes know each other and accept every partition. Returns how long that took. */
  settle(): Promise<number> {
    return this.until(() => {
      const statuses = this.alive.map((node) => node.status())
      const accepted = statuses.flatMap(({ held }) => held[CONTEXT] ?? []).length
      const agreed = statuses.every(
        ({ settled, ready, members }) => settled && ready && members.length === statuses.length,
      )
      return agreed && accepted === (this.shared.partitions ?? PARTITIONS)
    })
  }

  /** Like the clock's, but after every step it checks that no partition is accepted by two nodes. */
  until(condition: () => boolean): Promise<number> {
    return this.clock.until(() => {
      const accepted = this.nodes.flatMap((node) => (node.process.state === 'killed' ? [] : node.held()))
      if (new Set(accepted).size < accepted.length) throw new Error(`Two nodes accept one of ${accepted.join()}`)
      return condition()
    }, 120_000)
  }

  async advance(durationMs: number): Promise<void> {
    let done = false
    this.clock.setTimer(durationMs, () => (done = true))
    await this.until(() => done)
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.clock.setTimer(delayMs, resolve))
  }

  /** An executor that commits after a while. */
  slow(delayMs: number): Execute {
    return () => this.sleep(delayMs).then(() => ({ status: 'committed' }))
  }

  /** Where the commands ran, such as `b held`. */
  places(): string[] {
    return this.runs.map(({ node, lease }) => `${node} ${lease}`)
  }
}

export function commandIn(partition: number, fields: Partial<CommandInput> = {}): CommandInput {
  for (let index = 0; ; index++) {
    const command = { context: CONTEXT, aggregate: 'room', id: `room-${index}`, type: 'post', ...fields }
    if (partitionOf(command, PARTITIONS) === partition) return command
  }
}

/** Two settled and connected nodes: `a` sends, and `b` owns the command's partition. */
export async function senderAndOwner(senderOptions: TestNodeOptions = {}, ownerOptions: TestNodeOptions = {}) {
  const cluster = new TestCluster()
  const sender = await cluster.start(senderOptions)
  const owner = await cluster.start(ownerOptions)
  await cluster.settle()
  await cluster.advance(200)
  const { clock, network } = cluster
  const link = { from: sender.address, to: owner.address }
  const [command, ownCommand] = [commandIn(owner.held()[0]!), commandIn(sender.held()[0]!)]
  return { cluster, clock, network, sender, owner, link, command, ownCommand }
}

export const never = (): Promise<never> => new Promise(() => {})
