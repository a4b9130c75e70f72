import { memoryNetwork } from '@wow/channel-memory'
import { createNode, type KernelOptions } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'

/** For the hidden setup of the manual's pages: a node in memory, unless the options say otherwise. */
export function startNode(options: Partial<KernelOptions> & Pick<KernelOptions, 'aggregates'>) {
  return createNode({ service: 'bank', store: memoryStore(), channel: memoryNetwork().channel(), ...options })
}
