import { onAbort, type Deadline, type DeadlineQueue } from '@wow/cluster-core/internal'
import type { Handling } from '../callers/ref.ts'
import type { RowPlace } from '../data/outcomes.ts'
import type { Finding } from '../subscriptions/handling.ts'

/** Where signals are expected, the checkpoints are only the fallback. */
const FIRST_LOOK_MS = { signalled: 100, unsignalled: 1 }
const LONGEST_PAUSE_MS = 250

/** Asks the store. It never rejects. */
type LookUp = (subscription: string, place: RowPlace) => Promise<Finding>

/** One caller's wait. It exists before its command is sent, since a signal may overtake the answer. */
export class Wait implements Deadline {
  at = Infinity
  index = -1
  readonly #unhandled: Set<string>
  readonly #ended = Promise.withResolvers<Handling>()
  #isOver = false
  #until = Infinity
  #place: RowPlace | undefined
  #pauseMs = FIRST_LOOK_MS.signalled
  #isLooking = false
  #error: string | undefined

  constructor(
    private readonly deadlines: DeadlineQueue,
    private readonly lookUp: LookUp,
    subscriptions: readonly string[],
  ) {
    this.#unhandled = new Set(subscriptions)
  }

  /** The command has committed at this place. */
  async follow(
    place: RowPlace,
    options: { until: number; isWatched: boolean; signal: AbortSignal | undefined },
  ): Promise<Handling> {
    const { until, isWatched, signal } = options
    this.#until = until
    this.#place = place
    if (this.#unhandled.size === 0) this.#finish({ handled: true })
    if (!isWatched) this.#pauseMs = FIRST_LOOK_MS.unsignalled
    if (signal?.aborted) this.end('aborted')
    const stopListening = signal && onAbort(signal, () => this.end('aborted'))
    this.#lookAgain()
    return this.#ended.promise.finally(stopListening)
  }

  hear(subscription: string, handled: boolean): void {
    if (!handled) this.#pauseMs = FIRST_LOOK_MS.unsignalled
    else this.#unhandled.delete(subscription)
    if (this.#unhandled.size === 0) this.#finish({ handled: true })
    else if (!handled && this.#place) this.#lookAgain()
  }

  end(reason: Extract<Handling, { handled: false }>['reason']): void {
    this.#finish({
      handled: false,
      reason,
      unhandled: [...this.#unhandled],
      ...(this.#error !== undefined && { error: this.#error }),
    })
  }

  onDue(): void {
    if (this.at >= this.#until) return this.end('timeout')
    this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS)
    this.#lookAgain()
    if (!this.#isLooking) void this.#look(this.#place!)
  }

  async #look(place: RowPlace): Promise<void> {
    const names = [...this.#unhandled]
    this.#isLooking = true
    const found = await Promise.all(names.map((name) => this.lookUp(name, place)))
    this.#isLooking = false
    for (const [index, name] of names.entries()) if (found[index]!.handling === 'handled') this.hear(name, true)
    this.#error =
      found.find(({ handling, error }) => handling !== 'handled' && error !== undefined)?.error ?? this.#error
    if (found.some(({ handling }) => handling === 'parked')) this.end('parked')
  }

  #lookAgain(): void {
    const { deadlines } = this
    if (this.#isOver) return
    deadlines.cancel(this)
    this.at = Math.min(deadlines.clock.now() + this.#pauseMs, this.#until)
    deadlines.schedule(this)
  }

  #finish(handling: Handling): void {
    this.#isOver = true
    this.deadlines.cancel(this)
    this.#ended.resolve(handling)
  }
}
