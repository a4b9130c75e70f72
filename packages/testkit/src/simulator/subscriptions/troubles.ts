import type { Heal } from '@wow/channel-memory'
import type { Clock } from '@wow/cluster-core'
import type { SeenEvent } from '../../history/deliveries.ts'
import type { SubscriptionFault } from './subscription-plan.ts'

type Trouble = SubscriptionFault['trouble']

/** The faults in force in one subscription's handler, on every node. */
export class Troubles {
  /** With a poison goes its event, once it has one. */
  readonly #faults = new Map<SubscriptionFault, SeenEvent | undefined>()

  constructor(private readonly world: Clock) {}

  add(fault: SubscriptionFault): Heal {
    this.#faults.set(fault, undefined)
    return () => void this.#faults.delete(fault)
  }

  /** What holds up a call, if anything does. It ignores the call's signal, so the handler may run after its time. */
  delay(): Promise<void> | undefined {
    const { world } = this
    if (this.#striking('hang')) return new Promise(() => {})
    const fault = this.#striking('dawdle')
    return fault && new Promise((resolve) => world.setTimer(world.random() * fault.delayMs, resolve))
  }

  maybeThrow(moment: Extract<Trouble, `throw-${string}`>): void {
    if (this.#striking(moment)) throw new Error(`A simulated fault: ${moment}`)
  }

  throwIfPoisoned(events: readonly SeenEvent[]): void {
    for (const [fault, chosen] of this.#faults) {
      if (fault.trouble !== 'poison' || events.length === 0) continue
      const poison = chosen ?? events[Math.floor(this.world.random() * events.length)]!
      this.#faults.set(fault, poison)
      if (events.some(({ id, version }) => id === poison.id && version === poison.version))
        throw new Error('A simulated fault: poison')
    }
  }

  #striking(trouble: Trouble): SubscriptionFault | undefined {
    return [...this.#faults.keys()].find(
      (fault) => fault.trouble === trouble && this.world.random() < fault.probability,
    )
  }
}
