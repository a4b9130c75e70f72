import { MAX_ENVELOPE_BYTES } from './command.ts'
import { clusterOptionsSchema, type ClusterOptions, type Settings } from './options.ts'
import { PartitionOwnership } from './ownership/partition-ownership.ts'
import { parseOptions } from './parse-options.ts'
import { PeerWatch } from './peer-watch.ts'
import type { Clock } from './ports/clock.ts'
import { Reporter } from './reporter.ts'
import type { Result } from './results.ts'
import { Gateway, type CommandInput } from './routing/gateway.ts'
import { LocalRunner, maxOutcomeBytes } from './routing/local-runner.ts'
import { PartitionedRouter } from './routing/partitioned-router.ts'
import { Receiver } from './routing/receiver.ts'
import type { RouteOptions } from './routing/route-options.ts'
import type { Runtime } from './runtime.ts'
import type { ClusterStatus } from './status.ts'
import { errorText } from './text.ts'
import { DeadlineQueue } from './time/deadline-queue.ts'
import type { Riders } from './wire.ts'

export interface ClusterNode {
  /** Unique to this start. */
  readonly id: string
  /** The `host:port` under which peers reach this node. */
  readonly address: string
  status(): ClusterStatus
  /** Hands off the partitions, answers the open commands, and frees every socket and timer. It may be called twice. */
  stop(): Promise<void>
}

export interface Cluster<Value = unknown> extends ClusterNode {
  /** Runs the command where it belongs. It never rejects, and settles within its timeout. */
  route(command: CommandInput, options?: RouteOptions, riders?: Riders): Promise<Result<Value>>
  /** A request id that no node has made before. */
  newRequestId(): string
  /** The member to which this node would send the partition's commands now. */
  ownerOf(context: string, partition: number): string | undefined
  hasMember(node: string): boolean
  /** Tells a member's `onSignal` a small piece of JSON. It may be lost. */
  signal(node: string, signal: object): void
}

/** Starts a node. It resolves once the node is a member and accepts the partitions that were free. */
export async function joinCluster<Value = unknown>(options: ClusterOptions<Value>): Promise<Cluster<Value>> {
  const node = new RunningNode(parseOptions('joinCluster', clusterOptionsSchema, options))
  await node.start()
  const { runtime, ownership, gateway } = node
  let stopping: Promise<void> | undefined
  return {
    id: runtime.node,
    address: ownership.address,
    route: (command, routeOptions, riders) => gateway.route(command, routeOptions, riders) as Promise<Result<Value>>,
    newRequestId: () => gateway.newRequestId(),
    ownerOf(context, partition) {
      const group = ownership.groups.get(context)
      return group?.accepting(partition) ? runtime.node : group?.forwardTarget(partition)?.node
    },
    hasMember: (member) => member === runtime.node || ownership.member(member) !== undefined,
    signal: (member, signal) => node.signal(member, signal),
    status: () => node.status(),
    stop: () => (stopping ??= node.stop()),
  }
}

/** Wires the parts together, and starts and stops them in order. */
class RunningNode {
  readonly runtime: Runtime
  readonly ownership: PartitionOwnership
  readonly gateway: Gateway
  readonly #peers: PeerWatch
  readonly #runner: LocalRunner
  readonly #router: PartitionedRouter
  readonly #receiver: Receiver

