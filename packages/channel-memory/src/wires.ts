import type { Clock, Reply } from '@wow/cluster-core'
import { Faults } from './faults.ts'

/** A channel as the others see it. */
export interface Endpoint {
  /** Why it would turn a request of that service away unread, if it would. */
  turnsAway(service: string): string | undefined
  /** Its own monotonic clock. */
  now(): number
  receive(forwardJson: string): Promise<Reply>
  /** Drops its connections to the addresses that match. */
  disconnect(matches: (to: string) => boolean): void
}

/** What lies between the channels of one network. */
export class Wires {
  readonly endpoints = new Map<string, Endpoint>()
  readonly faults: Faults

  constructor(
    readonly clock: Clock,
    private readonly random: () => number,
    private readonly latency: { readonly latencyMs: number; readonly jitterMs: number },
  ) {
    this.faults = new Faults(random)
  }

  /** Takes one message across, unless the link swallows it. */
  carry(from: string, to: string, arrive: () => void): void {
    if (this.faults.strikes('black-hole', from, to)) return
    const { latencyMs, jitterMs } = this.latency
    const delayMs = latencyMs + jitterMs * this.random() + (this.faults.strike('delay', from, to) ?? 0)
    if (delayMs === 0) this.clock.defer(arrive)
    else this.clock.setTimer(delayMs, arrive)
  }
}
