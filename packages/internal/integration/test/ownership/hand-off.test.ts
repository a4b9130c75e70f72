import { describe, expect, it } from 'vitest'
import { Load } from '../testing/load.ts'
import { commandIn, never, senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'
import type { ChatNode, ChatNodeOptions } from '../testing/chat-node.ts'

/** A lone node gives its upper half to a second one. */
const MOVING = 15

/** A giver with a command running in a partition that it has just stopped accepting. */
async function draining(runMs: number | undefined, options: ChatNodeOptions = {}) {
  const cluster = new ChatCluster(options)
  const giver = await cluster.start()
  const { execute } = giver
  giver.execute = runMs === undefined ? never : cluster.slow(runMs)
  const running = giver.api.route(commandIn(MOVING), { timeoutMs: 30_000 })
  giver.execute = execute
  const startedAt = cluster.clock.now()
  const taker = await cluster.start()
  await cluster.until(() => !giver.held().includes(MOVING))
  return { cluster, giver, taker, running, startedAt }
}

describe('a hand-off', () => {
  it('keeps renewing while it waits for a running command, and delays no other partition', async () => {
    const { cluster, giver, taker, running, startedAt } = await draining(8000)
    expect(await cluster.until(() => taker.held().length === 7)).toBeLessThan(200)
    await cluster.until(() => taker.held().includes(MOVING))
    expect(cluster.clock.now() - startedAt).toSatisfy((ms: number) => ms > 8000 && ms < 8200)
    expect(await running).toMatchObject({ status: 'committed' })
    expect(giver.log).toEqual([])
  })

  it('waits for a forwarded command too', async () => {
    const { cluster, sender, owner, command } = await senderAndOwner()
    owner.execute = cluster.slow(3000)
    const result = sender.api.route(command)
    await cluster.until(() => cluster.runs.length === 1)
    void owner.stop()
    expect(await cluster.until(() => sender.held().length === 16)).toBeGreaterThan(3000)
    expect(await result).toMatchObject({ status: 'committed' })
  })

  it('waits only drainTimeoutMs for an execute that never returns', async () => {
    const { cluster, taker } = await draining(undefined, { drainTimeoutMs: 5000 })
    expect(await cluster.until(() => taker.held().includes(MOVING))).toSatisfy((ms: number) => ms > 5000 && ms < 5200)
  })

  it('sends the giver’s own commands to the next owner, which holds them until it has the lease', async () => {
    const { cluster, giver, startedAt } = await draining(2000)
    await cluster.advance(startedAt + 1970 - cluster.clock.now())
    expect(await giver.send(commandIn(MOVING))).toMatchObject({ value: 'b' })
    expect(cluster.places()).toEqual(['a held', 'b held'])
  })

  it('lets the next owner run them without the lease when the giver is slow', async () => {
    const { cluster, giver } = await draining(8000)
    await giver.send(commandIn(MOVING), { timeoutMs: 500 })
    expect(cluster.places()).toEqual(['a held', 'b not-held'])
  })

  it('turns a third node to the next owner once the giver has refused it', async () => {
    const cluster = new ChatCluster({ onRelease: never })
    const [a, b] = await cluster.grow(2)
    const before = a.held()
    const c = await cluster.start()
    await cluster.advance(1500)
    const command = commandIn(before.find((partition) => !a.held().includes(partition))!)
    await b.send(command)
    await b.send(command)
    expect(cluster.places()).toEqual([`${b.name} not-held`, `${c.name} not-held`])
  })

  it('gives the partition back to the giver when the taker leaves midway', async () => {
    const { cluster, giver, taker } = await draining(5000)
    void taker.stop()
    await cluster.settle()
    await giver.send(commandIn(MOVING))
    expect(cluster.runs.at(-1)).toMatchObject({ node: 'a', lease: 'held', epoch: 2 })
  })
})

describe.each(['giver', 'taker'] as const)('when the %s is killed', (victim) => {
  type Step = (nodes: { giver: ChatNode; taker: ChatNode }, kill: () => void, cluster: ChatCluster) => unknown
  const onCall =
    (who: 'giver' | 'taker', only: 'routes' | 'release' | 'acquire', on: 'request' | 'answer'): Step =>
    (nodes, kill) =>
      nodes[who].leases.intercept(
        () => {
          kill()
          return who === victim ? never() : undefined
        },
        { only, on, times: 1 },
      )

  it.each<[string, Step]>([
    ['before the giver has seen the taker', onCall('giver', 'routes', 'request')],
    ['while the giver drains', ({ giver }, kill, cluster) => cluster.until(() => giver.held().length < 16).then(kill)],
    ['before the release', onCall('giver', 'release', 'request')],
    ['after the release', onCall('giver', 'release', 'answer')],
    ['before the acquisition', onCall('taker', 'acquire', 'request')],
    ['after the acquisition', onCall('taker', 'acquire', 'answer')],
    ['once the taker accepts', ({ taker }, kill, cluster) => cluster.until(() => taker.held().length > 0).then(kill)],
  ])('%s, the other owns everything within 5 s and every result is true', async (_name, step) => {
    const cluster = new ChatCluster()
    const giver = await cluster.start({ execute: cluster.slow(100) })
    const load = new Load(cluster, 10)
    await cluster.advance(300)
    const nodes = { giver, taker: await cluster.start({ execute: cluster.slow(100) }) }
    await step(nodes, () => nodes[victim].kill(), cluster)
    await cluster.until(() => !nodes[victim].alive)
    expect(await cluster.settle()).toBeLessThan(5000)
    expect((await load.finish()).length).toBeGreaterThan(100)
    expect(load.violations()).toEqual([])
  })
})

describe('hooks', () => {
  it('are awaited in order: release after the commands, and acquire before the first one', async () => {
    const cluster = new ChatCluster()
    const events: string[] = []
    const hook = (name: string) => async (lease: { partition: number; epoch: number; lost?: boolean }) => {
      if (lease.partition !== MOVING) return
      events.push(`${name} ${lease.epoch} starts${lease.lost ? ' lost' : ''}`)
      await cluster.sleep(300)
      events.push(`${name} ${lease.epoch} ends`)
    }
    const hooks = { onAcquire: hook('acquire'), onRelease: hook('release') }
    const giver = await cluster.start(hooks)
    giver.execute = async () => {
      await cluster.sleep(2000)
      events.push('command ends')
      return { status: 'committed' }
    }
    void giver.api.route(commandIn(MOVING))
    const taker = await cluster.start(hooks)
    await cluster.until(() => taker.held().includes(MOVING))
    expect(events).toEqual([
      'acquire 1 starts',
      'acquire 1 ends',
      'command ends',
      'release 1 starts',
      'release 1 ends',
      'acquire 2 starts',
      'acquire 2 ends',
    ])
  })

  it('tell onRelease that the lease was lost', async () => {
    const lost: boolean[] = []
    const { cluster, owner } = await senderAndOwner({}, { onRelease: (lease) => lost.push(lease.lost) })
    owner.leases.hang()
    await cluster.advance(5000)
    expect(lost).toEqual(Array(8).fill(true))
  })

  it('repeat an onAcquire that throws, and say so meanwhile', async () => {
    let broken = true
    const cluster = new ChatCluster()
    const node = await cluster.start({
      onAcquire: ({ partition }) => (broken && partition === 3 ? Promise.reject(new Error('no state')) : undefined),
    })
    expect(node.held()).not.toContain(3)
    expect(node.status()).toMatchObject({ ready: false, problems: [expect.stringMatching(/onAcquire.*no state/)] })
    broken = false
    expect(await cluster.settle()).toBeLessThanOrEqual(1000)
  })

  it('say that an onAcquire is stuck, and do not let it block a stop', async () => {
    const cluster = new ChatCluster()
    const node = await cluster.start({ onAcquire: ({ partition }) => (partition === 3 ? never() : undefined) })
    await cluster.advance(5000)
    expect(node.status()).toMatchObject({ ready: false, problems: [expect.stringMatching(/onAcquire.*still running/)] })
    await cluster.clock.run(node.stop(), 11_000)
    expect(cluster.clock.pendingTimers).toBe(0)
  })

  it.each([
    ['throws', () => Promise.reject(new Error('no flush')), 2000, ['hook-failed']],
    ['never returns', never, 12_000, []],
  ])('release the partition although onRelease %s', async (_name, onRelease, withinMs, logged) => {
    const cluster = new ChatCluster()
    const giver = await cluster.start({ onRelease })
    await cluster.start()
    expect(await cluster.settle()).toBeLessThan(withinMs)
    expect(giver.log.map((line) => line.kind)).toEqual(logged)
  })
})
