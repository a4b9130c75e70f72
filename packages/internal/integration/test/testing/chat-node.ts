import type { MemoryChannelOptions, VirtualClock } from '@wow/channel-memory'
import { joinCluster, type Cluster, type ClusterOptions, type LeaseStore } from '@wow/cluster-core'
import type { CommandInput, Execute, ExecuteContext, RouteOptions } from '@wow/cluster-core'
import { ClusterMember, type Machine } from './harness.ts'
import { StoreSpy } from './store-faults.ts'

export type ChatNodeOptions = Partial<Omit<ClusterOptions, 'channel'>> & { readonly channel?: MemoryChannelOptions }

export const CONTEXT = 'rooms'
export const PARTITIONS = 16

/** One call of `execute`. `at` is on the shared clock, and `deadline` on the node's own. */
export interface Run extends ExecuteContext {
  readonly node: string
  readonly requestId: string
  readonly at: number
}

/** One `joinCluster` node, which records what it logs and executes. */
export class ChatNode extends ClusterMember {
  readonly leases: StoreSpy<LeaseStore>
  readonly log: { readonly level: string; readonly kind: string; readonly message: string }[] = []
  /** Why each of its commands did not reach an owner. */
  readonly degraded: string[] = []
  /** A test may replace it at any time. By default it commits with the node's name. */
  execute: Execute
  api!: Cluster

  constructor(
    machine: Machine,
    private readonly clock: VirtualClock,
    leases: LeaseStore,
    private readonly runs: Run[],
    private readonly options: Omit<ChatNodeOptions, 'channel'>,
  ) {
    super(machine, () => this.api.stop())
    this.leases = new StoreSpy(leases, clock, this.process)
    this.execute = options.execute ?? (() => ({ status: 'committed', value: this.name }))
  }

  async join(): Promise<this> {
    const logAs = (level: string) => (fields: object, message: string) =>
      void this.log.push({ level, kind: (fields as { kind: string }).kind, message })
    this.api = await joinCluster({
      service: 'chat',
      contexts: [CONTEXT],
      partitions: PARTITIONS,
      whenOwnerAway: 'run-here',
      leases: this.leases.port,
      clock: this.process,
      logger: { info: () => {}, warn: logAs('warn'), error: logAs('error') },
      observer: { degraded: (_command, reason) => this.degraded.push(reason) },
      ...this.options,
      channel: this.process.attach(this.channel),
      execute: (command, context) => {
        const { requestId } = command
        this.runs.push({ ...context, node: this.name, requestId, at: this.clock.now() })
        const outcome = this.execute(command, context)
        return outcome instanceof Promise ? this.process.hear(outcome) : outcome
      },
    })
    return this
  }

  /** Routes a command and moves time on to its result. */
  send(command: CommandInput, options?: RouteOptions) {
    return this.clock.run(this.api.route(command, options))
  }

  status() {
    return this.api.status()
  }

  held(context = CONTEXT): number[] {
    return this.status().held[context] ?? []
  }
}
