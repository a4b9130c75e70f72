import type { Clock } from '@wow/cluster-core'
import type { SeenEvent } from '../../history/deliveries.ts'
import type { SubscriptionFault } from './subscription-plan.ts'

type Effect = SubscriptionFault['effect']

/** The faults in force in one subscription's handler, on every node. */
export class HandlerFaults {
  /** For a `poison` fault, the value is the event that it has picked. */
  readonly #faults = new Map<SubscriptionFault, SeenEvent | undefined>()

  constructor(private readonly world: Clock) {}

  add(fault: SubscriptionFault): void {
    this.#faults.set(fault, undefined)
  }

  /** Returns the event that it had poisoned, if any. */
  remove(fault: SubscriptionFault): SeenEvent | undefined {
    const poison = this.#faults.get(fault)
    this.#faults.delete(fault)
    return poison
  }

  /** The delay of a handler's call, if any. It ignores the call's signal, so the handler may run after its time. */
  delay(): Promise<void> | undefined {
    const { world } = this
    if (this.#firing('hang')) return new Promise(() => {})
    const fault = this.#firing('dawdle')
    return fault && new Promise((resolve) => world.setTimer(world.random() * fault.delayMs, resolve))
  }

  maybeThrow(moment: Extract<Effect, `throw-${string}` | 'outage'>): void {
    if (this.#firing(moment)) throw new Error(`A simulated fault: ${moment}`)
  }

  throwIfPoisoned(events: readonly SeenEvent[]): void {
    for (const [fault, chosen] of this.#faults) {
      if (fault.effect !== 'poison' || events.length === 0) continue
      const poison = chosen ?? events[Math.floor(this.world.random() * events.length)]!
      this.#faults.set(fault, poison)
      if (events.some(({ token, index }) => token === poison.token && index === poison.index))
        throw new Error('A simulated fault: poison')
    }
  }

  #firing(effect: Effect): SubscriptionFault | undefined {
    return [...this.#faults.keys()].find((fault) => fault.effect === effect && this.world.random() < fault.probability)
  }
}
