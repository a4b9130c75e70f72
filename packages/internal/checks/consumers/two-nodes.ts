import { setTimeout } from 'node:timers/promises'
import type { ClusterNode } from '@wow/cluster-core'

/** Starts two nodes, lets `use` send through both for each of 20 keys, and prints where the commands ran. */
export async function withTwoNodes<Node extends ClusterNode>(
  start: () => Promise<Node>,
  use: (first: Node, second: Node, key: string) => Promise<void>,
): Promise<void> {
  const nodes = [await start(), await start()] as const
  const deadline = Date.now() + 30_000
  while (!nodes.every((node) => node.status().settled && node.status().members.length === 2)) {
    if (Date.now() > deadline) throw new Error('The two nodes did not share out the partitions')
    await setTimeout(10)
  }
  for (let key = 0; key < 20; key++) await use(...nodes, `key-${key}`)

  const total = (counter: 'held' | 'forwarded' | 'degraded') =>
    nodes.reduce((sum, node) => sum + node.status().counters[counter], 0)
  console.log(JSON.stringify({ held: total('held'), forwarded: total('forwarded'), degraded: total('degraded') }))
  await Promise.all(nodes.map((node) => node.stop()))
}
