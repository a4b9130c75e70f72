import type { Clock } from '@wow/cluster-core'
import { detached, Queue } from '@wow/cluster-core/internal'

const MAX_IN_FLIGHT = 2

export interface BatcherOptions<Request, Response> {
  readonly clock: Clock
  readonly call: (requests: Request[]) => Promise<Response[]>
  readonly maxRequests: number
  /**
   * For responses that may be large. Their size is known only once they arrive, so the first call is small, and each later
   * one is sized by the largest response of the call before.
   */
  readonly sizing?: { firstRequests: number; maxBytes: number; bytesOf(response: NonNullable<Response>): number }
  /** A request that waits longer than this fails with `tooLate`, so that a slow store builds no endless backlog. */
  readonly maxWaitMs: number
  readonly tooLate: Error
}

interface Waiter<Request, Response> {
  readonly request: Request
  readonly since: number
  resolve(response: Response): void
  reject(error: unknown): void
}

/** Joins the requests of one turn of the event loop into one call. A request is never added to a call under way. */
export class Batcher<Request, Response> {
  readonly #waiting = new Queue<Waiter<Request, Response>>()
  #inFlight = 0
  #flushIsDue = false

  #requestsPerCall: number

  constructor(private readonly options: BatcherOptions<Request, Response>) {
    this.#requestsPerCall = options.sizing?.firstRequests ?? options.maxRequests
  }

  add(request: Request): Promise<Response> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, since: this.options.clock.now(), resolve, reject })
      this.#flushSoon()
    })
  }

  get #canSend(): boolean {
    return this.#waiting.size > 0 && this.#inFlight < MAX_IN_FLIGHT
  }

  #flushSoon(): void {
    if (this.#flushIsDue || !this.#canSend) return
    this.#flushIsDue = true
    this.options.clock.defer(() => {
      this.#flushIsDue = false
      while (this.#canSend) void detached(() => this.#send(this.#take(this.#requestsPerCall)))
      this.#rejectLate()
    })
  }

  /** Runs after the calls are sent, so that a stall of this process does not fail requests that can go now. */
  #rejectLate(): void {
    const { clock, maxWaitMs, tooLate } = this.options
    const oldest = clock.now() - maxWaitMs
    while ((this.#waiting.peek()?.since ?? Infinity) < oldest) this.#waiting.shift()!.reject(tooLate)
  }

  #resize(responses: readonly Response[]): void {
    const { sizing, maxRequests } = this.options
    const largest = sizing ? Math.max(...responses.map((response) => (response ? sizing.bytesOf(response) : 0))) : 0
    if (largest <= 0) return
    const doubled = Math.max(2 * responses.length, this.#requestsPerCall)
    this.#requestsPerCall = Math.min(Math.ceil(sizing!.maxBytes / largest), doubled, maxRequests)
  }

  #take(count: number): Waiter<Request, Response>[] {
    return Array.from({ length: Math.min(count, this.#waiting.size) }, () => this.#waiting.shift()!)
  }

  async #send(batch: Waiter<Request, Response>[]): Promise<void> {
    this.#inFlight++
    try {
      const responses = await this.options.call(batch.map((waiter) => waiter.request))
      this.#resize(responses)
      batch.forEach((waiter, index) => waiter.resolve(responses[index]!))
    } catch (error) {
      // Those still waiting fail too, or they would pile up behind a store that hangs.
      for (const waiter of [...batch, ...this.#take(Infinity)]) waiter.reject(error)
    }
    this.#inFlight--
    this.#flushSoon()
  }
}
