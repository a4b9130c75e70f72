// Where a command runs.
//
//   its context has no lease group              here
//   this node accepts its partition             here, under the lease
//   otherwise                                   forwarded, and then:
//     the owner answers                           that answer
//     the owner surely did not run it, in time    degraded: here, once, without the lease
//     the same, but past the deadline             nowhere: WAIT_TIMEOUT or BUSY
//     it was sent, and no answer came             nowhere else: UNKNOWN
import { onAbort } from '../on-abort.ts'
import { ARRIVAL_WAIT_MS, type LeaseGroup } from '../ownership/lease-group.ts'
import type { PartitionOwnership } from '../ownership/partition-ownership.ts'
import { ClusterChannelError } from '../ports/channel.ts'
import type { Member } from '../ports/lease-store.ts'
import type { DegradeReason } from '../ports/observer.ts'
import { notExecuted, ResultCodes, unknown, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { TIMED_OUT } from '../time/deadline-queue.ts'
import { Refusal, type Reply } from '../wire.ts'
import { Budget } from './budget.ts'
import type { Call } from './call.ts'
import type { LocalRunner } from './local-runner.ts'

export class PartitionedRouter {
  /** Commands that a peer answered. */
  forwarded = 0
  /** Only peers with open forwards have an entry. */
  readonly #peerBudgets = new Map<string, Budget>()

  constructor(
    private readonly runtime: Runtime,
    private readonly ownership: PartitionOwnership,
    private readonly runner: LocalRunner,
  ) {}

  /** Never throws or rejects. A refusal in the reply is this node's own. */
  route(call: Call): Reply | Promise<Reply> {
    const group = this.ownership.groups.get(call.command.context)
    if (group === undefined) return this.runner.run(call, undefined)
    const tenure = group.accepting(call.partition)
    if (tenure) return this.runner.run(call, tenure)
    const owner = group.forwardTarget(call.partition)
    // Another member under this node's own address is its earlier life, whose rows have not yet run out.
    if (owner === undefined || owner.address === this.ownership.address) return this.#degrade(call, group, 'no-owner')
    return this.#forward(call, group, owner)
  }

  async #forward(call: Call, group: LeaseGroup, owner: Member): Promise<Reply> {
    const { clock, settings } = this.runtime
    const { channel } = settings
    const { address } = owner
    const budget = this.#budgetOf(address)
    if (!budget.take(call.bytes)) return this.#degrade(call, group, 'peer-full')

    let deadline = Infinity
    let reason: DegradeReason = 'unreachable'
    try {
      if (channel.isConnected(address) || (await this.#wait(call, call.deadline, channel.connect(address)))) {
        deadline = Math.min(clock.now() + settings.forwardTimeoutMs, call.deadline)
        const reservation = channel.reserve(address)
        if (reservation.turn && !((await this.#wait(call, deadline, reservation.turn)) && clock.now() < deadline)) {
          reservation.release()
          return this.#notSent(call)
        }
        const sent = reservation.send({ commandJson: JSON.stringify(call.command), deadline })
        const reply = await (call.command.kind === 'read' ? this.runtime.deadlines.within(deadline, sent) : sent)
        if (reply !== TIMED_OUT && reply.result) return this.#answered(call, reply, deadline)
        reason = reply === TIMED_OUT ? 'read-unanswered' : 'refused'
        if (reply !== TIMED_OUT && reply.refused === Refusal.NOT_OWNER)
          group.routes.noteRefusal(call.partition, owner.node)
      }
    } catch (error) {
      if (deadline === Infinity) reason = 'unreachable'
      else if (error instanceof ClusterChannelError && error.unsent) reason = 'unsent'
      else if (call.command.kind === 'read') reason = 'read-unanswered'
      else return this.#unanswered(call, address, error)
    } finally {
      budget.give(call.bytes)
      if (budget.count === 0) this.#peerBudgets.delete(address)
    }

    void this.ownership.refresh()
    const tooLate = clock.now() >= deadline && reason !== 'read-unanswered'
    return tooLate ? this.#notSent(call) : this.#degrade(call, group, reason)
  }

  async #degrade(call: Call, group: LeaseGroup, reason: DegradeReason): Promise<Reply> {
    const { clock, node, reporter } = this.runtime
    const { partition } = call
    const isNextOwner = group.forwardTarget(partition)?.node === node && group.isAboutToAcquire(partition)
    if (isNextOwner && !group.accepting(partition)) {
      void this.ownership.refresh()
      // Half of a short wait is kept for running.
      const now = clock.now()
      await group.arrival(partition, now + Math.min(ARRIVAL_WAIT_MS, (call.deadline - now) / 2))
    }
    if (call.signal?.aborted) return this.#notSent(call)
    const tenure = group.accepting(partition)
    if (tenure) return this.runner.run(call, tenure)
    reporter.degraded(call.command, reason)
    return this.runner.runBesideOwner(call)
  }

  #answered(call: Call, reply: Reply & { result: Result }, deadline: number): Reply {
    this.forwarded++
    const { status, code } = reply.result
    const withdrawnEarly = status === 'not-executed' && code === ResultCodes.WAIT_TIMEOUT && deadline < call.deadline
    return withdrawnEarly ? this.#busy(call) : reply
  }

  #unanswered(call: Call, address: string, error: unknown): Reply {
    void this.ownership.refresh()
    const message = `The command was sent to ${address}, and no answer came: ${errorText(error)}`
    return { result: unknown(call.command.requestId, message) }
  }

  #notSent(call: Call): Reply {
    const aborted = call.signal?.aborted
    if (!aborted && this.runtime.clock.now() < call.deadline) return this.#busy(call)
    const message = `The command ${aborted ? 'was aborted' : 'timed out'} before its owner took it`
    return { result: notExecuted(call.command.requestId, ResultCodes.WAIT_TIMEOUT, message) }
  }

  #busy(call: Call): Reply {
    const message = 'The owner did not get to the command within forwardTimeoutMs'
    return { result: notExecuted(call.command.requestId, ResultCodes.BUSY, message) }
  }

  /** False if the time ran out, or the caller gave up, first. */
  async #wait({ signal }: Call, until: number, event: Promise<void>): Promise<boolean> {
    let stopListening: (() => void) | undefined
    const ended = signal
      ? Promise.race([event, new Promise<void>((end) => (stopListening = onAbort(signal, end)))])
      : event
    try {
      return (await this.runtime.deadlines.within(until, ended)) !== TIMED_OUT && !signal?.aborted
    } finally {
      stopListening?.()
    }
  }

  #budgetOf(address: string): Budget {
    const { maxInFlight, maxInFlightBytes, maxInFlightPerPeer, maxInFlightBytesPerPeer } = this.runtime.settings
    let budget = this.#peerBudgets.get(address)
    if (budget === undefined) {
      budget = new Budget(maxInFlightPerPeer ?? maxInFlight, maxInFlightBytesPerPeer ?? maxInFlightBytes)
      this.#peerBudgets.set(address, budget)
    }
    return budget
  }
}
