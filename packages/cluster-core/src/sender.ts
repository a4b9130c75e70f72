import { MAX_ENVELOPE_BYTES } from './command.ts'
import type { Execute } from './execute.ts'
import { HEAP_BUDGETS } from './heap-budgets.ts'
import { Activity } from './insight/activity.ts'
import { DegradeWatch } from './insight/degrade-watch.ts'
import { memberName } from './member-name.ts'
import type { SenderSettings } from './options.ts'
import { PartitionOwnership } from './ownership/partition-ownership.ts'
import { PeerWatch } from './peer-watch.ts'
import type { Clock } from './ports/clock.ts'
import { Reporter } from './reporter.ts'
import type { Result } from './results.ts'
import { Gateway, type CommandInput, type RouteOptions } from './routing/gateway.ts'
import { LocalRunner, maxOutcomeBytes } from './routing/local-runner.ts'
import { PartitionedRouter } from './routing/partitioned-router.ts'
import type { Runtime } from './runtime.ts'
import type { ClientStatus } from './status.ts'
import { errorText } from './text.ts'
import { DeadlineQueue } from './time/deadline-queue.ts'
import type { Extras } from './wire.ts'

/** The methods that both nodes and clients have. */
export interface CommandSender<Value = unknown> {
  /** The id of this node or client, which is new at each start. */
  readonly id: string
  /** Runs the command where it belongs. It never rejects, and settles within its timeout. */
  route(command: CommandInput, options?: RouteOptions, extras?: Extras): Promise<Result<Value>>
  /** Generates a unique request id. */
  newRequestId(): string
}

/** Builds and closes what both nodes and clients need to send commands. */
export class Sender {
  readonly runtime: Runtime
  readonly peers: PeerWatch
  readonly ownership: PartitionOwnership
  readonly runner: LocalRunner | undefined
  readonly router: PartitionedRouter
  readonly gateway: Gateway

  /** A client has no `execute`. */
  constructor(settings: SenderSettings, execute?: Execute) {
    const { clock } = settings
    const reporter = new Reporter(settings)
    const deadlines = new DeadlineQueue(clock)
    const degrades = new DegradeWatch(clock, reporter.notify, () => this.router.forwarded + (this.runner?.held ?? 0))
    this.runtime = {
      node: newNodeId(clock),
      settings,
      clock,
      deadlines,
      reporter,
      activity: new Activity(deadlines),
      degrades,
    }
    this.peers = new PeerWatch(this.runtime)
    this.ownership = new PartitionOwnership(this.runtime, this.peers)
    this.runner = execute && new LocalRunner(this.runtime, execute)
    this.router = new PartitionedRouter(this.runtime, this.ownership, this.runner)
    this.gateway = new Gateway(this.runtime, this.router)
  }

  facade<Value>(): CommandSender<Value> {
    const { runtime, gateway } = this
    return {
      id: runtime.node,
      route: (command, options, extras) => gateway.route(command, options, extras) as Promise<Result<Value>>,
      newRequestId: () => gateway.newRequestId(),
    }
  }

  openChannel(): void {
    const { service, channel, clock, maxBodyBytes, maxResultBytes, maxInFlightBytes } = this.runtime.settings
    channel.open({
      service,
      clock,
      notify: this.peers.notify,
      maxForwardBytes: maxBodyBytes + MAX_ENVELOPE_BYTES,
      maxReplyBytes: maxOutcomeBytes(maxResultBytes) + MAX_ENVELOPE_BYTES,
      maxInFlightBytes: maxInFlightBytes ?? HEAP_BUDGETS.maxInFlightBytes,
      tokens: this.ownership.tokens,
    })
  }

  /** `notReady` lists the reasons why this node or client is not ready. */
  status(notReady: readonly string[]): ClientStatus {
    const { ownership, peers } = this
    return {
      ready: notReady.length === 0,
      settled: ownership.settled,
      problems: [...notReady, ...ownership.warnings, ...peers.problems],
      members: ownership.members.map((member) => ({
        node: member.node,
        name: memberName(member),
        address: member.address,
      })),
      metadata: Object.fromEntries(ownership.members.map(({ node, metadata }) => [node, metadata])),
      unreachable: peers.unreachable,
    }
  }

  /** Frees every socket and timer. */
  async close(): Promise<void> {
    const { settings, deadlines, activity } = this.runtime
    activity.close()
    this.peers.stop()
    this.runner?.abandonAll()
    await this.runCleanup('Closing the channel', () => settings.channel.close(settings.channel.answerGraceMs))
    await this.runCleanup('Closing the lease store', () => this.ownership.close())
    // End what still waits, such as a retry's pause. Its timer would keep the process alive.
    deadlines.fireAll()
    deadlines.close()
  }

  /** Reports a failure instead of throwing, so that the later cleanup steps still run. */
  async runCleanup(what: string, step: () => unknown): Promise<void> {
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
