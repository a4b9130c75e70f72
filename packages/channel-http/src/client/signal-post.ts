import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Dispatcher } from 'undici'
import { JSON_TYPE } from '../protocol.ts'
import type { Link } from './carrier.ts'

/** With a few POSTs open at a time, a peer that answers none costs less than one reset a second. */
export const SIGNAL_POST_TIMEOUT_MS = 5000

export interface SignalBody {
  readonly contentType: string
  readonly content: Buffer | AsyncIterable<string>
  /** Lets the request end, if it was still open. */
  end?(): void
}

/** A buffer is the cheaper body, and it does no harm if undici sends signals again. */
export function signalList(batch: readonly string[]): SignalBody {
  return { contentType: JSON_TYPE, content: Buffer.from(`[${batch.join(',')}]`) }
}

/** One request with signals. Whatever becomes of it, they are not sent again. */
export class SignalPost implements Dispatcher.DispatchHandler {
  readonly #timeout: Deadline
  #controller: Dispatcher.DispatchController | undefined
  #status: number | undefined
  #isWanted = true
  #hasEnded = false

  /** `onEnd` is called once, with the status if the peer gave one. */
  constructor(
    private readonly link: Link,
    readonly body: SignalBody,
    private readonly onEnd: (status: number | undefined) => void,
  ) {
    const { deadlines, context } = link.environment
    this.#timeout = deadlines.add(context.clock.now() + SIGNAL_POST_TIMEOUT_MS, () => this.abandon())
  }

  get hasStarted(): boolean {
    return this.#controller !== undefined
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    if (!this.#isWanted) this.abandon()
  }

  onResponseStart(_: unknown, status: number): void {
    this.#status = status
    if (status >= 200) this.body.end?.()
  }

  onResponseData(): void {}

  onResponseEnd(): void {
    if (this.#status !== 204) this.link.countReset()
    this.end()
  }

  onResponseError(): void {
    if (this.#hasEnded) return
    this.link.countReset()
    this.end()
  }

  /** Resets its stream. One that still waits for a stream keeps its turn, so that no more pile up behind it. */
  abandon(): void {
    this.#isWanted = false
    this.body.end?.()
    this.#controller?.abort(new Error('the signals have run out of time'))
  }

  end(): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#isWanted = false
    this.body.end?.()
    this.link.environment.deadlines.cancel(this.#timeout)
    this.onEnd(this.#status)
  }
}
