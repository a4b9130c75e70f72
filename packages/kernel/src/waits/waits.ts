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
import { indexOfKind, keyOf, type Subscription } from '../subscriptions/subscription.ts'
import { handlingOf, type Finding } from '../subscriptions/handling.ts'
import { MAX_WAITED_SUBSCRIPTIONS, type Handled } from '../subscriptions/signals.ts'
import { Wait } from './wait.ts'

export interface WaitSettings {
  readonly service: string
  readonly subscriptions: readonly Subscription[]
  readonly timeoutMs: number
  readonly maxInFlight: number
}

type KindPlace = RowPlace & { readonly kind: number }

/** The waits of this node's callers. */
export class Waits {
  readonly #open = new Map<number, Wait>()
  readonly #known = new Map<string, { subscription: Subscription; lookUps: Batcher<KindPlace, Finding> }>()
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
      const lookUps = log.batched('read checkpoints', (places: KindPlace[]) =>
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
    const wait = new Wait(deadlines, (name, place) => this.#lookUp(name, command, place), subscriptions)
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
      const sources = this.#known.get(name)?.subscription.aggregates
      if (sources === undefined)
        return `waitFor: ${quote(name)} is not among the subscriptions that were given at the start`
      if (indexOfKind(sources, key.context, key.aggregate) >= 0) continue
      const labels = sources.map((source) => `${source.context}.${source.name}`).join(' and ')
      return `waitFor: ${quote(name)} subscribes to ${labels}, not to ${key.context}.${key.aggregate}`
    }
    return names.size > MAX_WAITED_SUBSCRIPTIONS
      ? `waitFor takes at most ${MAX_WAITED_SUBSCRIPTIONS} subscriptions`
      : [...names]
  }

  #lookUp(name: string, { context, aggregate }: AggregateKey, place: RowPlace): Promise<Finding> {
    const { subscription, lookUps } = this.#known.get(name)!
    const kind = indexOfKind(subscription.aggregates, context, aggregate)
    return lookUps.add({ ...place, kind }).catch(() => ({ handling: 'pending' }))
  }

  async #readCheckpoints(subscription: Subscription, places: readonly KindPlace[]): Promise<Finding[]> {
    const partitions = [...new Set(places.map(({ partition }) => partition))]
    const ids = [...new Set(places.map(({ id }) => id))]
    const key = keyOf(this.settings.service, subscription)
    const { checkpoints, setAside } = await this.log.store.checkpoints!.read(key, { partitions, ids })
    const offsets = new Map(checkpoints.map(({ kind, partition, offset }) => [`${kind} ${partition}`, offset]))
    const entries = new Map(setAside.map((entry) => [`${entry.kind} ${entry.id}`, entry]))
    return places.map((place) => {
      const entry = entries.get(`${place.kind} ${place.id}`)
      const offset = offsets.get(`${place.kind} ${place.partition}`) ?? 0
      return { handling: handlingOf(place, offset, entry), error: entry?.error ?? undefined }
    })
  }
}
