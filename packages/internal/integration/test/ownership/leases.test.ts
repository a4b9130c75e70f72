import type { RenewRequest } from '@wow/cluster-core'
import { describe, expect, it } from 'vitest'
import { Load } from '../testing/load.ts'
import { commandIn, senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'

describe('lease groups', () => {
  it('keeps two services on one store apart', async () => {
    const cluster = new ChatCluster()
    const nodes = [await cluster.start(), await cluster.start({ service: 'other', partitions: 4 })]
    await cluster.clock.advance(5000)
    expect(nodes.map((node) => node.held().length)).toEqual([16, 4])
    for (const node of nodes) {
      expect(node.status().members).toHaveLength(1)
      expect(await node.send(commandIn(0))).toMatchObject({ value: node.name })
    }
  })

  it('shares each context among the nodes that have it', async () => {
    const { cluster, sender, owner } = await senderAndOwner({ contexts: ['rooms', 'users'] })
    const third = await cluster.start({ contexts: ['users', 'Rooms'] })
    await cluster.advance(2000)
    const sizes = [sender, owner, third].map((node) => ['rooms', 'users', 'Rooms'].map((c) => node.held(c).length))
    expect(sizes).toEqual([
      [8, 8, 0],
      [8, 0, 0],
      [0, 8, 16],
    ])
  })

  it('renews the partitions of all contexts in one call, and is otherwise quiet', async () => {
    const cluster = new ChatCluster({ contexts: ['rooms', 'users'] })
    const node = await cluster.start()
    await cluster.advance(2500)
    const since = cluster.clock.now()
    await cluster.advance(10_000)
    const renewals = node.leases.calls.filter(({ method, at }) => method === 'renew' && at >= since)
    expect(renewals.map(({ args }) => (args[0] as RenewRequest).leases.length)).toEqual(Array(10).fill(32))
    expect(node.leases.count(undefined, since)).toBeLessThanOrEqual(21)
  })
})

describe('epochs', () => {
  it('rise with each holder, also when a partition comes back', async () => {
    const cluster = new ChatCluster()
    const a = await cluster.start()
    const command = commandIn(15)
    await a.send(command)
    const [, b] = await cluster.grow(2)
    await a.send(command)
    await cluster.clock.run(b.stop())
    await cluster.settle()
    await a.send(command)
    expect(cluster.runs.map(({ node, epoch }) => `${node}${epoch}`)).toEqual(['a1', 'b2', 'a3'])
  })

  it('keep a late release from freeing the same node’s newer lease', async () => {
    const cluster = new ChatCluster()
    const a = await cluster.start()
    a.leases.delay(20_000, { only: 'release', times: 1 })
    const [, b] = await cluster.grow(2)
    await cluster.clock.run(b.stop())
    await cluster.settle()
    const acquisitions = a.leases.count('acquire')
    await cluster.advance(25_000)
    expect(a.held()).toHaveLength(16)
    expect(a.leases.count('acquire')).toBe(acquisitions)
  })

  it.each(['request', 'answer'] as const)('recover from an acquisition whose %s is very late', async (on) => {
    const { cluster, sender, owner } = await senderAndOwner()
    sender.leases.delay(6000, { only: 'acquire', on, times: 1 })
    void owner.stop()
    await cluster.advance(10_000)
    await sender.send(commandIn(15))
    const { leases } = await cluster.store.leases.routes('chat')
    expect(cluster.runs).toMatchObject([
      { lease: 'held', epoch: leases.find((lease) => lease.partition === 15)!.epoch },
    ])
  })
})

describe('a holder', () => {
  // With `run-here` it would stop accepting sooner, when it finds that its peer reaches the store.
  const untilItsLeasesEnd = { whenOwnerAway: 'busy' } as const

  it.each([
    ['whose renewals never settle', { only: 'renew' }],
    ['whose renewals are carried out and never answered', { only: 'renew', on: 'answer' }],
    ['whose every store call hangs', {}],
  ] as const)('%s gives up before another node acquires', async (_name, scope) => {
    const { cluster, sender, owner, command } = await senderAndOwner({}, untilItsLeasesEnd)
    owner.leases.hang(scope)
    await cluster.until(() => owner.held().length === 0)
    expect(sender.held()).toHaveLength(8)
    expect(owner.status().ready).toBe(false)
    expect(owner.log).toContainEqual(expect.objectContaining({ kind: 'lease-lost' }))
    await cluster.advance(10_000)
    expect(await sender.send(command)).toMatchObject({ status: 'committed' })
  })

  it('counts from when its last good renewal was issued, however late the answer', async () => {
    const { cluster, clock, sender, owner } = await senderAndOwner({}, untilItsLeasesEnd)
    const renewals = owner.leases.count('renew')
    owner.leases.delay(2500, { only: 'renew', on: 'answer' })
    await cluster.until(() => owner.leases.count('renew') > renewals)
    const issuedAt = clock.now()
    owner.leases.hang()
    await cluster.until(() => owner.held().length === 0)
    expect(clock.now() - issuedAt).toSatisfy((heldMs: number) => heldMs > 3000 && heldMs < 4000)
    await cluster.until(() => sender.held().length === 16)
  })

  it('that was frozen past its lease runs nothing as held, even before its timers fire', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner()
    const thaw = owner.freeze()
    await cluster.until(() => sender.held().length === 16)
    thaw()
    await clock.run(owner.api.route(command))
    expect(cluster.places()).not.toContain('b held')
    await cluster.settle()
    expect(owner.held()).toHaveLength(8)
  })

  it('keeps its leases, and stays ready, through one renewal that hangs', async () => {
    const { cluster, clock, owner } = await senderAndOwner()
    owner.leases.delay(50, { only: 'renew' })
    owner.leases.hang({ only: 'renew', times: 1 })
    const end = clock.now() + 10_000
    await cluster.until(() => clock.now() >= end || !owner.status().ready || owner.held().length !== 8)
    expect(clock.now()).toBeGreaterThanOrEqual(end)
  })

  it('gives up at its next renewal a lease that the store no longer has in its name', async () => {
    const { cluster, owner } = await senderAndOwner()
    owner.leases.hang({ only: 'routes' })
    const { leases } = await cluster.store.leases.routes('chat')
    await cluster.store.leases.release({ service: 'chat', node: owner.api.id, leases })
    expect(await cluster.until(() => owner.held().length === 0)).toBeLessThan(1010)
  })
})

