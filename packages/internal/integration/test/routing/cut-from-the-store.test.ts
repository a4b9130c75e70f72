import { connectCluster, type CommandSender } from '@wow/cluster-core'
import { describe, expect, it } from 'vitest'
import { Load } from '../testing/load.ts'
import { commandIn, never, ChatCluster } from '../testing/chat-cluster.ts'
import { CONTEXT, PARTITIONS, type ChatNode, type ChatNodeOptions } from '../testing/chat-node.ts'

const BACK_IN_MS = 1500
const PROMPT_MS = 250

async function settled(size: number, options: ChatNodeOptions = {}) {
  const cluster = new ChatCluster(options)
  const nodes = await cluster.grow(size)
  await cluster.advance(2000)
  return { cluster, nodes }
}

/** Cuts the node's leases and its executor just after a renewal, when that takes longest to notice. */
async function cut(cluster: ChatCluster, node: ChatNode, how: 'fail' | 'hang') {
  await cluster.until(() => node.leases.count('renew', cluster.clock.now()) === 1)
  await cluster.advance(3)
  const { execute } = node
  const heal = node.leases[how]()
  node.execute = how === 'hang' ? never : () => ({ status: 'not-executed', code: 'STORE_UNAVAILABLE' })
  return () => {
    heal()
    node.execute = execute
  }
}

/** Sends a command for each partition through each sender, and gives the distinct codes. */
async function codesThrough({ clock }: ChatCluster, senders: readonly CommandSender[]) {
  const commands = Array.from({ length: PARTITIONS }, (_, partition) => commandIn(partition))
  const sent = senders.flatMap((sender) => commands.map((command) => sender.route(command, { timeoutMs: PROMPT_MS })))
  return [...new Set((await clock.run(Promise.all(sent))).map(({ code }) => code))]
}

function connect({ clock, network, store }: ChatCluster) {
  return clock.run(
    connectCluster({
      service: 'chat',
      contexts: [CONTEXT],
      leases: store.leases,
      channel: network.channel(),
      clock,
      logger: { info() {}, warn() {}, error() {} },
    }),
  )
}

describe.each(['fail', 'hang'] as const)('when the store calls of one node %s', (how) => {
  it.each([2, 3, 6])('every command commits from 1.5 s on, through a client and each of %i nodes', async (size) => {
    const { cluster, nodes } = await settled(size)
    const senders = [await connect(cluster), ...nodes.map(({ api }) => api)]
    const heal = await cut(cluster, nodes[1], how)
    await cluster.advance(BACK_IN_MS)
    for (let round = 0; round < 30; round++) {
      expect(await codesThrough(cluster, senders)).toEqual(['OK'])
      await cluster.advance(200)
    }
    expect(new Set(cluster.runs.map(({ requestId }) => requestId)).size).toBe(cluster.runs.length)
    expect(nodes[1].status()).toMatchObject({
      ready: false,
      problems: expect.arrayContaining([expect.stringContaining('to the others')]),
    })
    expect(nodes[1].log).toContainEqual(expect.objectContaining({ kind: 'store-cut-off' }))
    heal()
    await cluster.settle()
    expect(await nodes[1].send(commandIn(nodes[1].held()[0]!))).toMatchObject({ value: 'b' })
  })

  it('and those of a second node too, the third runs everything', async () => {
    const { cluster, nodes } = await settled(3)
    const senders = [await connect(cluster), ...nodes.map(({ api }) => api)]
    await cut(cluster, nodes[0], how)
    await cut(cluster, nodes[1], how)
    await cluster.advance(BACK_IN_MS)
    expect(await codesThrough(cluster, senders)).toEqual(['OK'])
  })

  it('for less than a lease, it goes on under the same epochs', async () => {
    const { cluster, nodes } = await settled(3)
    const command = commandIn(nodes[1].held()[0]!)
    await nodes[0].send(command)
    const heal = await cut(cluster, nodes[1], how)
    await cluster.advance(BACK_IN_MS)
    await nodes[0].send(command)
    heal()
    await cluster.advance(1100)
    await nodes[0].send(command)
    expect(cluster.places()).toEqual(['b held', 'a not-held', 'b held'])
    expect(cluster.runs[2]!.epoch).toBe(cluster.runs[0]!.epoch)
  })

  it('with whenOwnerAway: busy, it serves until its leases run out, and nothing runs without a lease', async () => {
    const { cluster, nodes } = await settled(3, { whenOwnerAway: 'busy' })
    const load = new Load(cluster)
    nodes[1].leases[how]()
    await cluster.advance(2500)
    expect(nodes[1].held()).not.toEqual([])
    await cluster.advance(5000)
    await load.finish()
    expect(new Set(cluster.runs.map(({ lease }) => lease))).toEqual(new Set(['held']))
    expect(load.violations()).toEqual([])
  })

  it('the node keeps running a context that no other node has', async () => {
    const { cluster } = await settled(1)
    const node = await cluster.start({ contexts: [CONTEXT, 'users'] })
    await cluster.advance(2000)
    node.leases[how]()
    await cluster.advance(BACK_IN_MS)
    expect(await node.send(commandIn(0, { context: 'users' }))).toMatchObject({ value: 'b' })
    expect(node.held()).toEqual([])
  })

  it('the node runs its commands itself again once its peers have gone', async () => {
    const { cluster, nodes } = await settled(2)
    nodes[1].leases[how]()
    await cluster.until(() => nodes[1].log.some(({ kind }) => kind === 'store-cut-off'))
    nodes[0].kill()
    await cluster.advance(2100)
    expect(await nodes[1].send(commandIn(0))).toMatchObject({ value: 'b' })
  })

  it('the node leaves no timer behind when it stops', async () => {
    const { cluster, nodes } = await settled(2)
    nodes[1].leases[how]()
    await cluster.advance(BACK_IN_MS)
    await cluster.clock.run(Promise.all(nodes.map((node) => node.stop())), 30_000)
    await cluster.advance(10)
    expect(cluster.clock.pendingTimers).toBe(0)
  })
})

