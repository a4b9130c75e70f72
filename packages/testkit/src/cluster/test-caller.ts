import type { Heal, MemoryClusterChannel } from '@wow/channel-memory'
import { parseOptions } from '@wow/cluster-core/toolkit'
import type { Caller, WowClient } from '@wow/kernel'
import { storeFaultSchema, type StoreFault, type StoreLink } from './store-link.ts'
import type { VirtualProcess } from './virtual-process.ts'

export interface TestCallerParts {
  readonly name: string
  readonly process: VirtualProcess
  readonly channel: MemoryClusterChannel
  readonly storeLink: StoreLink
}

/** A real node or client, and the ways to harm it. */
export class TestCaller<Real extends WowClient = WowClient> implements WowClient {
  readonly name: string
  readonly id: string
  readonly address: string
  readonly aggregates: Caller['aggregates']
  readonly subscriptions: Caller['subscriptions']
  readonly inspect: WowClient['inspect']
  readonly ref: Caller['ref']
  readonly ids: Caller['ids']
  readonly subscription: Caller['subscription']
  readonly process: VirtualProcess
  readonly channel: MemoryClusterChannel
  membership: 'member' | 'leaving' | 'left' = 'member'
  readonly #storeLink: StoreLink
  readonly #real: Real
  readonly #freezes = new Set<object>()

  constructor(real: Real, { name, process, channel, storeLink }: TestCallerParts) {
    this.name = name
    this.id = real.id
    this.address = channel.address
    this.aggregates = real.aggregates
    this.subscriptions = real.subscriptions
    this.inspect = real.inspect
    this.ref = real.ref
    this.ids = real.ids
    this.subscription = real.subscription
    this.process = process
    this.channel = channel
    this.#storeLink = storeLink
    this.#real = real
  }

  /** Neither killed nor told to stop. It may be frozen. */
  get alive(): boolean {
    return this.process.state !== 'killed' && this.membership === 'member'
  }

  status(): ReturnType<Real['status']> {
    return this.#real.status() as ReturnType<Real['status']>
  }

  async stop(): Promise<void> {
    if (this.membership === 'member') this.membership = 'leaving'
    await this.#real.stop()
    this.membership = 'left'
  }

  /** Like SIGKILL. Its own open calls never settle. */
  kill(): void {
    this.process.state = 'killed'
    this.channel.crash()
  }

  /** Like SIGSTOP: time goes on without it. Returns the way to thaw it. */
  freeze(): Heal {
    if (this.process.state === 'running') this.process.state = 'frozen'
    const freeze = {}
    this.#freezes.add(freeze)
    return () => {
      if (this.#freezes.delete(freeze) && this.#freezes.size === 0) this.process.thaw()
    }
  }

  /** Strikes its calls to the store. */
  breakStore(fault: StoreFault): Heal {
    const own = parseOptions('breakStore', storeFaultSchema, fault)
    this.#storeLink.faults.add(own)
    return () => void this.#storeLink.faults.delete(own)
  }
}
