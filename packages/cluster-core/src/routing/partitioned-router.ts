// Decides where a command runs. To "degrade" is to run it on this node without the lease.
//
//   its context is one of the localContexts          run here
//   this node accepts its partition                  run here, under the lease
//   no owner is known                                degrade
//   otherwise                                        forward it to the owner, and then:
//     the owner replies                                return that result
//     the owner certainly did not run it               degrade
//     the same, but the deadline has passed            return WAIT_TIMEOUT or BUSY
//     it was sent, and no reply came                   return UNKNOWN. Only a read degrades.
//
// With `whenOwnerAway: 'busy'`, a command gets OWNER_AWAY instead of degrading.
//
// A client cannot run commands. Nor can a node that is cut off from the store, or whose code is too old for the command.
// These search for a substitute: they forward the command with `runHere` to one member after another, for as long as
// each certainly did not run it.
import type { Command } from '../command.ts'
import { LEASE_WAIT_MS, type LeaseGroup } from '../ownership/lease-group.ts'
import type { PartitionOwnership } from '../ownership/partition-ownership.ts'
import { partitionOf } from '../partition.ts'
import type { Member } from '../ports/lease-store.ts'
import { notExecuted, ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import type { DegradeReason } from '../status.ts'
import { nameOf } from '../text.ts'
import { waitUntil } from '../time/wait-until.ts'
import { Refusal, type RefusedReply, type Reply } from '../wire.ts'
import { PeerBudgets } from './budget.ts'
import type { Call } from './call.ts'
import { Forwarding, type ForwardEnd } from './forwarding.ts'
import type { LocalRunner } from './local-runner.ts'
import { SubstituteSearch } from './substitute-search.ts'

export class PartitionedRouter {
  /** How many commands peers have answered. */
  forwarded = 0
  readonly budgets: PeerBudgets

  constructor(
    private readonly runtime: Runtime,
    private readonly ownership: PartitionOwnership,
    /** Absent on a client, which holds no leases and has no local contexts. */
    private readonly runner: LocalRunner | undefined,
  ) {
    this.budgets = new PeerBudgets(runtime.settings)
  }

  partitionOf(command: Command): number {
    return partitionOf(command, this.ownership.partitions)
  }

  /** Answers the call, now or later. */
  route(call: Call): void {
    const group = this.ownership.groups.get(call.command.context)
    const tenure = group?.accepting(call.partition)
    if (group === undefined || tenure) return this.runner!.run(call, tenure)
    const owner = group.forwardTarget(call.partition)
    // A member with this node's own address is left over from before a restart, and has not expired yet.
    if (owner === undefined || owner.address === this.ownership.self.address)
      return void this.#degrade(call, group, 'no-owner')
    this.#forward(call, owner)
  }

  #forward(call: Call, to: Member): void {
    new Forwarding(this.runtime, call, to, this.budgets.of(to.address), this.#onForwardEnd).start()
  }

  readonly #onForwardEnd = (call: Call, to: Member, end: ForwardEnd): void => {
    if (end.is === 'answered') return call.answer(this.#ownerReply(call, end.result, end.deadline))
    const group = this.ownership.groups.get(call.command.context)!
    // A failed forward suggests that the routes have changed, unless this node's own budget stopped it.
    if (end.is !== 'not-run' || end.reason !== 'peer-full') void this.ownership.refresh()
    switch (end.is) {
      case 'not-run':
        if (end.refusal?.refused === Refusal.NOT_OWNER) group.routes.noteRefusal(call.partition, to.node)
        if (this.#needsSubstitute(call, group)) this.#searchOf(call).noteMiss(to, end)
        return void this.#degrade(call, group, end.reason)
      case 'too-late':
        return call.answer(this.#withdrawnReply(call))
      case 'unanswered':
        if (call.command.kind !== 'read') return call.answer({ result: unknown(call.command.requestId, end.message) })
        if (this.#needsSubstitute(call, group)) this.#searchOf(call).noteMiss(to, { cause: end.message })
        return void this.#degrade(call, group, 'read-unanswered')
    }
  }

  async #degrade(call: Call, group: LeaseGroup, reason: DegradeReason): Promise<void> {
    const { partition, signal } = call
    if (this.#needsSubstitute(call, group)) return this.#forwardToSubstitute(call, group)
    if (!group.accepting(partition) && group.isNextOwner(partition)) await this.#awaitLease(call, group)
    if (signal?.aborted) return call.answer(this.#withdrawnReply(call))
    const tenure = group.accepting(partition)
    return tenure ? this.runner!.run(call, tenure) : this.runner!.runWithoutLease(call, reason)
  }

  #awaitLease({ partition, deadline, signal }: Call, group: LeaseGroup): Promise<unknown> {
    const { clock, deadlines } = this.runtime
    void this.ownership.refresh()
    const now = clock.now()
    // Leave at least half of the remaining time for running the command.
    const until = now + Math.min(LEASE_WAIT_MS, (deadline - now) / 2)
    return waitUntil(deadlines, until, signal, group.whenAccepting(partition, until))
  }

  /** Called when this node has refused its own caller's command. Returns true if other members will be asked. */
  trySubstitutes(call: Call, refusal: RefusedReply): boolean {
    const group = this.ownership.groups.get(call.command.context)
    const mayAskOthers = group !== undefined && this.runtime.settings.substitutes !== undefined
    if (call.substituteSearch || refusal.refused !== Refusal.UNKNOWN_TYPE || !mayAskOthers) return false
    this.#searchOf(call).noteMiss(this.ownership.self, { refusal })
    void this.#forwardToSubstitute(call, group)
    return true
  }

  #needsSubstitute(call: Call, group: LeaseGroup): boolean {
    return this.runner === undefined || call.substituteSearch !== undefined || group.isSuspended
  }

  #searchOf(call: Call): SubstituteSearch {
    return (call.substituteSearch ??= new SubstituteSearch(this.runtime, call.command, call.partition))
  }

  async #forwardToSubstitute(call: Call, group: LeaseGroup): Promise<void> {
    const { partition, deadline, signal } = call
    const search = this.#searchOf(call)
    // This node may have the code that the others lack.
    if (group.isSuspended) search.noteIncomplete('This node is cut off from the store')
    if (signal?.aborted || this.runtime.clock.now() >= deadline) return call.answer(this.#withdrawnReply(call))
    const member = search.choose(this.ownership.others, group.forwardTarget(partition))
    if (member) return this.#forward(call, member)
    if (search.hasRefreshed) return call.answer(search.finalReply)
    search.hasRefreshed = true
    await waitUntil(this.runtime.deadlines, deadline, signal, this.ownership.refresh())
    if (this.ownership.isStale) search.noteIncomplete('The members could not be read from the store')
    return this.#forwardToSubstitute(call, group)
  }

  #ownerReply(call: Call, result: Result, deadline: number): Reply {
    this.forwarded++
    if (this.runtime.activity.isRecording) this.runtime.activity.count(result, -1)
    const withdrawn = result.status === 'not-executed' && result.code === ResultCodes.WAIT_TIMEOUT
    return withdrawn && deadline < call.deadline ? busy(call) : { result }
  }

  #withdrawnReply(call: Call): Reply {
    const aborted = call.signal?.aborted
    if (!aborted && this.runtime.clock.now() < call.deadline) return busy(call)
    const message = `The command for ${nameOf(call.command)} ${aborted ? 'was aborted' : 'timed out'} before its owner took it`
    return { result: notExecuted(call.command.requestId, ResultCodes.WAIT_TIMEOUT, message) }
  }
}

function busy({ command }: Call): Reply {
  const message = `The owner of ${nameOf(command)} did not start the command within forwardTimeoutMs`
  return { result: notExecuted(command.requestId, ResultCodes.BUSY, message) }
}