describe('a store that is in trouble for everybody adds no second writer', () => {
  type Trouble = (node: ChatNode, cluster: ChatCluster) => () => void
  const stall: Trouble = (node) => {
    const { promise, resolve } = Promise.withResolvers<void>()
    const heal = node.leases.intercept(() => promise)
    return () => {
      heal()
      resolve()
    }
  }

  it.each<[string, number, Trouble]>([
    ['each call takes 400 ms', 20_000, (node) => node.leases.delay(400)],
    ['each call takes 1.5 s', 20_000, (node) => node.leases.delay(1500)],
    [
      'calls take up to 800 ms',
      20_000,
      (node, cluster) => node.leases.intercept(() => cluster.sleep(cluster.clock.random() * 800)),
    ],
    ['only writes are slow', 20_000, (node) => node.leases.delay(1500, { only: 'renew' })],
    ['it stalls', 1700, stall],
    ['it refuses connections', 1100, (node) => node.leases.fail()],
  ])('when %s', async (_name, durationMs, trouble) => {
    const { cluster, nodes } = await settled(3)
    const load = new Load(cluster)
    for (let round = 0; round < (durationMs < 2000 ? 10 : 1); round++) {
      const heals = nodes.map((node) => trouble(node, cluster))
      await cluster.advance(durationMs)
      for (const heal of heals) heal()
      await cluster.advance(6130)
    }
    await load.finish()
    expect(new Set(cluster.runs.map(({ lease }) => lease))).toEqual(new Set(['held']))
  })
})

it('no node takes itself for cut off when calls suddenly take anything up to 800 ms for everybody', async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const cluster = new ChatCluster({}, { seed })
    const nodes = await cluster.grow(3)
    await cluster.advance(2000 + cluster.clock.random() * 1000)
    for (const node of nodes) node.leases.intercept(() => cluster.sleep(cluster.clock.random() * 800))
    await cluster.advance(5000)
    expect(nodes.flatMap(({ log }) => log.map(({ kind }) => kind))).not.toContain('store-cut-off')
  }
})

it('idle nodes make one renewal and one read a second', async () => {
  const { cluster, nodes } = await settled(6)
  const since = cluster.clock.now()
  await cluster.advance(10_000)
  for (const node of nodes) expect(node.leases.count(undefined, since)).toBeLessThanOrEqual(21)
})

it('a cut node does not call a command OUTDATED that only it has the code for', async () => {
  const { cluster, nodes } = await settled(2)
  const [cutOff, other] = nodes
  other.execute = () => 'UNKNOWN_TYPE'
  cutOff.leases.fail({ only: 'renew' })
  await cluster.advance(BACK_IN_MS)
  expect(await codesThrough(cluster, [cutOff.api])).toEqual(['OWNER_AWAY'])
})
