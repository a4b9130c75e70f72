// What a seed decides about subscriptions: their bounds, and the faults that concern them alone.
import type { Subscription } from '@wow/kernel'
import type { Dice } from '../dice.ts'

const HANDLER_FAULTS = ['throw-first', 'throw-in-transaction', 'throw-last', 'dawdle', 'hang', 'poison'] as const

export interface SubscriptionFault {
  readonly kind: 'subscription'
  readonly name: string
  /** `poison` picks an event, on which the handler fails until the fault ends. Its aggregate is then resumed. */
  readonly effect: (typeof HANDLER_FAULTS)[number] | 'rebuild'
  readonly probability: number
  /** For `dawdle`: up to how long. */
  readonly delayMs: number
}

/** Bounds so small that a run reaches them. */
export function withPlannedBounds(dice: Dice, subscription: Subscription): Subscription {
  return {
    ...subscription,
    maxBatchSize: Math.min(subscription.maxBatchSize, dice.pick([3, 20, 1000, 1000])),
    timeoutMs: dice.pick([800, 3000]),
    maxAttempts: dice.pick([1, 2, 4]),
    retryDelayMs: dice.pick([5, 100]),
  }
}

export function subscriptionFaultFor(dice: Dice, subscriptions: readonly Subscription[]): SubscriptionFault {
  const { name, reset } = dice.pick(subscriptions)
  const effect = reset && dice.chance(0.3) ? 'rebuild' : dice.pick([...HANDLER_FAULTS, 'poison'])
  const [probability, delayMs] = [dice.pick([1, 0.5, 0.1]), dice.pick([30, 400, 4000])]
  return { kind: 'subscription', name, effect, probability, delayMs }
}
