import type { CommandSender } from '@wow/cluster-core'
import { bodyLimitsOf, quote, Turnstile } from '@wow/cluster-core/toolkit'
import type { Aggregate, Schemas, SomeAggregate } from '../aggregate.ts'
import type { LogAccess } from '../log/log-access.ts'
import { controlOf, type SubscriptionControl } from '../subscriptions/subscription-control.ts'
import type { Subscription } from '../subscriptions/subscription.ts'
import type { Waits } from '../waits/waits.ts'
import { AggregateRef } from './aggregate-ref.ts'
import { LookUps, type PageOptions } from './look-ups.ts'
import type { Ref } from './ref.ts'

/** What nodes and clients alike offer. Each throws for an aggregate or a subscription that was not given at the start. */
export interface Caller {
  /** As they were given at the start. */
  readonly aggregates: readonly SomeAggregate[]
  readonly subscriptions: readonly Subscription[]
  ref<State, Commands extends Schemas, Events extends Schemas, Decide>(
    aggregate: Aggregate<State, Commands, Events, Decide>,
    id: string,
  ): Ref<State, Commands, Decide>
  /** The ids that have a logged command, erased ones too, in the order of their UTF-8 bytes. */
  ids(aggregate: SomeAggregate, options?: PageOptions<string>): AsyncIterable<string>
  subscription(subscription: Subscription | string): SubscriptionControl
}

export interface CallerParts {
  readonly access: LogAccess
  readonly cluster: CommandSender
  readonly waits: Waits
  /** The subscription's checkpoints have been changed in the store. */
  readonly onControl?: (name: string) => Promise<void>
}

export function callerOf({ access, cluster, waits, onControl }: CallerParts): Caller {
  const { aggregates, subscriptions } = access.settings
  const home = {
    cluster,
    waits,
    lookUps: new LookUps(access),
    turns: new Turnstile(access.clock),
    bodyLimits: bodyLimitsOf(access.settings),
  }
  const known = (method: string, given: SomeAggregate): SomeAggregate => {
    if (
      aggregates.includes(given) ||
      aggregates.some(({ context, name }) => context === given?.context && name === given?.name)
    )
      return given
    throw new TypeError(
      `${method}: the first argument must be among the aggregates given at the start, not ${quote(given?.name ?? given)}`,
    )
  }
  return {
    aggregates: Object.freeze(aggregates),
    subscriptions: Object.freeze(subscriptions),
    ref: ((aggregate: SomeAggregate, id: string) =>
      new AggregateRef(home, known('ref', aggregate), id)) as unknown as Caller['ref'],
    ids: (aggregate, options) => home.lookUps.ids(known('ids', aggregate), options),
    subscription(given) {
      const name = (given as Subscription | undefined)?.name ?? given
      const subscription = subscriptions.find((each) => each.name === name)
      if (subscription) return controlOf(access, subscription, async () => onControl?.(subscription.name))
      throw new TypeError(`subscription: ${quote(name)} is not among the subscriptions that were given at the start`)
    },
  }
}
