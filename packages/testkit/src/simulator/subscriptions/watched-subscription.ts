import type { EventOrigin, HandlerContext, ReactionContext, SomeAggregate, Subscription } from '@wow/kernel'
import type { VirtualProcess } from '../../cluster/virtual-process.ts'
import type { DeliveryRecord, SeenEvent, SubscriptionHistory } from '../../history/deliveries.ts'
import type { Journal } from '../journal.ts'
import type { HandlerFaults } from './handler-faults.ts'
import type { Reactions } from './reactions.ts'

export interface SubscriptionWatch {
  readonly node: string
  readonly process: VirtualProcess
  readonly codeOf: (aggregate: SomeAggregate) => SomeAggregate
  readonly journal: Journal
  readonly history: SubscriptionHistory
  /** The subscription's calls that have not ended, on all nodes. */
  readonly openCalls: Map<DeliveryRecord, VirtualProcess>
  readonly faults: HandlerFaults
  readonly reactions: Reactions
}

type Context = HandlerContext & ReactionContext

/** One node's copy of a subscription. It records what the handler gets, commits and sends, and injects faults. */
export function watchedSubscription(watch: SubscriptionWatch): Subscription {
  const { node, journal, history } = watch
  const { subscription } = history
  const { name, reset, onErased, concurrency } = subscription

  function handle(given: SeenEvent | SeenEvent[], context: Context): Promise<void> {
    const call = new WatchedCall(
      watch,
      concurrency === undefined ? (given as SeenEvent[]) : [given as SeenEvent],
      false,
    )
    return call.run(context, (watched) => subscription.handle(given as never, watched as never))
  }

  function watchedOnErased(id: string, context: Context, cause: EventOrigin): Promise<void> {
    journal.count('erasures', 'onErased')
    return new WatchedCall(watch, [cause], true).run(context, (watched) => onErased!(id, watched as never, cause))
  }

  function watchedReset(connection: never): unknown {
    const written = reset!(connection)
    if (written instanceof Promise) return written
    history.resets.push(journal.note(node, `${name} is reset`))
    journal.count('subscriptions', 'rebuilt')
  }

  return {
    ...subscription,
    handle,
    ...(onErased && { onErased: watchedOnErased }),
    ...(reset && { reset: watchedReset }),
  }
}

class WatchedCall {
  readonly #record: { -readonly [Field in keyof DeliveryRecord]: DeliveryRecord[Field] }
  #hasTransaction = false

  constructor(
    private readonly watch: SubscriptionWatch,
    events: readonly SeenEvent[],
    isErasure: boolean,
  ) {
    const { node, process, codeOf, journal, history, openCalls } = watch
    const { name, aggregates } = history.subscription
    // A node that is dead or frozen, or has only just thawed, cannot have aborted its calls.
    for (const [other, host] of openCalls) {
      if (host === process || (host.state === 'running' && host.thawedAt < journal.clock!.now())) continue
      other.endedAt = journal.lines.length
      openCalls.delete(other)
    }
    const listed = events.map(({ aggregate, id, position, index }) => `${aggregate}/${id}@${position}.${index}`)
    const startedAt = journal.note(node, `${name} is given ${isErasure ? 'the erasure ' : ''}${listed.join(' ')}`)
    this.#record = { node, code: aggregates.map(codeOf), events: [...events], isErasure, startedAt }
    history.deliveries.push(this.#record)
    openCalls.set(this.#record, process)
  }

  async run(context: Context, handler: (watched: Partial<Context>) => unknown): Promise<void> {
    const { process, faults } = this.watch
    const record = this.#record
    const { signal } = context
    signal.addEventListener('abort', () => (record.failedAt ??= this.#end('is told to give up')))
    const watched = this.#watched(context)
    try {
      const delay = faults.delay()
      if (delay) await process.hear(delay)
      faults.maybeThrow('outage')
      faults.maybeThrow('throw-first')
      faults.throwIfPoisoned(record.events)
      await handler(watched)
      faults.maybeThrow('throw-last')
    } catch (error) {
      record.failedAt ??= this.#end('fails on')
      throw error
    }
    if (signal.aborted) return
    if (this.#hasTransaction) this.#end('asks to commit')
    else record.handledAt = this.#end('has handled')
  }

  #watched(context: Context): Partial<Context> {
    const { node, codeOf, history, reactions } = this.watch
    const { name, concurrency } = history.subscription
    const { events, isErasure } = this.#record
    const cause = isErasure || concurrency !== undefined ? events[0] : undefined
    const shared = {
      signal: context.signal,
      ref: reactions.watch(context.ref, { node, subscription: name, codeOf, cause }),
    }
    if (concurrency !== undefined)
      return { ...shared, idempotencyKey: (this.#record.idempotencyKey = context.idempotencyKey) } as Partial<Context>
    const transaction: HandlerContext['transaction'] = (write) => {
      this.#hasTransaction = true
      context.transaction((connection: never) => this.#write(() => write(connection)))
    }
    return { ...shared, transaction } as Partial<Context>
  }

  /** The callbacks of one call run one after another, and count as committed only if the last has returned. */
  #write(write: () => unknown): unknown {
    const record = this.#record
    try {
      if (!record.inTransaction) this.watch.faults.maybeThrow('throw-in-transaction')
      const written = write()
      // The store refuses a callback that is not synchronous.
      if (written instanceof Promise) return written
      record.handledAt = this.#note('commits')
      record.inTransaction = true
    } catch (error) {
      delete record.handledAt
      record.inTransaction = false
      record.failedAt = this.#note('fails to commit')
      throw error
    }
  }

  #end(verb: string): number {
    const at = this.#note(verb)
    this.#record.endedAt ??= at
    this.watch.openCalls.delete(this.#record)
    return at
  }

  #note(verb: string): number {
    const { node, journal, history } = this.watch
    return journal.note(node, `${history.subscription.name} ${verb} the events of line ${this.#record.startedAt}`)
  }
}
