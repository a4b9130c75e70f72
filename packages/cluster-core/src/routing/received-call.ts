import type { CheckedCommand, Command } from '../command.ts'
import type { Observation } from '../insight/observation.ts'
import { notExecuted, ResultCodes } from '../results.ts'
import type { Reply, Extras } from '../wire.ts'
import type { Budget } from './budget.ts'
import type { Call } from './call.ts'

/** An admitted forward of a peer. */
export class ReceivedCall implements Call {
  readonly command: Command
  readonly bytes: number
  readonly signal = undefined
  extras: Extras | undefined
  observation: Observation | undefined
  #reply: Reply | undefined
  #resolve: ((reply: Reply) => void) | undefined

  constructor(
    { command, bytes }: CheckedCommand,
    readonly partition: number,
    readonly deadline: number,
    private readonly budget: Budget,
  ) {
    this.command = command
    this.bytes = bytes
  }

  /** A promise only if the answer is still to come. Asked for once. */
  reply(): Reply | Promise<Reply> {
    return this.#reply ?? new Promise((resolve) => (this.#resolve = resolve))
  }

  answer(reply: Reply): void {
    this.budget.give(this.bytes)
    const { result } = reply
    // CLOSING tells a caller that its own node is stopping, which the sender's is not.
    const closing = result?.status === 'not-executed' && result.code === ResultCodes.CLOSING
    this.#reply = closing
      ? { result: notExecuted(result.requestId, ResultCodes.BUSY, 'The owner stopped before it got to the command') }
      : reply
    this.observation?.endWithReply(this.#reply)
    this.#resolve?.(this.#reply)
  }
}
