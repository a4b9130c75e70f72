import { performance } from 'node:perf_hooks'
import { expect, vi } from 'vitest'
import { LONG_TTL_MS, type LeaseChecks, type LeaseClient } from './lease-client.ts'

const SHORT_TTL_MS = 40
const POLLING = { timeout: 10_000, interval: 5 }
/** A store may keep whole milliseconds. */
const ROUNDING_MS = 2

function untilHolders(client: LeaseClient, holders: readonly string[]): Promise<void> {
  return vi.waitFor(async () => expect(await client.holders()).toEqual(holders), POLLING)
}

export const expiryChecks: LeaseChecks = {
  async 'routes say how much of each ttl is left'({ store, service, client }) {
    const issuedAt = performance.now()
    await client.acquire('a', [0])
    await client.renew('a')
    const { members, leases } = await store.routes(service)
    const elapsedMs = performance.now() - issuedAt
    for (const row of [members[0], leases[0]]) {
      expect(row?.expiresInMs).toBeLessThanOrEqual(LONG_TTL_MS + ROUNDING_MS)
      expect(row?.expiresInMs).toBeGreaterThanOrEqual(LONG_TTL_MS - elapsedMs - ROUNDING_MS)
    }
  },

  async 'a lease goes to another node once its ttl has passed, and not before'({ client }) {
    const issuedAt = performance.now()
    const old = await client.acquire('a', [0], SHORT_TTL_MS)
    const taken = await vi.waitUntil(async () => (await client.acquire('b', [0]))[0], POLLING)
    expect(performance.now() - issuedAt).toBeGreaterThanOrEqual(SHORT_TTL_MS - ROUNDING_MS)
    expect(taken.epoch).toBeGreaterThan(old[0]!.epoch)
    expect(await client.renew('a', old)).toEqual([])
    await client.release('a', old)
    expect(await client.holders()).toEqual(['b'])
  },

  async 'a renewal extends the leases that it names, and no others'({ client }) {
    const [named] = await client.acquire('a', [0, 1], SHORT_TTL_MS)
    await client.renew('a', [named!])
    await untilHolders(client, ['a'])
    expect(await client.acquire('b', [0, 1])).toMatchObject([{ partition: 1 }])
  },

  async 'a lease that renewals no longer name keeps the time that it had left'({ client }) {
    const [named, dropped] = await client.acquire('a', [0, 1])
    await client.renew('a', [named!, dropped!], LONG_TTL_MS / 2)
    await client.renew('a', [named!])
    expect(await client.acquire('b', [0, 1])).toEqual([])
    expect((await client.leases()).map(({ expiresInMs }) => expiresInMs > LONG_TTL_MS / 2 + ROUNDING_MS)).toEqual([
      true,
      false,
    ])
  },

  async 'leases expire with their member, which can then renew only those that nobody took'({ client }) {
    const [taken, named, dropped] = await client.acquire('a', [0, 1, 2])
    await client.renew('a', [taken!, named!, dropped!], SHORT_TTL_MS)
    await untilHolders(client, [])
    expect(await client.acquire('b', [0])).toMatchObject([{ partition: 0 }])
    expect(await client.renew('a', [taken!, named!])).toEqual([named])
    expect(await client.holders()).toEqual(['b', 'a'])
    expect(await client.acquire('b', [1, 2])).toMatchObject([{ partition: 2 }])
  },

  async 'the renewed leases of a member that has left last for their ttl'({ store, service, client }) {
    await client.renew('a', await client.acquire('a', [0]))
    await client.renew('b', await client.acquire('b', [1]), SHORT_TTL_MS)
    for (const node of ['a', 'b']) await store.leave(service, node)
    await untilHolders(client, ['a'])
    expect(await client.acquire('c', [0, 1])).toMatchObject([{ partition: 1 }])
  },

  async 'a renewal counts its ttl from now, and does not add it to what was left'({ client }) {
    await client.renew('a', await client.acquire('a', [0]))
    await client.renew('a', await client.leases())
    for (const { expiresInMs } of [...(await client.leases()), ...(await client.members())]) {
      expect(expiresInMs).toBeLessThanOrEqual(LONG_TTL_MS + ROUNDING_MS)
    }
  },

  async 'an expired lease that nobody took can still be renewed'({ client }) {
    const leases = await client.acquire('a', [0], SHORT_TTL_MS)
    await untilHolders(client, [])
    await client.renew('b')
    expect(await client.renew('a', leases)).toEqual(leases)
    expect(await client.holders()).toEqual(['a'])
  },

  async 'of a renewal and an acquisition that race for an expired lease, one wins'({ client }) {
    const leases = await client.acquire('a', [0], SHORT_TTL_MS)
    await untilHolders(client, [])
    const [renewed, taken] = await Promise.all([client.renew('a', leases), client.acquire('b', [0])])
    expect(renewed.length + taken.length).toBe(1)
    expect(await client.holders()).toEqual([renewed.length === 1 ? 'a' : 'b'])
  },

  async 'an expired member leaves the routes, and its next renewal brings it back'({ client }) {
    await client.renew('a')
    await client.renew('b', [], SHORT_TTL_MS)
    await vi.waitFor(async () => expect(await client.nodes()).toEqual(['a']), POLLING)
    await client.renew('b')
    expect(await client.nodes()).toEqual(['a', 'b'])
  },
}
