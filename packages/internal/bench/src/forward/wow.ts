import { setTimeout } from 'node:timers/promises'
import { httpChannel, type HttpChannelOptions } from '@wow/channel-http'
import { connectCluster, joinCluster, partitionOf, type Execute } from '@wow/cluster-core'
import { sqliteStore } from '@wow/store-sqlite'
import type { Participant } from '../harness/participant.ts'
import { checkReceipt, noteOf, orderNumber, price, type ForwardConfig } from './work.ts'

const PARTITIONS = 256
const cart = { context: 'shop', aggregate: 'cart' }

export async function start(
  config: ForwardConfig & { file: string; channel?: HttpChannelOptions; caller?: 'client' | 'node' },
): Promise<Participant> {
  const { file, calls, channel, caller = 'node' } = config
  const note = noteOf(config)
  let effects = 0
  let count = 0
  let ids: string[] = []
  const options = {
    service: 'bench',
    contexts: [cart.context],
    leases: sqliteStore(file).leases,
    channel: httpChannel(channel),
  }
  const execute: Execute = (command) => {
    // Only the other process's work counts, so a command that was not forwarded fails the run.
    if (!calls) effects++
    return { status: 'committed', value: price(command.body) }
  }
  const node =
    calls && caller === 'client' ? undefined : await joinCluster({ ...options, whenOwnerAway: 'busy', execute })
  const cluster = node ?? (await connectCluster(options))

  async function operation(): Promise<void> {
    const body = orderNumber(++count, note)
    const result = await cluster.route({
      context: cart.context,
      aggregate: cart.aggregate,
      id: ids[count % ids.length]!,
      type: 'order',
      body,
    })
    if (result.status !== 'committed') throw new Error(`${result.code}: ${result.message}`)
    checkReceipt(body, result.value)
  }

  return {
    async ready() {
      const nodes = caller === 'client' ? 1 : 2
      const isSharing = ({ settled, members } = cluster.status()): boolean => settled && members.length === nodes
      while (!isSharing()) await setTimeout(20)
      const held = new Set(node?.status().held[cart.context])
      const all = Array.from({ length: 2000 }, (_, index) => `cart-${index}`)
      ids = all.filter((id) => !held.has(partitionOf({ ...cart, id }, PARTITIONS)))
    },
    operation: calls ? operation : undefined,
    effects: () => effects,
    stop: () => cluster.stop(),
  }
}
