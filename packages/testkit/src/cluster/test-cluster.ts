import type { MemoryChannelOptions } from '@wow/channel-memory'
import { partitionOf, type Reply } from '@wow/cluster-core'
import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import { createClient, createNode, type ClientOptions, type KernelOptions, type SomeAggregate } from '@wow/kernel'
import { z } from 'zod'
import { silentLogger } from '../silent-logger.ts'
import { randomDelay } from './store-link.ts'
import { testCaller, type TestCaller, type TestNode } from './test-caller.ts'
import { VirtualCluster } from './virtual-cluster.ts'
import type { VirtualProcess } from './virtual-process.ts'

/** The options of `createNode` that the cluster does not supply. */
export type TestNodeOptions = Partial<Omit<KernelOptions, Supplied>>
export type TestClientOptions = Partial<Omit<ClientOptions, Supplied>>

type Supplied = 'store' | 'channel' | 'clock'
type OptionsOrFactory<Options> = Options | ((name: string, process: VirtualProcess) => Options)

export interface TestClusterOptions extends TestNodeOptions {
  readonly aggregates: readonly SomeAggregate[]
  /** Default: 3. */
  readonly nodes?: number
  /** Default: 1. */
  readonly seed?: number
  /** A message between nodes, or to or from the store, takes up to this long. Default: 1. */
  readonly latencyMs?: number
  readonly channel?: MemoryChannelOptions
}

/** What the simulator watches. */
export interface ClusterProbes {
  onReply?(reply: Reply): void
  onStoreAnswer?(method: string): void
}

const suppliedByCluster = z.never('is supplied by the test cluster').optional()

const NODE_ONLY = new Set(['partitions', 'whenOwnerAway', 'laneCapacity', 'maxCachedAggregates', 'maxCacheBytes'])

/** `createNode` checks the other options. */
const ownOptionsSchema = z.looseObject({
  nodes: countOption.default(3),
  seed: z.int().optional(),
  latencyMs: z.number().nonnegative().optional(),
  store: suppliedByCluster,
  clock: suppliedByCluster,
})

/** Real nodes in one process, on the memory network and store. Time moves only within `run`, `advance` and `settle`. */
export class TestCluster extends VirtualCluster<TestNode, TestCaller> {
  readonly service: string
  readonly #nodeOptions: TestNodeOptions & Pick<KernelOptions, 'aggregates'>
  readonly #channelOptions: MemoryChannelOptions | undefined
  readonly #started = { node: 0, client: 0 }

  constructor(
    { seed = 1, latencyMs = 1, nodes: _count, channel, ...nodeOptions }: TestClusterOptions,
    private readonly probes: ClusterProbes = {},
  ) {
    super({
      seed,
      partitions: nodeOptions.partitions ?? 16,
      network: { latencyMs: latencyMs / 2, jitterMs: latencyMs / 2 },
      travel: (world) => randomDelay(world, latencyMs),
      onAnswer: probes.onStoreAnswer,
    })
    this.service = nodeOptions.service ?? 'test'
    this.#nodeOptions = { logger: silentLogger, ...nodeOptions }
    this.#channelOptions = channel
  }

  /** Starts another node. Like every call to a node, it needs time to move: `cluster.run(cluster.join())`. */
  async join(options: OptionsOrFactory<TestNodeOptions> = {}): Promise<TestNode> {
    const { machine, own } = this.#prepare('node', options)
    const node = testCaller(machine, await createNode({ ...this.#nodeOptions, partitions: this.partitions, ...own }))
    this.nodes.push(node)
    return node
  }

  /** Starts a client, with the node options that also apply to clients: `cluster.run(cluster.connect())`. */
  async connect(options: OptionsOrFactory<TestClientOptions> = {}): Promise<TestCaller> {
    const { machine, own } = this.#prepare('client', options)
    const shared = Object.fromEntries(Object.entries(this.#nodeOptions).filter(([name]) => !NODE_ONLY.has(name)))
    const client = testCaller(machine, await createClient({ ...(shared as Pick<ClientOptions, 'aggregates'>), ...own }))
    this.clients.push(client)
    return client
  }

  /** Moves time on until the cluster has settled. Throws if that takes longer than `limitMs`. */
  async settle(limitMs = 60_000): Promise<void> {
    if (!Number.isFinite(limitMs)) throw new TypeError('settle: limitMs must be a finite number')
    for (const end = this.clock.now() + limitMs; !this.settled; await this.advance(50)) {
      if (this.clock.now() >= end) throw new Error(`The cluster did not settle within ${limitMs} ms of virtual time`)
    }
  }

  /** Throws if no running node accepts the aggregate's partition now. */
  ownerOf({ context, name }: SomeAggregate, id: string): TestNode {
    const partition = partitionOf({ context, aggregate: name, id }, this.partitions)
    const owner = this.alive.find((node) => node.status().held[context]?.includes(partition))
    if (owner === undefined)
      throw new Error(`No node owns ${context}.${name} ${JSON.stringify(id)} now: call settle() first`)
    return owner
  }

  #prepare<Options extends object>(role: 'node' | 'client', options: OptionsOrFactory<Options>) {
    const name = `${role}-${++this.#started[role]}`
    const machine = this.createMachine(name, { ...this.#channelOptions, address: `${name}:1` })
    const own = {
      service: this.service,
      ...(typeof options === 'function' ? options(name, machine.process) : options),
      clock: machine.process,
      channel: machine.process.attach(machine.channel, this.probes.onReply),
      store: machine.storeLink.to(this.store),
    }
    return { machine, own }
  }
}

/** Starts the nodes, and lets them settle. */
export async function testCluster(options: TestClusterOptions): Promise<TestCluster> {
  const { nodes } = parseOptions('testCluster', ownOptionsSchema, options)
  const cluster = new TestCluster(options)
  try {
    for (let count = 0; count < nodes; count++) await cluster.run(cluster.join())
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause
    throw new TypeError(
      `testCluster takes nodes, seed, latencyMs and channel, and passes the rest on. ${cause.message}`,
      { cause },
    )
  }
  await cluster.settle()
  return cluster
}
