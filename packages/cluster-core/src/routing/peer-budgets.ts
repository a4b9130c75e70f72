import type { SenderSettings } from '../options.ts'
import { Budget } from './budget.ts'

const MAX_IDLE_BUDGETS = 1024

/** The forwards that are open to each address. */
export class PeerBudgets {
  readonly #budgets = new Map<string, Budget>()

  constructor(private readonly settings: SenderSettings) {}

  of(address: string): Budget {
    return this.#budgets.get(address) ?? this.#add(address)
  }

  openTo(address: string): number {
    return this.#budgets.get(address)?.count ?? 0
  }

  #add(address: string): Budget {
    const { maxInFlight, maxInFlightBytes, maxInFlightPerPeer, maxInFlightBytesPerPeer } = this.settings
    if (this.#budgets.size >= MAX_IDLE_BUDGETS) {
      for (const [other, { count }] of this.#budgets) if (count === 0) this.#budgets.delete(other)
    }
    const budget = new Budget(maxInFlightPerPeer ?? maxInFlight, maxInFlightBytesPerPeer ?? maxInFlightBytes)
    this.#budgets.set(address, budget)
    return budget
  }
}
