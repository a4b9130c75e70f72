import type { Command, Lease } from '@wow/cluster-core'
import type { Deadline } from '@wow/cluster-core/toolkit'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import type { CommitListener } from '../commands/pending-append.ts'
import type { KernelOutcome } from '../data/outcomes.ts'
import type { Append } from '../ports/event-log.ts'
import type { PartitionRow } from '../ports/partition-feed.ts'
import type { Stream } from '../ports/rows.ts'
import { waitRequestSchema, type Appended } from '../waits/signals.ts'
import type { NodeServices } from './subscriber-parts.ts'
import { Subscriber } from './subscriber.ts'
import { isOn, keyOf, type Subscription } from './subscription.ts'

const POLL_MS = 1000

/** All the subscriptions of one node: it tells each of the partitions and the commits that concern it. */
export class Subscriptions implements CommitListener {
  readonly byName = new Map<string, Subscriber>()
  readonly #byContext: Map<string, Subscriber[]>
  readonly #polls = new Map<Subscriber, Deadline>()

  constructor(
    private readonly kernel: NodeServices,
    subscriptions: readonly Subscription[],
    types: readonly AggregateType[],
  ) {
    for (const subscription of subscriptions) {
      const key = keyOf(kernel.settings.service, subscription)
      const type = types.find(({ aggregate }) => isOn(subscription, aggregate))!
      const checkpoints = kernel.log.store.checkpoints!
      this.byName.set(subscription.name, new Subscriber({ kernel, subscription, key, type, checkpoints }))
    }
    this.#byContext = Map.groupBy(this.byName.values(), ({ parts }) => parts.key.context)
  }

  /** Before the node joins, so that `from: 'now'` misses none of its commands. */
  async register(): Promise<void> {
    const { log, settings } = this.kernel
    for (const subscriber of this.byName.values()) {
      const { checkpoints, key, subscription } = subscriber.parts
      const start = { partitions: settings.partitions, from: subscription.from }
      await log.call('register a subscription', () => checkpoints.register(key, start))
    }
  }

  /** Once the node has joined, so that handlers can send commands. */
  start(): void {
    for (const subscriber of this.byName.values()) {
      subscriber.start()
      this.#pollLater(subscriber)
    }
  }

  gain({ context, partition }: Lease): void {
    for (const subscriber of this.#of(context)) subscriber.gain(partition)
  }

  async lose(lease: Lease & { readonly lost: boolean }): Promise<void> {
    await Promise.all(this.#of(lease.context).map((subscriber) => subscriber.lose(lease.partition, lease)))
  }

  /** This node has committed the rows, the first at the given offset. */
  committed({ stream, rows }: Append, offset: number): void {
    const subscribers = this.#byContext.get(stream.context)
    if (subscribers === undefined) return
    const { context, partition, aggregate, id } = stream
    if (!subscribers[0]!.holds(partition)) {
      const signal: Appended = { kind: 'appended', context, partition, offset: offset + rows.length - 1 }
      return this.#signalOwner(signal)
    }
    const placed = rows.map((row, index): PartitionRow => Object.assign({ aggregate, id, offset: offset + index }, row))
    for (const subscriber of subscribers) subscriber.hearOf(partition, placed)
  }

  erased(stream: Stream, offset: number): void {
    const { context, partition, aggregate, id } = stream
    const signal: Appended = { kind: 'appended', context, partition, offset, erased: { aggregate, id } }
    if (this.#byContext.has(context)) this.#signalOwner(signal)
  }

  onAppended({ context, partition, offset, erased }: Appended): void {
    for (const subscriber of this.#of(context)) {
      if (erased !== undefined) subscriber.forget(partition, erased)
      subscriber.hearOf(partition, offset)
    }
  }

  /** Sees to the signals for a command's wait. Where this node cannot, the waiter goes by the checkpoints alone. */
  async watch(
    wait: unknown,
    { context, id }: Command,
    answering: KernelOutcome | Promise<KernelOutcome>,
  ): Promise<KernelOutcome> {
    const answer = await answering
    const request = waitRequestSchema.safeParse(wait).data
    if (request === undefined || answer.row === undefined || !('status' in answer) || answer.status !== 'committed')
      return answer
    const place = { ...answer.row, id }
    // An old row may have been handled before a rebuild that this node has yet to learn of. Only the store can say.
    if ('duplicate' in answer && answer.duplicate) {
      for (const subscriber of this.#of(context)) subscriber.hearOf(place.partition, place.offset)
      return answer
    }
    const watching = this.#of(context).filter(
      (subscriber) => request.subscriptions.includes(subscriber.parts.key.name) && subscriber.watch(request, place),
    )
    return {
      ...answer,
      watched: watching.length === request.subscriptions.length && this.kernel.cluster.hasMember(request.node),
    }
  }

  expectStop(): void {
    for (const subscriber of this.byName.values()) subscriber.expectStop()
  }

  async stop(): Promise<void> {
    for (const poll of this.#polls.values()) this.kernel.deadlines.cancel(poll)
    await Promise.all(Array.from(this.byName.values(), (subscriber) => subscriber.stop()))
  }

  #signalOwner(signal: Appended): void {
    const owner = this.kernel.cluster.ownerOf(signal.context, signal.partition)
    if (owner !== undefined) this.kernel.cluster.signal(owner, signal)
  }

  #of(context: string): Subscriber[] {
    return this.#byContext.get(context) ?? []
  }

  #pollLater(subscriber: Subscriber): void {
    const { deadlines, clock, log } = this.kernel
    if (log.isStopping) return
    const poll = (): void => void subscriber.poll().then(() => this.#pollLater(subscriber))
    this.#polls.set(subscriber, deadlines.add(clock.now() + POLL_MS, poll))
  }
}
