// What a seed decides about subscriptions: their bounds, and the faults that concern them alone.
import type { Subscription } from '@wow/kernel'
import type { Dice } from '../dice.ts'
import { TRANSFERS } from './built-in.ts'

const HANDLER_FAULTS = [
  'throw-first',
  'throw-in-transaction',
  'throw-last',
  'outage',
  'dawdle',
  'hang',
  'poison',
] as const

export interface SubscriptionFault {
  readonly kind: 'subscription'
  readonly name: string
  /** In an `outage` every call fails. `poison` picks an event, on which the handler fails until the fault ends. */
  readonly effect: (typeof HANDLER_FAULTS)[number] | 'rebuild'
  readonly probability: number
  /** For `dawdle`: up to how long. */
  readonly delayMs: number
  /** For `poison`: what the operator does when the fault ends. */
  readonly remedy: 'resume' | 'skip'
}

/** Bounds so small that a run reaches them. */
export function withPlannedBounds(dice: Dice, subscription: Subscription): Subscription {
  const { concurrency, maxBatchSize } = subscription
  const atMost = (own: number | undefined, planned: number | undefined): number | undefined =>
    planned === undefined ? own : Math.min(own ?? Infinity, planned)
  return {
    ...subscription,
    ...(concurrency === undefined
      ? { maxBatchSize: atMost(maxBatchSize, dice.pick([3, 20, undefined, undefined])) }
      : { concurrency: atMost(concurrency, dice.pick([1, 3, undefined, undefined])) }),
    timeoutMs: dice.pick([800, 3000]),
    maxAttempts: dice.pick([1, 2, 4]),
    retryDelayMs: dice.pick([5, 100]),
  }
}

/** Some calls of each reaction are slow or hang, among many that are not. */
export function slowCallsFor(dice: Dice, subscriptions: readonly Subscription[]): SubscriptionFault[] {
  return subscriptions
    .filter(({ concurrency }) => concurrency !== undefined)
    .map(({ name }) => {
      const effect = dice.pick(['dawdle', 'hang'])
      return { kind: 'subscription', name, effect, probability: 0.05, delayMs: 4000, remedy: 'resume' }
    })
}

/** Events are skipped only where no model depends on them, so never in a user's subscription. */
export function subscriptionFaultFor(
  dice: Dice,
  subscriptions: readonly Subscription[],
  areBuiltIn: boolean,
): SubscriptionFault {
  const { name, reset } = dice.pick(subscriptions)
  const effect = reset && dice.chance(0.3) ? 'rebuild' : dice.pick([...HANDLER_FAULTS, 'poison'])
  const probability = effect === 'outage' ? 1 : dice.pick([1, 0.5, 0.1])
  const remedy = areBuiltIn && name !== TRANSFERS && dice.chance(0.4) ? 'skip' : 'resume'
  return { kind: 'subscription', name, effect, probability, delayMs: dice.pick([30, 400, 4000]), remedy }
}
