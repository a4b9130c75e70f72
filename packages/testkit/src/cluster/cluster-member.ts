import type { Heal, MemoryClusterChannel } from '@wow/channel-memory'
import { parseOptions } from '@wow/cluster-core/toolkit'
import { storeFaultSchema, type StoreFault, type StoreLink } from './store-link.ts'
import type { VirtualProcess } from './virtual-process.ts'

/** What one node or client runs on. */
export interface Machine {
  readonly name: string
  readonly process: VirtualProcess
  readonly channel: MemoryClusterChannel
  readonly storeLink: StoreLink
}

/** A node or client on its machine, with the faults that a test can cause there. */
export class ClusterMember {
  readonly name: string
  readonly address: string
  readonly process: VirtualProcess
  readonly channel: MemoryClusterChannel
  readonly stop: () => Promise<void>
  membership: 'member' | 'leaving' | 'left' = 'member'
  readonly #storeFaults: Set<StoreFault>
  readonly #freezes = new Set<object>()

  constructor({ name, process, channel, storeLink }: Machine, stop: () => Promise<void>) {
    this.name = name
    this.address = channel.address
    this.process = process
    this.channel = channel
    this.#storeFaults = storeLink.faults
    this.stop = async () => {
      if (this.membership === 'member') this.membership = 'leaving'
      await stop()
      this.membership = 'left'
    }
  }

  /** Neither killed nor told to stop. It may be frozen. */
  get alive(): boolean {
    return this.process.state !== 'killed' && this.membership === 'member'
  }

  /** It is frozen, or its calls to the store have a fault. */
  get isImpaired(): boolean {
    return this.process.state === 'frozen' || this.#storeFaults.size > 0
  }

  /** Like SIGKILL. Its own open calls never settle. */
  kill(): void {
    this.process.state = 'killed'
    this.channel.crash()
  }

  /** Like SIGSTOP: time goes on without it. Returns a function that thaws it. */
  freeze(): Heal {
    if (this.process.state === 'running') this.process.state = 'frozen'
    const freeze = {}
    this.#freezes.add(freeze)
    return () => {
      if (this.#freezes.delete(freeze) && this.#freezes.size === 0) this.process.thaw()
    }
  }

  /** Applies the fault to its calls to the store. Returns a function that removes the fault. */
  breakStore(fault: StoreFault): Heal {
    const parsed = parseOptions('breakStore', storeFaultSchema, fault)
    this.#storeFaults.add(parsed)
    return () => void this.#storeFaults.delete(parsed)
  }
}
