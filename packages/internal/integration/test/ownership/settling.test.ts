import { describe, expect, it } from 'vitest'
import { Load } from '../testing/load.ts'
import { ChatCluster } from '../testing/chat-cluster.ts'

const ownersOf = (cluster: ChatCluster) =>
  new Map(cluster.alive.flatMap((node) => node.held().map((partition) => [partition, node.name])))

describe('with 256 partitions, owners are even and settled', () => {
  it.each([1, 2, 3])('within 2 s of a join or a leave and 5 s of a crash, moving little (seed %i)', async (seed) => {
    const cluster = new ChatCluster({ partitions: 256 }, { seed })
    await cluster.start()
    const anyNode = () => cluster.alive[Math.floor(cluster.clock.random() * cluster.alive.length)]!
    const changes = {
      join: { withinMs: 2000, make: () => cluster.start() },
      leave: { withinMs: 2000, make: () => void anyNode().stop() },
      crash: { withinMs: 5000, make: () => anyNode().kill() },
    }
    for (const name of ['join', 'join', 'join', 'leave', 'join', 'crash', 'leave', 'crash'] as const) {
      await cluster.clock.advance(cluster.clock.random() * 1000)
      const [before, nodesBefore, start] = [ownersOf(cluster), cluster.alive.length, cluster.clock.now()]
      await changes[name].make()
      await cluster.settle()
      expect(cluster.clock.now() - start).toBeLessThanOrEqual(changes[name].withinMs)
      const nodes = cluster.alive.length
      for (const node of cluster.alive) expect(node.held().length).toBeLessThanOrEqual(Math.ceil(256 / nodes))
      const moved = [...ownersOf(cluster)].filter(([partition, owner]) => before.get(partition) !== owner)
      expect(moved.length).toBeLessThanOrEqual(Math.ceil(256 / Math.max(nodes, nodesBefore)))
    }
  })

  it('within 2 s of five nodes starting at once', async () => {
    const cluster = new ChatCluster({ partitions: 256 })
    cluster.nodes.push(
      ...(await cluster.clock.run(Promise.all(Array.from({ length: 5 }, () => cluster.create().join())))),
    )
    await cluster.settle()
    expect(cluster.clock.now()).toBeLessThan(2000)
    expect(cluster.nodes.map((node) => node.held().length).sort()).toEqual([51, 51, 51, 51, 52])
  })
})

describe('a node with no share of too few partitions', () => {
  it('is ready, and forwards', async () => {
    const cluster = new ChatCluster({ partitions: 1 })
    const [, idle] = await cluster.grow(2)
    expect(await idle.send({ context: 'rooms', aggregate: 'room', id: 'x', type: 'post' })).toMatchObject({
      value: 'a',
    })
  })
})

describe('a rolling restart of three nodes under load', () => {
  it.each([1, 2, 3])('commits every command at the first try, once (seed %i)', async (seed) => {
    const cluster = new ChatCluster({}, { seed, jitterMs: 5 })
    const nodes = await cluster.grow(3)
    for (const node of nodes) node.execute = cluster.slow(20)
    const load = new Load(cluster, 5)
    for (const node of nodes) {
      await cluster.clock.run(node.stop())
      await cluster.start({ channel: { address: node.address }, execute: cluster.slow(20) })
      await cluster.settle()
    }
    const results = await load.finish()
    expect(results.length).toBeGreaterThan(600)
    expect(results.filter((result) => result.status !== 'committed')).toEqual([])
    expect(load.violations()).toEqual([])
    expect(Math.max(...load.sent.map((sent) => sent.tookMs!))).toBeLessThan(250)
  })
})

describe('under faults of every kind', () => {
  async function turmoil(seed: number) {
    const cluster = new ChatCluster({ whenOwnerAway: seed % 2 ? 'run-here' : 'busy' }, { seed, jitterMs: 10 })
    const { clock, network } = cluster
    const pick = <T>(items: T[]): T => items[Math.floor(clock.random() * items.length)]!
    await cluster.grow(3)
    const load = new Load(cluster)
    for (let round = 0; round < 8; round++) {
      const node = pick(cluster.alive)
      node.execute = cluster.slow(clock.random() * 300)
      const heal = pick<() => (() => void) | void>([
        () => node.kill(),
        () => void node.stop(),
        () => cluster.cut(node),
        () => node.freeze(),
        () => node.leases.hang({ on: pick(['request', 'answer'] as const) }),
        () => node.leases.fail({ on: pick(['request', 'answer'] as const) }),
        () =>
          node.leases.delay(clock.random() * 5000, { only: pick(['renew', 'acquire', 'release', 'routes'] as const) }),
        () => network.blackHole({ to: node.address }),
        () => network.drop(pick(['before-delivery', 'after-delivery'] as const), { probability: 0.3 }),
        () => network.reset(pick(['before-delivery', 'after-delivery'] as const), { probability: 0.3 }),
      ])()
      await cluster.advance(clock.random() * 6000)
      heal?.()
      if (cluster.alive.length < 3) await cluster.start()
    }
    const results = await load.finish()
    await cluster.settle()
    return { cluster, load, history: { results, runs: cluster.runs } }
  }

  it.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'results are true, no epoch has two holders, and owners settle (seed %i)',
    async (seed) => {
      const { cluster, load } = await turmoil(seed)
      expect(load.violations()).toEqual([])
      const held = cluster.runs.filter((run) => run.lease === 'held')
      expect(held.length).toBeGreaterThan(100)
      for (const runs of Map.groupBy(held, (run) => run.partition).values()) {
        const isInOrder = (run: (typeof runs)[number], index: number) =>
          index === 0 ||
          run.epoch! > runs[index - 1]!.epoch! ||
          (run.epoch === runs[index - 1]!.epoch && run.node === runs[index - 1]!.node)
        expect(runs.filter((run, index) => !isInOrder(run, index))).toEqual([])
      }
      await cluster.advance(5000)
      for (const node of cluster.alive) {
        expect(node.status().inFlight).toEqual({ sent: 0, received: 0 })
        expect(node.channel.reservations).toBe(0)
      }
    },
  )

  it('one seed gives one run, and another seed another', async () => {
    const { history } = await turmoil(11)
    expect((await turmoil(11)).history).toEqual(history)
    expect((await turmoil(13)).history).not.toEqual(history)
  })
})
