import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ClusterChannelError, partitionOf, type Observer } from '@wow/cluster-core'
import { createClient, createNode, type WowNode } from '@wow/kernel'
import { expect, onTestFinished, vi } from 'vitest'
import { shop, type ShopHooks } from './shop.ts'

export const PARTITIONS = 8

export function databaseFile(): string {
  const folder = mkdtempSync(join(tmpdir(), 'wow-otel-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return join(folder, 'shop.db')
}

export async function startNode(file: string, observer: Observer, hooks?: ShopHooks) {
  const { cart, options } = shop(file, hooks)
  const node = await createNode({ ...options, partitions: PARTITIONS, observer })
  onTestFinished(() => node.stop())
  return {
    node,
    channel: options.channel,
    cart: (id: string) => node.ref(cart, id),
    /** From now on its forwards fail unsent, so it degrades. */
    cutOff: () =>
      vi.spyOn(options.channel, 'reserve').mockImplementation(() => {
        throw new ClusterChannelError('The link is down', { unsent: true })
      }),
  }
}

export async function startClient(file: string, observer: Observer) {
  const { cart, options } = shop(file)
  const client = await createClient({ ...options, observer })
  onTestFinished(() => client.stop())
  return { channel: options.channel, cart: (id: string) => client.ref(cart, id) }
}

/** Waits until the node and its one peer have their shares, and gives an id of the peer's. */
export async function idOfPeer(node: WowNode): Promise<string> {
  const held = (): number[] => node.status().held.shop!
  await expect.poll(() => node.status().settled && held().length).toBe(PARTITIONS / 2)
  const ids = Array.from({ length: 100 }, (_, index) => `cart-${index}`)
  return ids.find((id) => !held().includes(partitionOf({ context: 'shop', aggregate: 'cart', id }, PARTITIONS)))!
}
