import {
  ResultCodes,
  type AggregateKey,
  type CommandInput,
  type CommandSender,
  type Committed,
  type Result,
  type RouteOptions,
} from '@wow/cluster-core'
import { invalid, notExecuted, quote, EventLoopYielder, type DeadlineQueue } from '@wow/cluster-core/internal'
import type { KernelOutcome, RowPlace } from '../data/outcomes.ts'
import type { Batcher } from '../log/batcher.ts'
import type { LogClient } from '../log/log-client.ts'
import { keyOf, type Subscription } from '../subscriptions/subscription.ts'
import { handlingOf, type Finding } from './handling.ts'
import { MAX_WAITED_SUBSCRIPTIONS, type Handled } from './signals.ts'
import { Wait } from './wait.ts'

export interface WaitSettings {
  readonly service: string
  readonly subscriptions: readonly Subscription[]
  readonly timeoutMs: number
  readonly maxInFlight: number
}

/** The waits of this node's callers. */
export class Waits {
  readonly #open = new Map<number, Wait>()
  readonly #known = new Map<string, { subscription: Subscription; lookUps: Batcher<RowPlace, Finding> }>()
  readonly #yielder: EventLoopYielder
  #started = 0
  #onIdle: (() => void) | undefined

  constructor(
    private readonly cluster: CommandSender,
    private readonly log: LogClient,
    private readonly deadlines: DeadlineQueue,
    private readonly settings: WaitSettings,
  ) {
    this.#yielder = new EventLoopYielder(deadlines.clock)
    for (const subscription of settings.subscriptions) {
      const lookUps = log.batched('read checkpoints', (places: RowPlace[]) =>
        this.#readCheckpoints(subscription, places),
      )
      this.#known.set(subscription.name, { subscription, lookUps })
    }
  }

  get size(): number {
    return this.#open.size
  }

  /** Routes the command, and adds to a committed result what the subscriptions made of it, within the same timeout. */
  async send(command: CommandInput, options: RouteOptions, waitFor: unknown): Promise<Result> {
    const { cluster, deadlines, settings } = this
    const { id, requestId = cluster.newRequestId() } = command
    const { signal, timeoutMs = settings.timeoutMs } = options
    const subscriptions = this.#namesOf(waitFor, command)
    if (typeof subscriptions === 'string') return this.#yielder.pass(invalid(requestId, subscriptions))
    if (this.#open.size >= settings.maxInFlight)
      return this.#yielder.pass(notExecuted(requestId, ResultCodes.BUSY, 'This node has maxInFlight open waits'))
    const number = ++this.#started
    const startedAt = deadlines.clock.now()
    const wait = new Wait(deadlines, this.#lookUp, subscriptions)
    this.#open.set(number, wait)
    try {
      const request = { node: cluster.id, wait: number, subscriptions, timeoutMs }
      const routed = await cluster.route({ ...command, requestId }, options, { wait: request })
      const { row, watched, ...result } = routed as Committed & Pick<KernelOutcome, 'row' | 'watched'>
      if (result.status !== 'committed') return result
      return {
        ...result,
        ...(await wait.follow({ ...row!, id }, { until: startedAt + timeoutMs, isWatched: watched === true, signal })),
      }
    } finally {
      this.#open.delete(number)
      if (this.#open.size === 0) this.#onIdle?.()
    }
  }

  onHandled({ wait, subscription, handled }: Handled): void {
    this.#open.get(wait)?.hear(subscription, handled)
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

  /** The distinct names in a `waitFor`, or what is wrong with it. */
  #namesOf(waitFor: unknown, key: AggregateKey): string[] | string {
    if (!Array.isArray(waitFor)) return `waitFor must be an array of subscriptions, not ${quote(waitFor)}`
    const names = new Set<string>(waitFor.map((given) => given?.name ?? given))
    for (const name of names) {
      const source = this.#known.get(name)?.subscription.aggregate
      if (source === undefined)
        return `waitFor: ${quote(name)} is not among the subscriptions that were given at the start`
      if (source.context !== key.context || source.name !== key.aggregate)
        return `waitFor: ${quote(name)} subscribes to ${source.context}.${source.name}, not to ${key.context}.${key.aggregate}`
    }
    return names.size > MAX_WAITED_SUBSCRIPTIONS
      ? `waitFor takes at most ${MAX_WAITED_SUBSCRIPTIONS} subscriptions`
      : [...names]
  }

  readonly #lookUp = (subscription: string, place: RowPlace): Promise<Finding> =>
    this.#known
      .get(subscription)!
      .lookUps.add(place)
      .catch(() => ({ handling: 'pending' }))

  async #readCheckpoints(subscription: Subscription, places: readonly RowPlace[]): Promise<Finding[]> {
    const partitions = [...new Set(places.map(({ partition }) => partition))]
    const ids = [...new Set(places.map(({ id }) => id))]
    const key = keyOf(this.settings.service, subscription)
    const { checkpoints, setAside } = await this.log.store.checkpoints!.read(key, { partitions, ids })
    const offsets = new Map(checkpoints.map(({ partition, offset }) => [partition, offset]))
    const entries = new Map(setAside.map((entry) => [entry.id, entry]))
    return places.map((place) => {
      const entry = entries.get(place.id)
      return { handling: handlingOf(place, offsets.get(place.partition) ?? 0, entry), error: entry?.error ?? undefined }
    })
  }
}