describe('a store outage', () => {
  it.each(['fail', 'hang'] as const)(
    'in which calls %s costs no command, makes no storm, and ends by itself',
    async (how) => {
      const cluster = new ChatCluster()
      const nodes = await cluster.grow(3)
      const load = new Load(cluster)
      const since = cluster.clock.now()
      const heals = nodes.map((node) => node.leases[how]())
      await cluster.advance(20_000)
      for (const node of nodes) {
        expect(node.status()).toMatchObject({ ready: false, held: { rooms: [] } })
        expect(node.status().problems[0]).toContain('The lease store failed')
        expect(node.leases.count(undefined, since)).toBeLessThanOrEqual(20 * 3 + 2)
        expect(node.log.map((line) => line.kind).sort()).toEqual(['lease-lost', 'much-degrading', 'store-failing'])
      }
      const healedAt = cluster.clock.now()
      heals.forEach((heal) => heal())
      expect(await cluster.settle()).toBeLessThan(5000)
      for (const node of nodes) expect(node.leases.count(undefined, healedAt)).toBeLessThan(80)
      expect(new Set((await load.finish()).map((result) => result.status))).toEqual(new Set(['committed']))
      expect(load.violations()).toEqual([])
    },
  )
})

describe('a node that never acquires is not ready, and says why', () => {
  it('when the store fails its acquisitions', async () => {
    const cluster = new ChatCluster()
    await cluster.start()
    const node = await cluster.start()
    const heal = node.leases.fail({ only: 'acquire' })
    await cluster.advance(10_000)
    expect(node.status().ready).toBe(false)
    expect(node.status().problems).toContain('The lease store failed to acquire partitions: the database is down')
    heal()
    expect(await cluster.settle()).toBeLessThan(2000)
  })

  it('when the store grants nothing, and after a while it asks less often', async () => {
    const cluster = new ChatCluster()
    const node = cluster.create()
    node.leases.inject('acquire', async () => [])
    await cluster.start(node)
    await cluster.advance(20_000)
    expect(node.status()).toMatchObject({ ready: false, problems: [expect.stringContaining('accepts none')] })
    expect(node.leases.count('routes', 15_000)).toBeLessThanOrEqual(6)
  })

  it('when the routes never show it as a member', async () => {
    const cluster = new ChatCluster()
    const node = cluster.create()
    node.leases.inject('renew', async () => [])
    await cluster.start(node)
    expect(node.status()).toMatchObject({ ready: false, problems: [expect.stringContaining('as a member')] })
  })
})
