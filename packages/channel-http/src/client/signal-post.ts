import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Dispatcher } from 'undici'
import type { Environment } from '../environment.ts'
import { JSON_TYPE, LINES_TYPE } from '../protocol.ts'
import { PulledBody } from './pulled-body.ts'

/** Only a few POSTs are open at a time, so an unresponsive peer causes less than one reset a second. */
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

/** One request that carries signals. It is never retried. */
export class SignalPost implements Dispatcher.DispatchHandler {
  readonly #timeout: Deadline
  #controller: Dispatcher.DispatchController | undefined
  #status: number | undefined
  #isWanted = true
  #hasEnded = false

  /** `onEnd` is called once, with the status if the peer gave one. */
  constructor(
    private readonly environment: Environment,
    readonly body: SignalBody,
    private readonly onReset: () => void,
    private readonly onEnd: (status: number | undefined) => void,
  ) {
    this.#timeout = environment.after(SIGNAL_POST_TIMEOUT_MS, () => this.abandon())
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
    if (this.#status !== 204) this.onReset()
    this.end()
  }

  onResponseError(): void {
    if (this.#hasEnded) return
    this.onReset()
    this.end()
  }

  /** Resets the stream. A request that still waits for a stream keeps counting as open, so no more queue behind it. */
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
    this.environment.deadlines.cancel(this.#timeout)
    this.onEnd(this.#status)
  }
}

/** Leaves the peer a second to answer. */
export const SIGNAL_LINES_MS = SIGNAL_POST_TIMEOUT_MS - 1000

/** A body that stays open for a few seconds and carries many batches, which saves a request for each. */
export class SignalLines implements SignalBody {
  readonly contentType = LINES_TYPE
  readonly content: PulledBody
  #expiry: Deadline | undefined

  /** `onChange` is called when the body can take another batch, and when it ends by age. */
  constructor(
    private readonly environment: Environment,
    first: readonly string[],
    onChange: () => void,
  ) {
    this.content = new PulledBody(onChange, linesOf(first))
    this.#expiry = environment.after(SIGNAL_LINES_MS, () => {
      this.end()
      onChange()
    })
  }

  get isOpen(): boolean {
    return this.#expiry !== undefined
  }

  get isWanted(): boolean {
    return this.content.isWanted
  }

  /** Call only while `isWanted` is true. */
  add(batch: readonly string[]): void {
    this.content.write(linesOf(batch))
  }

  end(): void {
    this.environment.deadlines.cancel(this.#expiry)
    this.#expiry = undefined
    this.content.end()
  }
}

function linesOf(batch: readonly string[]): string {
  return `${batch.join('\n')}\n`
}
