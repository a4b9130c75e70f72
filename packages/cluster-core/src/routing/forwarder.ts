import { ClusterChannelError } from '../ports/channel.ts'
import type { Member } from '../ports/lease-store.ts'
import type { DegradeReason } from '../ports/observer.ts'
import type { Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { TIMED_OUT } from '../time/deadline-queue.ts'
import { Refusal } from '../wire.ts'
import { Budget } from './budget.ts'
import type { Call } from './call.ts'
import { waitFor } from './wait.ts'

/** What became of a forward. `deadline` is the forward's own, which starts once there is a connection. */
export type Fate =
  | { readonly is: 'answered'; readonly result: Result; readonly deadline: number }
  /** The owner surely did not run it, and the forward's deadline is ahead or never started. It may disown the partition. */
  | { readonly is: 'not-run'; readonly reason: DegradeReason; readonly disownedBy?: string | undefined }
  /** The owner surely did not run it, but the deadline has passed or the caller has gone. */
  | { readonly is: 'too-late' }
  /** It may have been sent, and no reply came. */
  | { readonly is: 'unanswered'; readonly message: string }

const MAX_IDLE_BUDGETS = 1024

/** Takes one command to one peer: connect, reserve, send. It decides nothing, and never rejects. */
export class Forwarder {
  readonly #budgets = new Map<string, Budget>()

  constructor(private readonly runtime: Runtime) {}

  async forward(call: Call, { node, address }: Member): Promise<Fate> {
    const { clock, deadlines, settings } = this.runtime
    const { channel } = settings
    const { command, signal } = call
    const budget = this.#budgetOf(address)
    if (!budget.take(call.bytes)) return { is: 'not-run', reason: 'peer-full' }
    let deadline: number | undefined
    try {
      if (!channel.isConnected(address)) {
        const connected = await waitFor(deadlines, { until: call.deadline, signal }, channel.connect(address))
        if (!connected) return { is: 'not-run', reason: 'unreachable' }
      }
      deadline = Math.min(clock.now() + settings.forwardTimeoutMs, call.deadline)

      const reservation = channel.reserve(address)
      const hasPlace = !reservation.turn || (await waitFor(deadlines, { until: deadline, signal }, reservation.turn))
      if (!hasPlace || signal?.aborted) {
        reservation.release()
        return { is: 'too-late' }
      }

      const sent = reservation.send({ commandJson: JSON.stringify(command), deadline })
      // A read can still run elsewhere, which is worth more than the grace.
      const reply = await (command.kind === 'read' ? deadlines.within(deadline, sent) : sent)
      if (reply === TIMED_OUT) return unanswered(address, 'the deadline passed')
      if (reply.result) return { is: 'answered', result: reply.result, deadline }
      return this.#notRun('refused', deadline, reply.refused === Refusal.NOT_OWNER ? node : undefined)
    } catch (error) {
      if (deadline === undefined) return { is: 'not-run', reason: 'unreachable' }
      if (error instanceof ClusterChannelError && error.unsent) return this.#notRun('unsent', deadline)
      return unanswered(address, errorText(error))
    } finally {
      budget.give(call.bytes)
    }
  }

  #notRun(reason: DegradeReason, deadline: number, disownedBy?: string): Fate {
    return this.runtime.clock.now() < deadline ? { is: 'not-run', reason, disownedBy } : { is: 'too-late' }
  }

  #budgetOf(address: string): Budget {
    const { maxInFlight, maxInFlightBytes, maxInFlightPerPeer, maxInFlightBytesPerPeer } = this.runtime.settings
    let budget = this.#budgets.get(address)
    if (budget === undefined) {
      if (this.#budgets.size >= MAX_IDLE_BUDGETS) this.#dropIdleBudgets()
      budget = new Budget(maxInFlightPerPeer ?? maxInFlight, maxInFlightBytesPerPeer ?? maxInFlightBytes)
      this.#budgets.set(address, budget)
    }
    return budget
  }

  #dropIdleBudgets(): void {
    for (const [address, budget] of this.#budgets) if (budget.count === 0) this.#budgets.delete(address)
  }
}

function unanswered(address: string, cause: string): Fate {
  return { is: 'unanswered', message: `The command was sent to ${address}, and no answer came: ${cause}` }
}
