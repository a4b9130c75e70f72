// Where a command runs.
//
//   its context has no lease group              here
//   this node accepts its partition             here, under the lease
//   no owner is known                           degraded
//   otherwise                                   forwarded, and then:
//     the owner answers                           that answer
//     the owner surely did not run it, in time    degraded: here, once, without the lease
//     the same, but past the deadline             nowhere: WAIT_TIMEOUT or BUSY
//     it was sent, and no answer came             nowhere else: UNKNOWN. A read degrades.
//
// With `whenOwnerAway: 'busy'`, what would degrade is OWNER_AWAY.
// A client cannot run a command, nor can a node that is cut off from the store, and a node may find its code too old for
// one. Then it is handed over: forwarded with `runHere` to one member after another, while each surely did not run it.
import { ARRIVAL_WAIT_MS, type LeaseGroup } from '../ownership/lease-group.ts'
import type { PartitionOwnership } from '../ownership/partition-ownership.ts'
import type { Member } from '../ports/lease-store.ts'
import type { DegradeReason } from '../ports/observer.ts'
import { notExecuted, ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { Refusal, type RefusedReply, type Reply } from '../wire.ts'
import type { Call } from './call.ts'
import { Forwarding, type Fate, type ForwardingHome } from './forwarding.ts'
import { HandOver } from './hand-over.ts'
import type { LocalRunner } from './local-runner.ts'
import { PeerBudgets } from './peer-budgets.ts'
import { waitUntil } from './wait.ts'

export class PartitionedRouter implements ForwardingHome {
  /** Commands that a peer answered. */
  forwarded = 0
  readonly budgets: PeerBudgets

  constructor(
    readonly runtime: Runtime,
    private readonly ownership: PartitionOwnership,
    /** A client has none, and so no tenure or context without a lease group either. */
    private readonly runner: LocalRunner | undefined,
  ) {
    this.budgets = new PeerBudgets(runtime.settings)
  }

  /** Answers the call, now or later. A refusal in that answer is this node's own. */
  route(call: Call): void {
    const group = this.ownership.groups.get(call.command.context)
    const tenure = group?.accepting(call.partition)
    if (group === undefined || tenure) return this.runner!.run(call, tenure)
    const owner = group.forwardTarget(call.partition)
    // Another member under this node's own address is its earlier life, whose rows have not yet run out.
    if (owner === undefined || owner.address === this.ownership.self.address)
      return void this.#degrade(call, group, 'no-owner')
    this.#forward(call, owner)
  }

  /** True if another member will be asked to run what this node has just refused. */
  takesBack(call: Call, refusal: RefusedReply): boolean {
    const group = this.ownership.groups.get(call.command.context)
    const mayAskOthers = group !== undefined && this.runtime.settings.substitutes !== undefined
    if (call.handOver || refusal.refused !== Refusal.UNKNOWN_TYPE || !mayAskOthers) return false
    this.#handOverOf(call).note(this.ownership.self, { refusal })
    void this.#handOver(call, group)
    return true
  }

  afterForward(call: Call, to: Member, fate: Fate): void {
    if (fate.is === 'answered') return call.answer(this.#answered(call, fate.result, fate.deadline))
    const group = this.ownership.groups.get(call.command.context)!
    // A full budget is this node's own doing, and says nothing about the routes.
    if (fate.is !== 'not-run' || fate.reason !== 'peer-full') void this.ownership.refresh()
    switch (fate.is) {
      case 'not-run':
        if (fate.refusal?.refused === Refusal.NOT_OWNER) group.routes.noteRefusal(call.partition, to.node)
        if (this.#cannotRun(call, group)) this.#handOverOf(call).note(to, fate)
        return void this.#degrade(call, group, fate.reason)
      case 'too-late':
        return call.answer(this.#withdrawn(call))
      case 'unanswered':
        if (call.command.kind !== 'read') return call.answer({ result: unknown(call.command.requestId, fate.message) })
        if (this.#cannotRun(call, group)) this.#handOverOf(call).note(to, { cause: fate.message })
        return void this.#degrade(call, group, 'read-unanswered')
    }
  }

  #forward(call: Call, to: Member): void {
    new Forwarding(this, call, to, this.budgets.of(to.address)).start()
  }

  #cannotRun(call: Call, group: LeaseGroup): boolean {
    return this.runner === undefined || call.handOver !== undefined || group.isSuspended
  }

  #handOverOf(call: Call): HandOver {
    return (call.handOver ??= new HandOver(this.runtime, call))
  }

  async #handOver(call: Call, group: LeaseGroup): Promise<void> {
    const { partition, deadline, signal } = call
    const handOver = this.#handOverOf(call)
    if (group.isSuspended) handOver.noteCutOff()
    if (signal?.aborted || this.runtime.clock.now() >= deadline) return call.answer(this.#withdrawn(call))
    const member = handOver.choose(this.ownership.others, group.forwardTarget(partition))
    if (member) return this.#forward(call, member)
    if (handOver.hasRefreshed) return call.answer(handOver.lastWord)
    handOver.hasRefreshed = true
    await waitUntil(this.runtime.deadlines, { until: deadline, signal }, this.ownership.refresh())
    if (this.ownership.isStale) handOver.noteUnknownMembers()
    return this.#handOver(call, group)
  }

  async #degrade(call: Call, group: LeaseGroup, reason: DegradeReason): Promise<void> {
    const { partition, signal } = call
    if (this.#cannotRun(call, group)) return this.#handOver(call, group)
    if (!group.accepting(partition) && group.isNextOwner(partition)) await this.#awaitLease(call, group)
    if (signal?.aborted) return call.answer(this.#withdrawn(call))
    const tenure = group.accepting(partition)
    return tenure ? this.runner!.run(call, tenure) : this.runner!.runBesideOwner(call, reason)
  }

  #awaitLease({ partition, deadline, signal }: Call, group: LeaseGroup): Promise<unknown> {
    const { clock, deadlines } = this.runtime
    void this.ownership.refresh()
    const now = clock.now()
    // Half of a short wait is kept for running.
    const until = now + Math.min(ARRIVAL_WAIT_MS, (deadline - now) / 2)
    return waitUntil(deadlines, { until, signal }, group.arrival(partition, until))
  }

  #answered(call: Call, result: Result, deadline: number): Reply {
    this.forwarded++
    if (this.runtime.activity.isRecording) this.runtime.activity.count(result, -1)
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
