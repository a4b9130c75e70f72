// A cluster of `joinCluster` nodes, without the kernel.
import { partitionOf, type CommandInput, type Execute } from '@wow/cluster-core'
import { ChatNode, CONTEXT, PARTITIONS, type ChatNodeOptions, type Run } from './chat-node.ts'
import { VirtualCluster } from './harness.ts'
import { sleep } from './sleep.ts'

export class ChatCluster extends VirtualCluster<ChatNode, never> {
  readonly runs: Run[] = []
  #named = 0

  constructor(
    private readonly shared: ChatNodeOptions = {},
    { seed = 1, jitterMs = 0 } = {},
  ) {
    const partitions = shared.partitions ?? PARTITIONS
    super({ seed, partitions, network: { latencyMs: 1, jitterMs }, travel: (clock) => sleep(clock, 1) })
  }

  /** A node that has not joined yet. They are named a, b, c and so on. */
  create(ownOptions: ChatNodeOptions = {}): ChatNode {
    const { channel, ...options } = { ...this.shared, ...ownOptions }
    const machine = this.createMachine(String.fromCodePoint(97 + this.#named++), channel)
    return new ChatNode(machine, this.clock, machine.storeLink.to(this.store).leases, this.runs, options)
  }

  async start(node: ChatNode | ChatNodeOptions = {}): Promise<ChatNode> {
    const joined = await this.run((node instanceof ChatNode ? node : this.create(node)).join())
    this.nodes.push(joined)
    return joined
  }

  /** Starts nodes until there are so many, and lets them settle. */
  async grow(count: number): Promise<[ChatNode, ChatNode, ChatNode, ...ChatNode[]]> {
    while (this.alive.length < count) await this.start()
    await this.settle()
    return this.alive as never
  }

  /** Returns how long the cluster took to settle. */
  settle(): Promise<number> {
    return this.until(() => this.settled)
  }

  /** Like `clock.until`, but checks after every step that no partition is accepted by two nodes. */
  until(condition: () => boolean): Promise<number> {
    return this.clock.until(() => {
      const accepted = this.nodes.flatMap((node) => (node.process.state === 'killed' ? [] : node.held()))
      if (new Set(accepted).size < accepted.length) throw new Error(`Two nodes accept one of ${accepted.join()}`)
      return condition()
    }, 120_000)
  }

  override async advance(durationMs: number): Promise<void> {
    let done = false
    this.clock.setTimer(durationMs, () => (done = true))
    await this.until(() => done)
  }

  sleep(delayMs: number): Promise<void> {
    return sleep(this.clock, delayMs)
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
export async function senderAndOwner(senderOptions: ChatNodeOptions = {}, ownerOptions: ChatNodeOptions = {}) {
  const cluster = new ChatCluster()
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
