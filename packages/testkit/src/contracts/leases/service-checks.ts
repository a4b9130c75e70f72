import { expect } from 'vitest'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { LeaseClient, member, type LeaseChecks } from './lease-client.ts'

export const serviceChecks: LeaseChecks = {
  async 'a service keeps its first partition count'({ store, service }) {
    expect(await store.fixPartitions(service, 256)).toBe(256)
    expect(await store.fixPartitions(service, 64)).toBe(256)
    expect(await store.fixPartitions(`${service}-other`, 64)).toBe(64)
  },

  async 'racing starts agree on one partition count'({ store, service }) {
    const offers = range(8, 1)
    const counts = await Promise.all(offers.map((count) => store.fixPartitions(service, count)))
    expect(new Set(counts).size).toBe(1)
    expect(offers).toContain(counts[0])
  },

  async 'an unknown service has no routes'({ store, service }) {
    expect(await store.routes(service)).toEqual({ members: [], leases: [] })
  },

  async 'a renewal writes the member, and the next one replaces all of it'({ client }) {
    expect(await client.renew(member('a', { metadata: { old: true } }))).toEqual([])
    expect(await client.members()).toMatchObject([member('a', { metadata: { old: true } })])
    const changed = member('a', { address: '[::1]:8', contexts: [], leaving: true, metadata: { new: 1 } })
    await client.renew(changed)
    expect(await client.members()).toEqual([{ ...changed, expiresInMs: expect.any(Number) }])
  },

  async 'metadata comes back as the JSON that it was'({ client }) {
    const json = String.raw`{"__proto__":{"a":[1,0.5,null,true]},"nul":"\u0000","half":"\ud800","long":"${'m'.repeat(20_000)}"}`
    await client.renew(member('a', { metadata: JSON.parse(json) }))
    const [stored] = await client.members()
    expect(new Map(Object.entries(stored!.metadata))).toEqual(new Map(Object.entries(JSON.parse(json))))
  },

  async 'leaving removes that member alone, and may be repeated'({ store, service, client }) {
    const leases = await client.acquire('a', [0])
    await client.renew('a', leases)
    await client.renew('b')
    for (const node of ['a', 'a', 'stranger']) await store.leave(service, node)
    expect(await client.nodes()).toEqual(['b'])
    expect(await client.holders()).toEqual(['a'])
  },

  async 'two services are fully apart'({ store, service }) {
    const one = new LeaseClient(store, service)
    const two = new LeaseClient(store, service.toUpperCase())
    const leases = await one.acquire('a', [0, 1])
    await one.renew('a', leases)
    expect([await two.nodes(), await two.holders()]).toEqual([[], []])
    expect(await two.renew('a', leases)).toEqual([])
    expect(await two.acquire('b', [0, 1])).toEqual(leases)
    await two.release('a', leases)
    await store.leave(service.toUpperCase(), 'a')
    expect([await one.nodes(), await one.holders()]).toEqual([['a'], ['a', 'a']])
  },

  async 'two contexts are fully apart, and one call serves both'({ store, service }) {
    const bank = new LeaseClient(store, service, 'bank')
    const shop = new LeaseClient(store, service, 'shop')
    const banks = await bank.acquire('a', [0])
    expect(await shop.acquire('b', [0])).toEqual([{ context: 'shop', partition: 0, epoch: 1 }])
    const [bankOne, shopOne] = [await bank.acquire('a', [1]), await shop.acquire('a', [1])]
    const all = [...banks, ...bankOne, ...shopOne]
    expect(await bank.renew('a', all)).toEqual(all)
    await bank.release('a', bankOne)
    expect(await bank.renew('a', all)).toEqual([...banks, ...shopOne])
    await bank.release('a', all)
    expect(await bank.holders()).toEqual(['b'])
  },

  async 'the names of nodes and contexts stay exact'({ store, service }) {
    for (const name of AWKWARD_TEXTS) {
      const client = new LeaseClient(store, service, name)
      const leases = await client.acquire(name, [0])
      expect(leases).toEqual([{ context: name, partition: 0, epoch: 1 }])
      expect(await client.renew(member(name, { contexts: [name, 'bank'] }), leases)).toEqual(leases)
    }
    const client = new LeaseClient(store, service)
    const names = AWKWARD_TEXTS.toSorted()
    expect(await client.leases()).toMatchObject(names.map((name) => ({ context: name, node: name })))
    expect(await client.members()).toMatchObject(names.map((name) => ({ node: name, contexts: [name, 'bank'] })))
  },

  async 'the store shares no object with its callers'({ client }) {
    const metadata = { revisions: [1] }
    const [lease] = await client.acquire('a', [0])
    await client.renew(member('a', { metadata }), [lease!])
    metadata.revisions.push(2)
    Reflect.set(lease!, 'epoch', 9)
    Reflect.set((await client.members())[0]!.metadata, 'revisions', [])
    Reflect.set((await client.leases())[0]!, 'node', 'b')
    expect(await client.members()).toMatchObject([{ metadata: { revisions: [1] } }])
    expect(await client.leases()).toMatchObject([{ node: 'a', epoch: 1 }])
  },

  async 'the store stays open until the last of its nodes closes it'({ store, service }) {
    await Promise.all([store.open(), store.open()])
    await Promise.all([store.close(), store.close()])
    expect(await store.fixPartitions(service, 8)).toBe(8)
  },

  async 'counts, members and leases outlast a close'({ store, service, client }) {
    await store.fixPartitions(service, 8)
    await client.renew('a', await client.acquire('a', [0]))
    await store.close()
    await store.open()
    expect(await store.fixPartitions(service, 16)).toBe(8)
    expect([await client.nodes(), await client.holders()]).toEqual([['a'], ['a']])
  },
}
