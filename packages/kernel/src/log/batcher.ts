import type { Clock } from '@wow/cluster-core'

const MAX_REQUESTS = 256
const MAX_IN_FLIGHT = 2

interface Waiter<Request, Response> {
  readonly request: Request
  resolve(response: Response): void
  reject(error: unknown): void
}

/** Joins the requests of one turn of the event loop into one call. A request is never added to a call under way. */
export class Batcher<Request, Response> {
  #waiting: Waiter<Request, Response>[] = []
  #inFlight = 0
  #flushIsDue = false

  constructor(
    private readonly clock: Clock,
    private readonly call: (requests: Request[]) => Promise<Response[]>,
  ) {}

  add(request: Request): Promise<Response> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, resolve, reject })
      this.#flushSoon()
    })
  }

  #flushSoon(): void {
    if (this.#flushIsDue || this.#waiting.length === 0 || this.#inFlight >= MAX_IN_FLIGHT) return
    this.#flushIsDue = true
    this.clock.defer(() => {
      this.#flushIsDue = false
      while (this.#waiting.length > 0 && this.#inFlight < MAX_IN_FLIGHT)
        void this.#send(this.#waiting.splice(0, MAX_REQUESTS))
    })
  }

  async #send(batch: Waiter<Request, Response>[]): Promise<void> {
    this.#inFlight++
    try {
      const responses = await this.call(batch.map((waiter) => waiter.request))
      batch.forEach((waiter, index) => waiter.resolve(responses[index]!))
    } catch (error) {
      // Those still waiting fail too, or they would pile up behind a store that hangs.
      for (const waiter of [...batch, ...this.#waiting.splice(0)]) waiter.reject(error)
    }
    this.#inFlight--
    this.#flushSoon()
  }
}
