import { expect, it, onTestFinished } from 'vitest'
import { connectCluster } from './connect-cluster.ts'
import type { ClusterChannel } from './ports/channel.ts'
import type { LeaseStore } from './ports/lease-store.ts'

function methods<Port>(names: string): Port {
  return Object.fromEntries(names.split(' ').map((name) => [name, async () => {}])) as Port
}

it('status gives the same frozen metadata until the member publishes other metadata', async () => {
  let reads = 0
  let tags = ['old']
  const leases: LeaseStore = {
    ...methods<LeaseStore>('open fixPartitions renew acquire release leave close'),
    async routes() {
      reads++
      const metadata = { partitions: 1, tags: [...tags] }
      return {
        members: [{ node: 'a', address: 'a:1', contexts: [], leaving: false, metadata, expiresInMs: 1000 }],
        leases: [],
      }
    },
  }
  const channel = methods<ClusterChannel>('open listen isConnected connect reserve signal forget close')
  const client = await connectCluster({ service: 'chat', contexts: [], leases, channel, renewIntervalMs: 10 })
  onTestFinished(() => client.stop())

  const first = client.status().metadata.a!
  await expect.poll(() => reads).toBeGreaterThan(2)
  expect(client.status().metadata.a).toBe(first)
  expect([Object.isFrozen(first), Object.isFrozen(first.tags)]).toEqual([true, true])

  tags = ['new']
  await expect.poll(() => client.status().metadata.a).toEqual({ partitions: 1, tags: ['new'] })
})
