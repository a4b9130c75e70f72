import type { Clock, Reply } from '@wow/cluster-core'
import { Faults } from './faults.ts'

/** A channel as the others see it. */
export interface Endpoint {
  /** Why it would turn a request of that service away unread, if it would. */
  turnsAway(service: string): string | undefined
  /** Its own monotonic clock. */
  now(): number
  /** Calls back on its own clock, and so not while that is frozen. */
  whenRunning(callback: () => void): void
  receive(forwardJson: string): Promise<Reply>
  hear(signalJson: string): void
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
    this.#after(this.#drawLatencyMs() + (this.faults.strike('delay', from, to) ?? 0), arrive)
  }

  /** Takes one signal across, unless it is lost. */
  carrySignal(from: string, to: string, arrive: () => void): void {
    const { faults } = this
    if (faults.strikes('black-hole', from, to) || faults.strikes('drop signal', from, to)) return
    if (faults.strikeSignal('drop before-delivery', from, to) !== undefined) return
    this.#after(this.#drawLatencyMs() + (faults.strikeSignal('delay', from, to) ?? 0), arrive)
  }

  /** A probe and its answer. They draw no random number and use up no counted fault, which are for forwards. */
  ping(from: string, to: string, onAnswer: () => void): void {
    const cross = (start: string, end: string, arrive: () => void): void => {
      if (this.faults.strikes('black-hole', start, end)) return
      this.#after(this.latency.latencyMs + (this.faults.steady('delay', start, end) ?? 0), arrive)
    }
    cross(from, to, () => this.whenRunning(to, () => cross(to, from, onAnswer)))
  }

  /** Where there is no channel, the machine itself answers. */
  whenRunning(address: string, callback: () => void): void {
    const endpoint = this.endpoints.get(address)
    if (endpoint) endpoint.whenRunning(callback)
    else callback()
  }

  #drawLatencyMs(): number {
    return this.latency.latencyMs + this.latency.jitterMs * this.random()
  }

  #after(delayMs: number, arrive: () => void): void {
    if (delayMs === 0) this.clock.defer(arrive)
    else this.clock.setTimer(delayMs, arrive)
  }
}
