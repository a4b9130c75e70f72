import type { Clock, Reply } from '@wow/cluster-core'
import { Faults } from './faults.ts'

/** What one channel offers to the others on its network. */
export interface Endpoint {
  /** Why it would refuse a request from this service without reading it. Undefined if it would accept it. */
  refusalReason(service: string): string | undefined
  /** Its own monotonic clock. */
  now(): number
  /** Calls back through the channel's own clock, so a frozen node does not respond. */
  whenRunning(callback: () => void): void
  receive(forwardJson: string): Promise<Reply>
  receiveSignal(signalJson: string): void
  /** Drops its connections to the addresses that match. */
  disconnect(matches: (to: string) => boolean): void
}

/** Carries messages between the channels of one network, and applies latency and faults to them. */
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

  /** Delivers one message, unless a black hole loses it. */
  carry(from: string, to: string, arrive: () => void): void {
    if (this.faults.hits('black-hole', from, to)) return
    this.#after(this.#drawLatencyMs() + (this.faults.apply('delay', from, to) ?? 0), arrive)
  }

  /** Delivers one signal, unless a fault loses it. */
  carrySignal(from: string, to: string, arrive: () => void): void {
    const { faults } = this
    if (faults.hits('black-hole', from, to) || faults.hits('drop signal', from, to)) return
    if (faults.apply('drop before-delivery', from, to, 'signal') !== undefined) return
    this.#after(this.#drawLatencyMs() + (faults.apply('delay', from, to, 'signal') ?? 0), arrive)
  }

  /** Sends a probe and its response. They use up no random numbers or `times`, so forwards are not affected. */
  ping(from: string, to: string, onAnswer: () => void): void {
    const cross = (start: string, end: string, arrive: () => void): void => {
      if (this.faults.hits('black-hole', start, end)) return
      this.#after(this.latency.latencyMs + (this.faults.permanentAmount('delay', start, end) ?? 0), arrive)
    }
    cross(from, to, () => this.whenRunning(to, () => cross(to, from, onAnswer)))
  }

  /** An address without a channel responds at once, as an operating system refuses a closed port. */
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
