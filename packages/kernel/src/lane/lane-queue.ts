import { Queue, type QueueEntry } from '@wow/cluster-core/toolkit'
import type { Answer } from '../answers.ts'
import type { PendingCommand } from './pending-command.ts'

/** A lane's open commands: those that wait, in order, and those that it has taken to work on. */
export class LaneQueue {
  /** How many have no answer yet. */
  open = 0
  /** How many were ever added. */
  arrivals = 0
  readonly #waiting = new Queue<PendingCommand>()
  #taken: PendingCommand[] = []

  /** The next to be taken. A command that is answered while it waits leaves at once. */
  get first(): PendingCommand | undefined {
    return this.#waiting.peek()
  }

  add(pending: PendingCommand): void {
    this.open++
    pending.arrival = ++this.arrivals
    this.#forgetWhenAnswered(this.#waiting.push(pending))
  }

  takeFirst(): void {
    this.#taken.push(this.#waiting.shift()!)
  }

  /** Takes all up to the given arrival, and returns them after those that were taken before. */
  takeAll(lastArrival = Infinity): readonly PendingCommand[] {
    while (this.first && this.first.arrival <= lastArrival) this.takeFirst()
    return this.#taken
  }

  /** What was taken and is still open goes to the front, in its order, to be decided again. */
  putBack(withdrawal: Answer | undefined): void {
    for (const pending of this.#taken.splice(0).reverse()) {
      if (pending.answered) continue
      this.#forgetWhenAnswered(this.#waiting.unshift(pending))
      pending.phase = 'waiting'
      pending.stages?.enter('lane')
      if (withdrawal) pending.withdraw(withdrawal)
      else pending.checkTime()
    }
  }

  forgetTaken(): void {
    this.#taken = []
  }

  #forgetWhenAnswered(entry: QueueEntry<PendingCommand>): void {
    entry.value.onAnswered = () => {
      this.open--
      this.#waiting.remove(entry)
    }
  }
}
