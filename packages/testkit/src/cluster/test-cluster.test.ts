import { defineAggregate, defineSubscription } from '@wow/kernel'
import { expect, onTestFinished, test } from 'vitest'
import { testCluster, type StoreFault } from '../index.ts'
import { jar } from '../testing/jar.ts'

async function start() {
  const cluster = await testCluster({ aggregates: [jar] })
  onTestFinished(() => cluster.stop())
  const owner = cluster.ownerOf(jar, 'al')
  const other = cluster.nodes.find((node) => node !== owner)!
  const put = (requestId: string) => cluster.run(other.ref(jar, 'al').send('put', 1, { requestId, timeoutMs: 1000 }))
  return { cluster, owner, other, put }
}

test('the partitions of a killed node move, with what it committed', async () => {
  const { cluster, owner, put } = await start()
  await put('first')
  owner.kill()
  expect(() => cluster.ownerOf(jar, 'al')).toThrow('call settle() first')
  await expect(cluster.settle(100)).rejects.toThrow('did not settle within 100 ms')
  await cluster.settle()
  expect(cluster.ownerOf(jar, 'al')).not.toBe(owner)
  expect(await put('second')).toMatchObject({ status: 'committed', value: 2 })
})

test('a cluster settles with a context that only a later node has, and again once that node is gone', async () => {
  const { cluster } = await start()
  const till = defineAggregate({ ...jar, context: 'shop' })
  const newer = await cluster.run(cluster.join({ aggregates: [jar, till] }))
  await cluster.settle()
  expect(cluster.ownerOf(till, 'al')).toBe(newer)
  newer.kill()
  await cluster.settle()
  expect(cluster.alive).toContain(cluster.ownerOf(jar, 'al'))
})

test('a cluster without a running node does not settle', async () => {
  const { cluster } = await start()
  for (const node of cluster.nodes) node.kill()
  await expect(cluster.settle(100)).rejects.toThrow('did not settle')
})

test('a client that is cut off from the owner hands its command to another node, and is no member', async () => {
  const { cluster, owner, other } = await start()
  const client = await cluster.run(cluster.connect())
  cluster.cut(client, owner)
  expect(await cluster.run(client.ref(jar, 'al').send('put', 1))).toMatchObject({ status: 'committed' })
  expect(owner.status().counters.held).toBe(0)
  expect(client.status().members).toHaveLength(3)
  expect(await cluster.run(Array.fromAsync(other.ids(jar)))).toEqual(['al'])
})

test('a frozen node answers nothing and loses its partitions, and is a member again once thawed', async () => {
  const { cluster, owner, other, put } = await start()
  await put('first')
  const thaw = owner.freeze()
  expect(await put('second')).toMatchObject({ status: 'unknown' })
  await cluster.settle()
  expect(other.status().members).toHaveLength(2)
  thaw()
  await cluster.settle()
  expect(other.status().members).toHaveLength(3)
  expect(await put('second')).toMatchObject({ status: 'committed', value: 2 })
})

test('a cut keeps commands from the owner until it is healed', async () => {
  const { cluster, owner, other, put } = await start()
  const heal = cluster.cut(owner, other)
  await put('first')
  expect(other.status().counters).toMatchObject({ degraded: 1, forwarded: 0 })
  heal()
  await cluster.advance(30_000)
  await put('second')
  expect(other.status().counters).toMatchObject({ degraded: 1, forwarded: 1 })
})

test('a subscription goes on from its checkpoint when its node is killed', async () => {
  const versions: number[] = []
  const tally = defineSubscription({
    name: 'tally',
    aggregate: jar,
    from: 'start',
    handle: (events) => versions.push(...events.map(({ version }) => version)),
  })
  const cluster = await testCluster({ aggregates: [jar], subscriptions: [tally] })
  onTestFinished(() => cluster.stop())
  const owner = cluster.ownerOf(jar, 'al')
  const other = cluster.nodes.find((node) => node !== owner)!
  const put = () => cluster.run(other.ref(jar, 'al').send('put', 1, { waitFor: [tally] }))
  expect(await put()).toMatchObject({ handled: true })
  owner.kill()
  await cluster.settle()
  expect(await put()).toMatchObject({ handled: true })
  expect(versions).toEqual([1, 2])
  expect(await cluster.run(other.subscription(tally).status())).toMatchObject({ lag: 0, parkedCount: 0 })
})

test.for<[StoreFault['kind'], boolean]>([
  ['refuse', false],
  ['fail-before-commit', false],
  ['fail-after-commit', true],
  ['commit-late', true],
])('with the store fault %s, whether a command got through is %s', async ([kind, duplicate]) => {
  const { cluster, owner, put } = await start()
  await put('first')
  const heal = owner.breakStore({ kind, part: 'log' })
  expect((await put('second')).status).not.toBe('committed')
  await cluster.advance(30_000)
  heal()
  expect(await put('second')).toMatchObject({ status: 'committed', value: 2, duplicate })
})

test('after the log has gone back, commands are decided on what is left, and lost request ids are free', async () => {
  const { cluster, put } = await start()
  await put('first')
  const restore = cluster.backUpLog()
  await put('second')
  restore()
  expect(await put('third')).toMatchObject({ status: 'committed', value: 2 })
  expect(await put('second')).toMatchObject({ status: 'committed', value: 3, duplicate: false })
})

test('an append from before the log went back does not commit late', async () => {
  const { cluster, owner, put } = await start()
  await put('first')
  const heal = owner.breakStore({ kind: 'commit-late', part: 'log', delayMs: 1_000_000 })
  expect(await put('second')).toMatchObject({ status: 'unknown' })
  await cluster.advance(1000)
  heal()
  owner.kill()
  cluster.backUpLog()()
  await cluster.advance(1_000_000)
  expect(await put('second')).toMatchObject({ status: 'committed', duplicate: false })
})

test.for<[object, RegExp]>([
  [{ node: 2 }, /takes nodes, .*unknown option "node"/],
  [{ nodes: 0 }, /testCluster: options.nodes/],
  [{ seed: '1' }, /testCluster: options.seed/],
  [{ latencyMs: -1 }, /testCluster: options.latencyMs/],
  [{ store: {} }, /options.store: must be a store/],
  [{ clock: {} }, /options.clock: is supplied by the test cluster/],
  [{ aggregates: undefined }, /options.aggregates/],
  [{ channel: { stream: 1 } }, /unknown option "stream"/],
])('the options %j get an error that names the cause', async ([options, cause]) => {
  await expect(testCluster({ aggregates: [jar], ...options })).rejects.toThrow(cause)
})

test('a wrong store fault or limit gets an error that names the cause', async () => {
  const { cluster, owner } = await start()
  expect(() => owner.breakStore({ kind: 'hung' } as never)).toThrow(/options.kind.*"hang"/)
  expect(() => owner.breakStore({ kind: 'slow', delay: 5 } as never)).toThrow('unknown option "delay"')
  expect(() => owner.breakStore({ kind: 'slow', probability: 50 })).toThrow('options.probability')
  await expect(cluster.settle(Infinity)).rejects.toThrow(/limitMs.*must be a finite number/)
})
