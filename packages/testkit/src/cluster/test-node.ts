import type { Heal, MemoryClusterChannel } from '@wow/channel-memory'
import { parseOptions } from '@wow/cluster-core/toolkit'
import type { NodeStatus, WowNode } from '@wow/kernel'
import { storeFaultSchema, type StoreFault, type StoreLink } from './store-link.ts'
import type { VirtualProcess } from './virtual-process.ts'

export interface TestNodeParts {
  readonly name: string
  readonly process: VirtualProcess
  readonly channel: MemoryClusterChannel
  readonly storeLink: StoreLink
}

/** A real node, and the ways to harm it. */
export class TestNode implements WowNode {
  readonly name: string
  readonly id: string
  readonly address: string
  readonly ref: WowNode['ref']
  readonly subscription: WowNode['subscription']
  readonly process: VirtualProcess
  readonly channel: MemoryClusterChannel
  membership: 'member' | 'leaving' | 'left' = 'member'
  readonly #storeLink: StoreLink
  readonly #node: WowNode
  readonly #freezes = new Set<object>()

  constructor(node: WowNode, { name, process, channel, storeLink }: TestNodeParts) {
    this.name = name
    this.id = node.id
    this.address = node.address
    this.ref = node.ref
    this.subscription = node.subscription
    this.process = process
    this.channel = channel
    this.#storeLink = storeLink
    this.#node = node
  }

  /** Neither killed nor told to stop. It may be frozen. */
  get alive(): boolean {
    return this.process.state !== 'killed' && this.membership === 'member'
  }

  status(): NodeStatus {
    return this.#node.status()
  }

  async stop(): Promise<void> {
    if (this.membership === 'member') this.membership = 'leaving'
    await this.#node.stop()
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

  /** Strikes this node's calls to the store. */
  breakStore(fault: StoreFault): Heal {
    const own = parseOptions('breakStore', storeFaultSchema, fault)
    this.#storeLink.faults.add(own)
    return () => void this.#storeLink.faults.delete(own)
  }
}
