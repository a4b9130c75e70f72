import type { MemoryChannelOptions, MemoryClusterChannel } from '@wow/channel-memory'
import { joinCluster } from '@wow/cluster-core'
import type { Cluster, ClusterOptions, CommandInput, Execute, RouteOptions } from '@wow/cluster-core'
import { VirtualProcess } from '@wow/testkit'
import { FlakyLeases } from './flaky-leases.ts'
import type { TestCluster } from './test-cluster.ts'

export type TestNodeOptions = Partial<Omit<ClusterOptions, 'channel'>> & { readonly channel?: MemoryChannelOptions }

export const CONTEXT = 'rooms'
export const PARTITIONS = 16

/** One `joinCluster` node, with what it logged and the means to harm it. */
export class TestNode {
  readonly process: VirtualProcess
  readonly leases: FlakyLeases
  readonly channel: MemoryClusterChannel
  readonly log: { readonly level: string; readonly kind: string; readonly message: string }[] = []
  /** Why each of its commands did not reach an owner. */
  readonly degraded: string[] = []
  /** A test may replace it at any time. By default it commits with the node's name. */
  execute: Execute
  api!: Cluster
  stopping = false
  freezes = 0

  constructor(
    private readonly cluster: TestCluster,
    readonly name: string,
    private readonly options: TestNodeOptions,
  ) {
    this.process = new VirtualProcess(cluster.clock, Math.floor(cluster.clock.random() * 1e9))
    this.leases = new FlakyLeases(cluster.store, cluster.clock, this.process)
    this.channel = cluster.network.channel({ address: `${name}:1`, ...options.channel })
    this.execute = options.execute ?? (() => ({ status: 'committed', value: name }))
  }

  get address(): string {
    return this.channel.address
  }

  get alive(): boolean {
    return this.process.state !== 'killed' && !this.stopping
  }

  async join(): Promise<this> {
    const logAs = (level: string) => (fields: object, message: string) =>
      void this.log.push({ level, kind: (fields as { kind: string }).kind, message })
    this.api = await joinCluster({
      service: 'chat',
      contexts: [CONTEXT],
      partitions: PARTITIONS,
      whenOwnerAway: 'run-here',
      leases: this.leases.store,
      clock: this.process,
      logger: { info: () => {}, warn: logAs('warn'), error: logAs('error') },
      observer: { degraded: (_command, reason) => this.degraded.push(reason) },
      ...this.options,
      channel: this.process.attach(this.channel),
      execute: (command, context) => {
        const { requestId } = command
        this.cluster.runs.push({ ...context, node: this.name, requestId, at: this.cluster.clock.now() })
        const outcome = this.execute(command, context)
        return outcome instanceof Promise ? this.process.hear(outcome) : outcome
      },
    })
    return this
  }

  /** Routes a command and moves time on to its result. */
  send(command: CommandInput, options?: RouteOptions) {
    return this.cluster.clock.run(this.api.route(command, options))
  }

  status() {
    return this.api.status()
  }

  held(context = CONTEXT): number[] {
    return this.status().held[context] ?? []
  }

  /** Starts a graceful stop, without moving time. */
  stop(): Promise<void> {
    this.stopping = true
    return this.api.stop()
  }

  kill(): void {
    this.process.state = 'killed'
    this.channel.crash()
  }

  /** Returns the way to thaw it. */
  freeze(): () => void {
    this.freezes++
    this.process.state = 'frozen'
    return () => this.process.thaw()
  }

  /** Cuts it off from its peers, but not from the store. Returns the way to heal that. */
  cut(): () => void {
    const heals = [{ from: this.address }, { to: this.address }].map((link) => this.cluster.network.cut(link))
    return () => heals.forEach((heal) => heal())
  }
}
