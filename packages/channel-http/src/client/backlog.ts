import { backoffMs, Queue, type Backoff, type Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import type { Failure } from './failures.ts'
import type { PendingForward } from './pending-forward.ts'

const REFUSAL_PAUSE: Backoff = { firstMs: 2, maxMs: 100 }

/** The forwards to one peer that hold a reservation but are not written yet. Any that fails here is unsent. */
export class Backlog {
  readonly #forwards = new Queue<PendingForward>()
  #pause: Deadline | undefined
  #refusals = 0

  /** If `offer` returns false, the forward stays here until the next `flush`. */
  constructor(
    private readonly environment: Environment,
    private readonly offer: (forward: PendingForward) => boolean,
  ) {}

  add(forward: PendingForward): void {
    forward.entry = this.#forwards.push(forward)
    if (this.#forwards.size === 1) this.flush()
  }

  remove(forward: PendingForward): void {
    if (forward.entry) this.#forwards.remove(forward.entry)
  }

  flush(): void {
    for (let forward = this.#forwards.peek(); forward && !this.#pause; forward = this.#forwards.peek()) {
      if (forward.checkDeadline() && !this.offer(forward)) return
      this.remove(forward)
    }
  }

  /** The peer refused a stream. Pauses all sending with backoff, and then retries this forward first. */
  streamRefused(forward?: PendingForward): void {
    if (forward?.checkDeadline()) forward.entry = this.#forwards.unshift(forward)
    if (this.#pause || this.#forwards.size === 0) return
    const pauseMs = backoffMs(this.environment.context.clock, ++this.#refusals, REFUSAL_PAUSE)
    this.#pause = this.environment.after(pauseMs, () => {
      this.#pause = undefined
      this.flush()
    })
  }

  streamAccepted(): void {
    this.#refusals = 0
  }

  fail(failure: Failure): void {
    this.environment.deadlines.cancel(this.#pause)
    this.#pause = undefined
    while (this.#forwards.size > 0) this.#forwards.shift()!.fail(failure)
  }
}
