import type { Observation } from '../insight/observation.ts'
import { onAbort } from '../on-abort.ts'
import { unknown, type Result } from '../results.ts'
import type { Deadline, DeadlineQueue } from '../time/deadline-queue.ts'
import type { EventLoopYielder } from '../time/event-loop-yielder.ts'
import type { Command } from '../command.ts'
import type { Reply, Extras } from '../wire.ts'
import type { Budget } from './budget.ts'
import type { Call, CallPlan } from './call.ts'
import type { HandOver } from './hand-over.ts'
import { localResult } from './outcome.ts'
import type { PartitionedRouter } from './partitioned-router.ts'

export interface LocalCallHome {
  readonly budget: Budget
  readonly deadlines: DeadlineQueue
  readonly yielder: EventLoopYielder
  readonly router: PartitionedRouter
}

/** An admitted call of this node's own caller, whose result is there by its timeout whatever becomes of the command. */
export class LocalCall implements Call, Deadline {
  readonly command: Command
  readonly bytes: number
  readonly deadline: number
  readonly signal: AbortSignal | undefined
  readonly extras: Extras | undefined
  readonly result: Promise<Result>
  handOver: HandOver | undefined
  /** It is ended from here, since a promise for that would be most of its cost. */
  observation: Observation | undefined
  index = -1
  #resolve!: (result: Result | Promise<Result>) => void
  readonly #stopListening: (() => void) | undefined

  /** `at` is the timeout. */
  constructor(
    plan: CallPlan,
    readonly partition: number,
    readonly at: number,
    private readonly home: LocalCallHome,
  ) {
    this.command = plan.command
    this.bytes = plan.bytes
    this.deadline = plan.deadline
    this.signal = plan.signal
    this.extras = plan.extras
    this.result = new Promise((resolve) => (this.#resolve = resolve))
    this.#stopListening = plan.signal && onAbort(plan.signal, () => this.onDue())
    home.deadlines.schedule(this)
  }

  /** The place in the budget is kept until now, also when the caller has gone. */
  answer(reply: Reply): void {
    const { budget, deadlines, yielder, router } = this.home
    if (reply.refused !== undefined && router.takesBack(this, reply)) return
    budget.give(this.bytes)
    deadlines.cancel(this)
    this.#stopListening?.()
    const result = localResult(reply, this.command.requestId)
    this.observation?.end(result)
    this.#resolve(yielder.pass(result))
  }

  /** Deferred, so that an answer that is already on this node still wins. */
  onDue(): void {
    this.home.deadlines.clock.defer(() => {
      const cause = this.signal?.aborted ? 'The call was aborted' : 'The timeout passed'
      const result = unknown(this.command.requestId, `${cause} while the command was under way`)
      this.observation?.end(result)
      this.#resolve(result)
    })
  }
}
