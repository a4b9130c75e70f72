import type { Clock, LeaseStore } from '@wow/cluster-core'
import type { VirtualProcess } from '@wow/testkit'

export type Method = keyof LeaseStore

export interface StoreFaultScope {
  /** Default: every method. */
  readonly only?: Method
  /** Before the store gets the call, or after it has carried it out. Default: `request`. */
  readonly on?: 'request' | 'answer'
  /** Default: no limit. */
  readonly times?: number
}

interface Fault extends StoreFaultScope {
  readonly strike: () => unknown
  hits: number
}

const ONE_WAY_MS = 1

/** One node's connection to the shared lease store. Each fault returns the way to heal it for later calls. */
export class FlakyLeases {
  readonly store: LeaseStore
  readonly calls: { readonly method: Method; readonly at: number; readonly args: unknown[] }[] = []
  readonly #faults = new Set<Fault>()

  constructor(
    private readonly shared: LeaseStore,
    private readonly world: Clock,
    process: VirtualProcess,
  ) {
    const methods: Method[] = ['open', 'fixPartitions', 'renew', 'acquire', 'release', 'leave', 'routes', 'close']
    const entries = methods.map((method) => [method, (...args: unknown[]) => process.hear(this.#call(method, args))])
    this.store = Object.fromEntries(entries)
  }

  count(method?: Method, since = 0): number {
    return this.calls.filter((call) => call.at >= since && call.method === (method ?? call.method)).length
  }

  hang(scope?: StoreFaultScope): () => void {
    return this.intercept(() => new Promise(() => {}), scope)
  }

  fail(scope?: StoreFaultScope): () => void {
    return this.intercept(() => Promise.reject(new Error('the database is down')), scope)
  }

  delay(delayMs: number, scope?: StoreFaultScope): () => void {
    return this.intercept(() => this.#sleep(delayMs), scope)
  }

  /** The call goes on when what `strike` returns has resolved. */
  intercept(strike: () => unknown, scope: StoreFaultScope = {}): () => void {
    const fault = { ...scope, strike, hits: 0 }
    this.#faults.add(fault)
    return () => void this.#faults.delete(fault)
  }

  async #call(method: Method, args: unknown[]): Promise<unknown> {
    this.calls.push({ method, at: this.world.now(), args })
    await this.#travel(method, 'request')
    const answer: unknown = await Reflect.apply(this.shared[method], this.shared, args)
    await this.#travel(method, 'answer')
    return answer
  }

  async #travel(method: Method, leg: 'request' | 'answer'): Promise<void> {
    for (const fault of this.#faults) {
      if ((fault.only ?? method) !== method || (fault.on ?? 'request') !== leg) continue
      if (++fault.hits === fault.times) this.#faults.delete(fault)
      await fault.strike()
    }
    await this.#sleep(ONE_WAY_MS)
  }

  #sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.world.setTimer(delayMs, resolve))
  }
}