  constructor(settings: Settings) {
    const { clock } = settings
    const runtime = {
      node: newNodeId(clock),
      settings,
      clock,
      deadlines: new DeadlineQueue(clock),
      reporter: new Reporter(settings),
    }
    this.runtime = runtime
    this.#peers = new PeerWatch(runtime)
    this.ownership = new PartitionOwnership(runtime, (members, self) => this.#peers.update(members, self))
    this.#runner = new LocalRunner(runtime)
    this.#router = new PartitionedRouter(runtime, this.ownership, this.#runner)
    this.#receiver = new Receiver(runtime, this.ownership, this.#runner)
    this.gateway = new Gateway(runtime, this.#router)
  }

  /** A start that fails leaves nothing behind. */
  async start(): Promise<void> {
    const { node, settings, clock, reporter } = this.runtime
    const { service, channel } = settings
    channel.open({
      service,
      clock,
      notify: this.#peers.notify,
      maxForwardBytes: settings.maxBodyBytes + MAX_ENVELOPE_BYTES,
      maxReplyBytes: maxOutcomeBytes(settings.maxResultBytes) + MAX_ENVELOPE_BYTES,
    })
    const undo: (() => unknown)[] = [() => this.#endAllWaits(), () => channel.close(0)]
    try {
      await this.ownership.open()
      undo.push(() => this.ownership.close())
      const address = await channel.listen(this.#receiver)
      undo.push(
        () => this.#runner.stop(),
        () => this.ownership.leave(),
        () => this.#peers.stop(),
      )
      await this.ownership.join(address)
      reporter.notify({
        level: 'info',
        kind: 'joined',
        message: `The node ${node} has joined "${service}" at ${address}`,
      })
    } catch (error) {
      for (const step of undo.reverse()) await this.#tolerating('Undoing a failed start', step)
      throw error
    }
  }

  signal(node: string, signal: object): void {
    if (node === this.runtime.node) return this.#receiver.onSignal(signal)
    const member = this.ownership.member(node)
    if (member) this.runtime.settings.channel.signal(member.address, signal)
  }

  status(): ClusterStatus {
    const { ownership, gateway } = this
    const notReady = gateway.closing ? ['The node is stopping, or has stopped.'] : ownership.problems
    return {
      ready: notReady.length === 0,
      settled: ownership.settled,
      problems: [...notReady, ...this.#peers.problems],
      members: ownership.members.map(({ node, address }) => ({ node, address })),
      unreachable: this.#peers.unreachable,
      held: Object.fromEntries([...ownership.groups].map(([context, group]) => [context, group.held])),
      counters: { held: this.#runner.held, forwarded: this.#router.forwarded, degraded: this.#runner.degraded },
      inFlight: { sent: gateway.budget.count, received: this.#receiver.budget.count },
    }
  }

  async stop(): Promise<void> {
    const { node, settings, clock, deadlines } = this.runtime
    const drainedBy = clock.now() + settings.drainTimeoutMs
    this.gateway.closing = true
    await this.ownership.leave()
    // Until their next look at the routes, peers may still forward here. A refusal tells them more than a closed port.
    const hasPeers = this.ownership.members.some((member) => member.node !== node)
    const lingering = hasPeers ? deadlines.sleep(settings.renewIntervalMs * 1.1) : undefined
    await deadlines.within(drainedBy, Promise.all([this.gateway.budget.emptied(), this.#receiver.budget.emptied()]))
    await lingering

    this.#runner.stop()
    this.#peers.stop()
    await this.#tolerating('onStop', () =>
      deadlines.within(clock.now() + settings.drainTimeoutMs, Promise.resolve(settings.onStop?.())),
    )
    this.#runner.abandonAll()
    await this.#tolerating('Closing the channel', () => settings.channel.close(settings.channel.answerGraceMs))
    await this.#tolerating('Closing the lease store', () => this.ownership.close())
    this.#endAllWaits()
  }

  /** Such as a retry's pause, or the bound on a call that hangs: their timers would keep the process up. */
  #endAllWaits(): void {
    this.#runner.abandonAll()
    this.runtime.deadlines.fireAll()
    this.runtime.deadlines.close()
  }

  /** One step's failure must not keep the later ones from freeing what they hold. */
  async #tolerating(what: string, step: () => unknown): Promise<void> {
    try {
      await step()
    } catch (error) {
      const message = `${what} failed: ${errorText(error)}`
      this.runtime.reporter.notify({ level: 'warn', kind: 'stop-failed', subject: what, message, error })
    }
  }
}

/** 80 random bits. */
function newNodeId(clock: Clock): string {
  const part = (): string =>
    Math.floor(clock.random() * 2 ** 40)
      .toString(32)
      .padStart(8, '0')
  return part() + part()
}
