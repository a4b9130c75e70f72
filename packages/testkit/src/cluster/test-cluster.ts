import { memoryNetwork, virtualClock } from '@wow/channel-memory'
import type { Heal, MemoryChannelOptions, MemoryNetwork, VirtualClock } from '@wow/channel-memory'
import { partitionOf, type Reply } from '@wow/cluster-core'
import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import { createClient, createNode } from '@wow/kernel'
import type { ClientOptions, KernelOptions, SomeAggregate, CompleteEventLog, Store } from '@wow/kernel'
import { memoryStore, type MemoryStore } from '@wow/store-memory'
import { z } from 'zod'
import { silentLogger } from '../silent-logger.ts'
import { StoreLink } from './store-link.ts'
import { TestCaller, type TestCallerParts } from './test-caller.ts'
import { TestNode } from './test-node.ts'
import { VirtualProcess } from './virtual-process.ts'

/** Those of `createNode` that the cluster does not supply. */
export type TestNodeOptions = Partial<Omit<KernelOptions, Supplied>>
export type TestClientOptions = Partial<Omit<ClientOptions, Supplied>>

type Supplied = 'store' | 'channel' | 'clock'
type OrMadeFor<Options> = Options | ((name: string, process: VirtualProcess) => Options)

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

/** The rest are checked by `createNode`. */
const ownOptionsSchema = z.looseObject({
  nodes: countOption.default(3),
  seed: z.int().optional(),
  latencyMs: z.number().nonnegative().optional(),
  store: suppliedByCluster,
  clock: suppliedByCluster,
})

/** Real nodes in one process, on the memory network and store. Time moves only within `run`, `advance` and `settle`. */
export class TestCluster {
  readonly clock: VirtualClock
  readonly network: MemoryNetwork
  readonly store: Store & { readonly log: CompleteEventLog }
  readonly service: string
  readonly partitions: number
  /** In the order in which they joined, the dead ones included. */
  readonly nodes: TestNode[] = []
  readonly clients: TestCaller[] = []
  /** Added to the store's clock, by which leases run out. */
  storeClockOffsetMs = 0
  readonly #nodeOptions: TestNodeOptions & Pick<KernelOptions, 'aggregates'>
  readonly #channelOptions: MemoryChannelOptions | undefined
  readonly #latencyMs: number
  readonly #memoryStore: MemoryStore
  #rewinds = 0
  readonly #started = { node: 0, client: 0 }

  constructor(
    { seed = 1, latencyMs = 1, nodes: _count, channel, ...nodeOptions }: TestClusterOptions,
    private readonly probes: ClusterProbes = {},
  ) {
    this.clock = virtualClock({ seed })
    this.network = memoryNetwork({ seed, clock: this.clock, latencyMs: latencyMs / 2, jitterMs: latencyMs / 2 })
    this.#memoryStore = memoryStore({ clock: { ...this.clock, now: () => this.clock.now() + this.storeClockOffsetMs } })
    this.store = this.#memoryStore
    this.service = nodeOptions.service ?? 'test'
    this.partitions = nodeOptions.partitions ?? 16
    this.#nodeOptions = { logger: silentLogger, ...nodeOptions }
    this.#channelOptions = channel
    this.#latencyMs = latencyMs
  }

  get alive(): TestNode[] {
    return this.nodes.filter((node) => node.alive)
  }

  /** The nodes and the clients, the dead ones included. */
  get callers(): TestCaller[] {
    return [...this.nodes, ...this.clients]
  }

  /** Starts another node. Like every call to a node, it needs time to move: `cluster.run(cluster.join())`. */
  async join(options: OrMadeFor<TestNodeOptions> = {}): Promise<TestNode> {
    const { parts, own } = this.#prepare('node', options)
    const node = new TestNode(await createNode({ ...this.#nodeOptions, partitions: this.partitions, ...own }), parts)
    this.nodes.push(node)
    return node
  }

  /** Starts a client, with those of the nodes' options that a client has: `cluster.run(cluster.connect())`. */
  async connect(options: OrMadeFor<TestClientOptions> = {}): Promise<TestCaller> {
    const { parts, own } = this.#prepare('client', options)
    const shared = Object.fromEntries(Object.entries(this.#nodeOptions).filter(([name]) => !NODE_ONLY.has(name)))
    const client = new TestCaller(
      await createClient({ ...(shared as Pick<ClientOptions, 'aggregates'>), ...own }),
      parts,
    )
    this.clients.push(client)
    return client
  }

  run<T>(work: PromiseLike<T>): Promise<T> {
    return this.clock.run(work)
  }

  advance(durationMs: number): Promise<void> {
    return this.clock.advance(durationMs)
  }

  /** True when the running nodes know of each other alone, and between them accept every partition of their contexts. */
  get settled(): boolean {
    const running = this.alive.filter((node) => node.process.state === 'running')
    const statuses = running.map((node) => node.status())
    const contexts = new Set(running.flatMap(({ aggregates }) => aggregates.map(({ context }) => context))).size
    const accepted = statuses.flatMap(({ held }) => Object.values(held).flat()).length
    const agreed = statuses.every(
      ({ ready, settled, members }) => ready && settled && members.length === statuses.length,
    )
    return running.length > 0 && agreed && accepted === contexts * this.partitions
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

  /** Cuts a node or client off from another, or from all others, in both directions. It still reaches the store. */
  cut(node: TestCaller, other?: TestCaller): Heal {
    const heals = [
      this.network.cut({ from: node.address, to: other?.address }),
      this.network.cut({ from: other?.address, to: node.address }),
    ]
    return () => heals.forEach((heal) => heal())
  }

  /**
   * Copies the log. The returned function puts the copy back while the nodes run, like a failover to a replica that lags.
   * Calls to the log that have not yet taken effect then fail, and answers that are on their way still arrive.
   */
  backUpLog(): () => void {
    const restore = this.#memoryStore.backUpLog()
    return () => {
      this.#rewinds++
      restore()
    }
  }

  /** Thaws and stops every node and client that was not killed. */
  async stop(): Promise<void> {
    const survivors = this.callers.filter((node) => node.process.state !== 'killed')
    for (const node of survivors) node.process.thaw()
    await this.run(Promise.all(survivors.map((node) => node.stop())))
  }

  #prepare<Options extends object>(
    role: 'node' | 'client',
    options: OrMadeFor<Options>,
  ): { parts: TestCallerParts; own: Options & Pick<ClientOptions, Supplied | 'service'> } {
    const { clock: world, service, probes } = this
    const name = `${role}-${++this.#started[role]}`
    const process = new VirtualProcess(world, Math.floor(world.random() * 1e6))
    const channel = this.network.channel({ ...this.#channelOptions, address: `${name}:1` })
    const onAnswer = (method: string): void => probes.onStoreAnswer?.(method)
    const storeLink = new StoreLink({
      world,
      process,
      latencyMs: this.#latencyMs,
      rewinds: () => this.#rewinds,
      onAnswer,
    })
    const own = {
      service,
      ...(typeof options === 'function' ? options(name, process) : options),
      clock: process,
      channel: process.attach(channel, probes.onReply),
      store: storeLink.to(this.store),
    }
    return { parts: { name, process, channel, storeLink }, own }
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
