// Where a command runs.
//
//   its context has no lease group              here
//   this node accepts its partition             here, under the lease
//   otherwise                                   forwarded, and then:
//     the owner answers                           that answer
//     the owner surely did not run it, in time    degraded: here, once, without the lease
//     the same, but past the deadline             nowhere: WAIT_TIMEOUT or BUSY
//     it was sent, and no answer came             nowhere else: UNKNOWN. A read degrades.
import { ARRIVAL_WAIT_MS, type LeaseGroup } from '../ownership/lease-group.ts'
import type { PartitionOwnership } from '../ownership/partition-ownership.ts'
import type { DegradeReason } from '../ports/observer.ts'
import { notExecuted, ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import type { Reply } from '../wire.ts'
import type { Call } from './call.ts'
import { Forwarding, type Fate, type ForwardingHome } from './forwarding.ts'
import type { LocalRunner } from './local-runner.ts'
import { PeerBudgets } from './peer-budgets.ts'
import { waitFor } from './wait.ts'

export class PartitionedRouter implements ForwardingHome {
  /** Commands that a peer answered. */
  forwarded = 0
  readonly #budgets: PeerBudgets

  constructor(
    readonly runtime: Runtime,
    private readonly ownership: PartitionOwnership,
    private readonly runner: LocalRunner,
  ) {
    this.#budgets = new PeerBudgets(runtime.settings)
  }

  /** Answers the call, now or later. A refusal in that answer is this node's own. */
  route(call: Call): void {
    const group = this.ownership.groups.get(call.command.context)
    if (group === undefined) return this.runner.run(call, undefined)
    const tenure = group.accepting(call.partition)
    if (tenure) return this.runner.run(call, tenure)
    const owner = group.forwardTarget(call.partition)
    // Another member under this node's own address is its earlier life, whose rows have not yet run out.
    if (owner === undefined || owner.address === this.ownership.address)
      return void this.#degrade(call, group, 'no-owner')
    new Forwarding(this, call, owner, this.#budgets.of(owner.address)).start()
  }

  afterForward(call: Call, fate: Fate): void {
    if (fate.is === 'answered') return call.answer(this.#answered(call, fate.result, fate.deadline))
    const group = this.ownership.groups.get(call.command.context)!
    // A full budget is this node's own doing, and says nothing about the routes.
    if (fate.is !== 'not-run' || fate.reason !== 'peer-full') void this.ownership.refresh()
    switch (fate.is) {
      case 'not-run':
        if (fate.disownedBy) group.routes.noteRefusal(call.partition, fate.disownedBy)
        return void this.#degrade(call, group, fate.reason)
      case 'too-late':
        return call.answer(this.#withdrawn(call))
      case 'unanswered':
        if (call.command.kind === 'read') return void this.#degrade(call, group, 'read-unanswered')
        return call.answer({ result: unknown(call.command.requestId, fate.message) })
    }
  }

  async #degrade(call: Call, group: LeaseGroup, reason: DegradeReason): Promise<void> {
    const { partition, signal } = call
    if (!group.accepting(partition) && group.isNextOwner(partition)) await this.#awaitLease(call, group)
    if (signal?.aborted) return call.answer(this.#withdrawn(call))
    const tenure = group.accepting(partition)
    return tenure ? this.runner.run(call, tenure) : this.runner.runBesideOwner(call, reason)
  }

  #awaitLease({ partition, deadline, signal }: Call, group: LeaseGroup): Promise<unknown> {
    const { clock, deadlines } = this.runtime
    void this.ownership.refresh()
    const now = clock.now()
    // Half of a short wait is kept for running.
    const until = now + Math.min(ARRIVAL_WAIT_MS, (deadline - now) / 2)
    return waitFor(deadlines, { until, signal }, group.arrival(partition, until))
  }

  #answered(call: Call, result: Result, deadline: number): Reply {
    this.forwarded++
    const withdrawn = result.status === 'not-executed' && result.code === ResultCodes.WAIT_TIMEOUT
    return withdrawn && deadline < call.deadline ? busy(call) : { result }
  }

  #withdrawn(call: Call): Reply {
    const aborted = call.signal?.aborted
    if (!aborted && this.runtime.clock.now() < call.deadline) return busy(call)
    const message = `The command ${aborted ? 'was aborted' : 'timed out'} before its owner took it`
    return { result: notExecuted(call.command.requestId, ResultCodes.WAIT_TIMEOUT, message) }
  }
}

function busy({ command }: Call): Reply {
  const message = 'The owner did not get to the command within forwardTimeoutMs'
  return { result: notExecuted(command.requestId, ResultCodes.BUSY, message) }
}
