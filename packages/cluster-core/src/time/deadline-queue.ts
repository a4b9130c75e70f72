import { detached } from '../detached.ts'
import type { Clock, Timer } from '../ports/clock.ts'

export const TIMED_OUT: unique symbol = Symbol('timed out')

/** Per-command objects implement this directly, to avoid allocating another object and a closure. */
export interface Deadline {
  readonly at: number
  onDue(): void
  /** Its position in the queue, or -1 while it is not queued. Only the queue writes this. */
  index: number
}

/**
 * Many deadlines on one timer, since a timer per command would cost more than routing it. A deadline never fires
 * before its time. Cancelling leaves the timer alone: it finds nothing due, and moves on to the next deadline.
 */
export class DeadlineQueue {
  readonly #heap: Deadline[] = []
  /** New deadlines. Most are cancelled early, so they are moved to the heap only when the timer fires. */
  readonly #unsorted: Deadline[] = []
  #timer: Timer | undefined
  #timerAt = Infinity
  #closed = false

  constructor(readonly clock: Clock) {}

  add(at: number, onDue: () => void): Deadline {
    return this.schedule({ at, onDue, index: -1 })
  }

  schedule<Given extends Deadline>(deadline: Given): Given {
    deadline.index = this.#unsorted.push(deadline) - 1
    if (deadline.at < this.#timerAt) this.#arm(deadline.at)
    return deadline
  }

  cancel(deadline: Deadline | undefined): void {
    if (deadline === undefined || deadline.index < 0) return
    const { index } = deadline
    const isUnsorted = index < this.#unsorted.length && this.#unsorted[index] === deadline
    const last = (isUnsorted ? this.#unsorted : this.#heap).pop()!
    if (last !== deadline && isUnsorted) (this.#unsorted[index] = last).index = index
    else if (last !== deadline) this.#place(last, index)
    deadline.index = -1
    if (this.#closed) this.#disarmIfEmpty()
  }

  /** Stops waiting for the promise at the given time. The work itself is not cancelled. */
  within<T>(at: number, promise: PromiseLike<T>): Promise<T | typeof TIMED_OUT> {
    return new Promise((resolve, reject) => {
      const deadline = this.add(at, () => resolve(TIMED_OUT))
      promise.then(
        (value) => {
          this.cancel(deadline)
          resolve(value)
        },
        (error: unknown) => {
          this.cancel(deadline)
          reject(error)
        },
      )
    })
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.add(this.clock.now() + delayMs, resolve))
  }

  /** Ends every wait now. */
  fireAll(): void {
    this.#fireUntil(Infinity)
  }

  /** Open deadlines still fire, but from now on no timer outlives them and keeps the process up. */
  close(): void {
    this.#closed = true
    this.#disarmIfEmpty()
  }

  #disarmIfEmpty(): void {
    if (this.#heap.length + this.#unsorted.length === 0) this.#disarm()
  }

  #arm(at: number): void {
    this.#timer?.cancel()
    this.#timerAt = at
    this.#timer = this.clock.setTimer(at - this.clock.now(), () => detached(() => this.#fireUntil(this.clock.now())))
  }

  #disarm(): void {
    this.#timer?.cancel()
    this.#timer = undefined
    this.#timerAt = Infinity
  }

  #fireUntil(now: number): void {
    this.#disarm()
    for (let next = this.#earliest(); next !== undefined; next = this.#earliest()) {
      if (next.at > now) return this.#arm(next.at)
      this.cancel(next)
      next.onDue()
    }
  }

  #earliest(): Deadline | undefined {
    for (const deadline of this.#unsorted.splice(0)) this.#place(deadline, this.#heap.length)
    return this.#heap[0]
  }

  /** Puts the deadline into the hole at `index`, moved up or down to restore the heap order. */
  #place(deadline: Deadline, index: number): void {
    const heap = this.#heap
    for (;;) {
      let other = index > 0 ? heap[(index - 1) >> 1] : undefined
      if (other === undefined || other.at <= deadline.at) {
        const left = 2 * index + 1
        if (left >= heap.length) break
        other = heap[left + 1 < heap.length && heap[left + 1]!.at < heap[left]!.at ? left + 1 : left]!
        if (other.at >= deadline.at) break
      }
      const hole = other.index
      heap[index] = other
      other.index = index
      index = hole
      heap[index] = deadline
    }
    heap[index] = deadline
    deadline.index = index
  }
}
