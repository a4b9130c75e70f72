import { expect } from 'vitest'
import { range } from '../samples.ts'
import type { LeaseChecks } from './lease-client.ts'

export const holdingChecks: LeaseChecks = {
  async 'free partitions are acquired at epoch 1, and routes show them without any member'({ client }) {
    const leases = [0, 5].map((partition) => ({ context: 'bank', partition, epoch: 1 }))
    expect(await client.acquire('a', [5, 0])).toEqual(leases)
    expect(await client.leases()).toEqual(
      leases.map((held) => ({ ...held, node: 'a', expiresInMs: expect.any(Number) })),
    )
    expect(await client.members()).toEqual([])
  },

  async "an acquisition skips another node's partitions and takes the rest"({ client }) {
    const held = await client.acquire('a', [1])
    expect(await client.acquire('b', [0, 1, 2])).toMatchObject([{ partition: 0 }, { partition: 2 }])
    expect(await client.holders()).toEqual(['b', 'a', 'b'])
    expect(await client.renew('a', held)).toEqual(held)
  },

  async 'a node acquires its own partition again under a higher epoch'({ client }) {
    const [first] = await client.acquire('a', [0])
    const [second] = await client.acquire('a', [0])
    expect(second?.epoch).toBeGreaterThan(first!.epoch)
  },

  async 'a release frees only the named leases, and epochs go on rising after it'({ client }) {
    await client.acquire('a', [1])
    let epoch = 0
    for (const node of ['a', 'b', 'a']) {
      const leases = await client.acquire(node, [0])
      expect(leases[0]?.epoch).toBeGreaterThan(epoch)
      epoch = leases[0]!.epoch
      await client.release(node, leases)
      expect(await client.leases()).toMatchObject([{ partition: 1 }])
    }
  },

  async 'a late release or renewal with an old epoch touches nothing newer'({ client }) {
    const old = await client.acquire('a', [0])
    await client.release('a', old)
    const [current] = await client.acquire('a', [0])
    await client.release('a', old)
    expect(await client.renew('a', old, 1)).toEqual([])
    expect(await client.leases()).toMatchObject([{ ...current, node: 'a' }])
    expect((await client.leases())[0]!.expiresInMs).toBeGreaterThan(1)
  },

  async 'another node can neither renew nor release a lease, even with its epoch'({ client }) {
    const leases = await client.acquire('a', [0])
    expect(await client.renew('b', leases)).toEqual([])
    await client.release('b', leases)
    expect(await client.holders()).toEqual(['a'])
  },

  async 'a renewal returns the leases that match, and brings back none that was released'({ client }) {
    const [kept, released] = await client.acquire('a', [0, 1])
    await client.release('a', [released!])
    const neverHeld = { context: 'bank', partition: 2, epoch: 1 }
    expect(await client.renew('a', [neverHeld, released!, kept!])).toEqual([kept])
    expect(await client.leases()).toMatchObject([kept])
  },

  async 'an empty list acquires, renews and releases nothing'({ client }) {
    await client.acquire('a', [0])
    expect(await client.acquire('a', [])).toEqual([])
    expect(await client.renew('a', [])).toEqual([])
    await client.release('a', [])
    expect(await client.leases()).toMatchObject([{ node: 'a', epoch: 1 }])
  },

  async 'racing acquisitions give each partition to one node, in whatever order they name them'({ client }) {
    const partitions = range(64)
    const nodes = ['a', 'b', 'c', 'd', 'e', 'f']
    // The first race is for rows that do not exist yet, the second for released ones.
    for (let race = 0; race < 2; race++) {
      const won = await Promise.all(
        nodes.map((node, index) => client.acquire(node, index % 2 === 0 ? partitions : partitions.toReversed())),
      )
      const claims = won.flatMap((leases, index) => leases.map((lease) => ({ ...lease, node: nodes[index] })))
      claims.sort((a, b) => a.partition - b.partition)
      expect(claims.map(({ partition }) => partition)).toEqual(partitions)
      expect(await client.leases()).toMatchObject(claims)
      await Promise.all(nodes.map((node, index) => client.release(node, won[index]!)))
    }
  },

  async 'routes never show half of a call'({ client }) {
    const seen: Promise<string[]>[] = []
    for (let round = 0; round < 5; round++) {
      const acquiring = client.acquire('a', range(32))
      seen.push(client.holders())
      const releasing = client.release('a', await acquiring)
      seen.push(client.holders())
      await releasing
    }
    for (const holders of await Promise.all(seen)) expect([0, 32]).toContain(holders.length)
  },

  async 'each call takes 4,096 partitions'({ client }) {
    const leases = await client.acquire('a', range(4096))
    expect(leases.map(({ partition }) => partition)).toEqual(range(4096))
    expect(await client.renew('a', leases)).toEqual(leases)
    expect(await client.holders()).toHaveLength(4096)
    await client.release('a', leases)
    expect(await client.holders()).toEqual([])
  },
}
