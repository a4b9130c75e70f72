import { type EventOrigin, type HandlerContext, type SomeAggregate, type Subscription } from '@wow/kernel'
import type { VirtualProcess } from '../../cluster/virtual-process.ts'
import type { DeliveryRecord, SeenEvent, SubscriptionHistory } from '../../history/deliveries.ts'
import type { Journal } from '../journal.ts'
import type { Reactions } from './reactions.ts'
import type { HandlerFaults } from './handler-faults.ts'

export interface SubscriptionWatch {
  readonly node: string
  readonly process: VirtualProcess
  readonly codeOf: (aggregate: SomeAggregate) => SomeAggregate
  readonly journal: Journal
  readonly history: SubscriptionHistory
  readonly faults: HandlerFaults
  readonly reactions: Reactions
}

/** One node's copy of a subscription. It records what the handler gets, commits and sends, and injects faults. */
export function watchedSubscription(subscription: Subscription, watch: SubscriptionWatch): Subscription {
  const { node, process, codeOf, journal, history, faults, reactions } = watch
  const { name, reset, onErased } = subscription
  const code = codeOf(subscription.aggregate)

  async function handle(events: SeenEvent[], context: HandlerContext, erasure?: EventOrigin): Promise<void> {
    const erasedId = erasure?.id
    const listed = events.map(({ id, version, index }) => `${id}@${version}.${index}`).join(' ')
    const startedAt = journal.note(
      node,
      `${name} is given ${erasedId === undefined ? listed : `the erasure of ${erasedId}`}`,
    )
    if (erasedId !== undefined) journal.count('erasures', 'onErased')
    const delivery: DeliveryRecord = { node, code, events: [...events], erasedId, startedAt }
    const noteHandled = (verb: string): number => journal.note(node, `${name} ${verb} the events of line ${startedAt}`)
    let hasTransaction = false
    const transaction: HandlerContext['transaction'] = (write) => {
      hasTransaction = true
      return context.transaction((connection: never) => {
        faults.maybeThrow('throw-in-transaction')
        const written = write(connection)
        // The store refuses a callback that is not synchronous.
        if (written instanceof Promise) return written
        delivery.handledAt = noteHandled('commits')
        delivery.inTransaction = true
      })
    }
    history.deliveries.push(delivery)
    const delay = faults.delay()
    if (delay) await process.hear(delay)
    faults.maybeThrow('throw-first')
    faults.throwIfPoisoned(events)
    const ref = reactions.watch(context.ref, { node, subscription: name, codeOf })
    const watched = { signal: context.signal, transaction, ref }
    await (erasure === undefined
      ? subscription.handle(events as never[], watched)
      : onErased!(erasure.id, watched, erasure))
    faults.maybeThrow('throw-last')
    if (!hasTransaction) delivery.handledAt = noteHandled('has handled')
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
    onErased: onErased && ((_id, context, cause) => handle([], context, cause)),
    reset: reset && watchedReset,
  }
}
