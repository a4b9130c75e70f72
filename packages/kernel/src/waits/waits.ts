import { ResultCodes, type Committed, type Result } from '@wow/cluster-core'
import { notExecuted, quote, Turnstile, type DeadlineQueue } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from '../aggregate.ts'
import type { Answer } from '../answers.ts'
import { Batcher } from '../log/batcher.ts'
import type { LogAccess } from '../log/log-access.ts'
import { isOn, keyOf, type Subscription } from '../subscriptions/subscription.ts'
import { handlingOf, type Finding, type RowPlace } from './handling.ts'
import { MAX_WAITED_SUBSCRIPTIONS, type Handled, type WaitRequest } from './signals.ts'
import { Wait, type WaitHome } from './wait.ts'

const MAX_LOOK_UPS = 1024

export interface WaitedSend {
  readonly node: string
  readonly id: string
  readonly requestId: string
  readonly subscriptions: string[]
  readonly timeoutMs: number | undefined
  readonly signal: AbortSignal | undefined
  route(wait: WaitRequest): Promise<Result>
}

/** The waits of this node's callers. */
export class Waits implements WaitHome {
  readonly deadlines: DeadlineQueue
  readonly #open = new Map<number, Wait>()
  readonly #known = new Map<string, { subscription: Subscription; lookUps: Batcher<RowPlace, Finding> }>()
  readonly #turns: Turnstile
  #started = 0
  #onIdle: (() => void) | undefined

  constructor(private readonly parts: LogAccess) {
    const { deadlines, settings } = parts
    this.deadlines = deadlines
    this.#turns = new Turnstile(deadlines.clock)
    for (const subscription of settings.subscriptions) {
      const lookUps = new Batcher<RowPlace, Finding>({
        clock: deadlines.clock,
        call: (places) => this.#readCheckpoints(subscription, places),
        maxRequests: () => MAX_LOOK_UPS,
        maxWaitMs: settings.storeTimeoutMs,
        tooLate: new Error('Other look-ups kept the store busy'),
      })
      this.#known.set(subscription.name, { subscription, lookUps })
    }
  }

  get size(): number {
    return this.#open.size
  }

  /** The distinct names in a `waitFor`, or what is wrong with it. */
  namesOf(waitFor: unknown, aggregate: SomeAggregate): string[] | string {
    if (!Array.isArray(waitFor)) return `waitFor must be an array of subscriptions, not ${quote(waitFor)}`
    const names = new Set<string>(waitFor.map((given) => given?.name ?? given))
    for (const name of names) {
      const subscription = this.#known.get(name)?.subscription
      if (subscription === undefined)
        return `waitFor: ${quote(name)} is not among the subscriptions that were given at the start`
      const { context, name: other } = subscription.aggregate
      if (!isOn(subscription, aggregate))
        return `waitFor: ${quote(name)} subscribes to ${context}.${other}, not to ${aggregate.context}.${aggregate.name}`
    }
    return names.size > MAX_WAITED_SUBSCRIPTIONS
      ? `waitFor takes at most ${MAX_WAITED_SUBSCRIPTIONS} subscriptions`
      : [...names]
  }

  /** Adds to a committed result what the subscriptions made of it, within the same timeout. */
  async send({
    node,
    id,
    requestId,
    subscriptions,
    signal,
    route,
    timeoutMs = this.parts.settings.timeoutMs,
  }: WaitedSend): Promise<Result> {
    if (this.#open.size >= this.parts.settings.maxInFlight)
      return this.#turns.pass(notExecuted(requestId, ResultCodes.BUSY, 'This node has maxInFlight open waits'))
    const number = ++this.#started
    const wait = new Wait(this, subscriptions, this.deadlines.clock.now() + timeoutMs)
    this.#open.set(number, wait)
    try {
      const routed = await route({ node, wait: number, subscriptions, timeoutMs })
      const { row, watched, ...result } = routed as Committed & Pick<Answer, 'row' | 'watched'>
      if (result.status !== 'committed') return result
      return { ...result, ...(await wait.follow({ ...row!, id }, { isWatched: watched === true, signal })) }
    } finally {
      this.#open.delete(number)
      if (this.#open.size === 0) this.#onIdle?.()
    }
  }

  onHandled({ wait, subscription, handled }: Handled): void {
    this.#open.get(wait)?.hear(subscription, handled)
  }

  lookUp(subscription: string, place: RowPlace): Promise<Finding> {
    return this.#known
      .get(subscription)!
      .lookUps.add(place)
      .catch(() => ({ handling: 'pending' }))
  }

  /** Lets the open waits run their course until the given time. */
  async drain(until: number): Promise<void> {
    if (this.#open.size > 0)
      await this.deadlines.within(until, new Promise<void>((resolve) => (this.#onIdle = resolve)))
    this.stop()
  }

  stop(): void {
    for (const wait of this.#open.values()) wait.end('closing')
  }

  async #readCheckpoints(subscription: Subscription, places: readonly RowPlace[]): Promise<Finding[]> {
    const { calls, settings } = this.parts
    const partitions = [...new Set(places.map(({ partition }) => partition))]
    const ids = [...new Set(places.map(({ id }) => id))]
    const { checkpoints, setAside } = await calls.make('read checkpoints', () =>
      settings.store.log.checkpoints.read(keyOf(settings.service, subscription), { partitions, ids }),
    )
    const offsets = new Map(checkpoints.map(({ partition, offset }) => [partition, offset]))
    const entries = new Map(setAside.map((entry) => [entry.id, entry]))
    return places.map((place) => {
      const entry = entries.get(place.id)
      return { handling: handlingOf(place, offsets.get(place.partition) ?? 0, entry), error: entry?.error ?? undefined }
    })
  }
}
