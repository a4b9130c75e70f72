import { defineAggregate, defineReaction, defineSubscription, type Subscription } from '@wow/kernel'
import { expect, onTestFinished, test } from 'vitest'
import { testCluster, type TestClusterOptions } from '../index.ts'
import { jar } from '../testing/jar.ts'

const till = defineAggregate({ ...jar, context: 'shop', name: 'till' })

async function start(subscriptions: Subscription[], options: Partial<TestClusterOptions> = {}) {
  const cluster = await testCluster({ aggregates: [jar, till], subscriptions, ...options })
  onTestFinished(() => cluster.stop())
  const put = (id: string, coins = 1) => cluster.run(cluster.alive[0]!.ref(jar, id).send('put', coins))
  return { cluster, put }
}

function recorder(isBroken: (id: string) => boolean, options: { maxAttempts?: number } = {}) {
  const seen = new Set<string>()
  const subscription = defineSubscription({
    name: 'seen',
    aggregate: jar,
    from: 'start',
    handle(events) {
      if (events.some(({ id }) => isBroken(id))) throw new Error('The table is missing')
      for (const { id } of events) seen.add(id)
    },
    ...options,
  })
  return { seen, subscription }
}

test.for([1, 2, 3])('settle waits for a chain of reactions, and the read model at its end (seed %i)', async (seed) => {
  const passOn = (name: string, from: typeof jar | typeof till, to: typeof jar) =>
    defineReaction({
      name,
      aggregate: from,
      from: 'start',
      handle: ({ data }, { ref }) => data > 1 && ref(to, `id-${data}`).send('put', data - 1),
    })
  const coins: number[] = []
  const model = defineSubscription({
    name: 'coins',
    aggregates: [jar, till],
    from: 'start',
    handle: (events, { transaction }) => transaction(() => coins.push(...events.map(({ data }) => data))),
  })
  const reactions = [passOn('to-till', jar, till as never), passOn('to-jar', till, jar)]
  const { cluster, put } = await start([model, ...reactions], { seed, latencyMs: 20 })
  await put('first', 8)
  cluster.nodes[seed - 1]!.kill()
  await cluster.settle({ subscriptions: true })
  expect(coins).toEqual([8, 7, 6, 5, 4, 3, 2, 1])
})

test('settle waits out failures that pass', async () => {
  let failures = 5
  const { seen, subscription } = recorder(() => failures-- > 0)
  const { cluster, put } = await start([subscription])
  await put('al')
  await cluster.settle({ subscriptions: true })
  expect([...seen]).toEqual(['al'])
})

test('settle names a parked aggregate once all else is handled, and succeeds after a resume', async () => {
  let broken = 'al'
  const { seen, subscription } = recorder((id) => id === broken, { maxAttempts: 2 })
  const { cluster, put } = await start([subscription])
  for (const id of ['al', 'bo']) await put(id)
  await expect(cluster.settle({ subscriptions: true })).rejects.toThrow(
    /call resume or skip. The subscription "seen" has parked home.jar "al" at position 1: .*The table is missing/,
  )
  expect([...seen]).toEqual(['bo'])
  await cluster.settle()
  broken = ''
  await cluster.run(cluster.nodes[0]!.subscription('seen').resume())
  await cluster.settle({ subscriptions: true })
  expect([...seen]).toEqual(['bo', 'al'])
})

test.for([[['al']], [['al', 'bo', 'cy']]])(
  'settle gives the error of a handler that keeps failing for %j',
  async ([ids]) => {
    const { cluster, put } = await start([recorder(() => true).subscription])
    for (const id of ids!) await put(id)
    await expect(cluster.settle({ subscriptions: true })).rejects.toThrow(
      /within 60000 ms.*"seen" keeps failing.*The table is missing/,
    )
  },
)

test('settle names a handler that hangs', async () => {
  const hanging = defineReaction({ name: 'hangs', aggregate: jar, from: 'start', handle: () => new Promise(() => {}) })
  const { cluster, put } = await start([hanging])
  await put('al')
  await expect(cluster.settle({ subscriptions: true, limitMs: 2000 })).rejects.toThrow('"hangs" has not caught up')
})

test('settle ends although a reaction never does, and takes no virtual time', async () => {
  const endless = defineReaction({
    name: 'endless',
    aggregate: jar,
    from: 'start',
    handle: ({ id }, { ref }) => ref(jar, id).send('put', 1),
  })
  const { cluster, put } = await start([endless], { latencyMs: 0 })
  await put('al')
  await expect(cluster.settle({ subscriptions: true })).rejects.toThrow(
    /within 10000 appends.*"endless" has not caught up/,
  )
})

test('settle waits for the subscriptions of a node that joined later, and only while that node runs', async () => {
  const { seen, subscription } = recorder(() => false)
  const { cluster, put } = await start([])
  await put('al')
  const newer = await cluster.run(cluster.join({ subscriptions: [subscription] }))
  await cluster.settle({ subscriptions: true })
  newer.kill()
  await cluster.settle({ subscriptions: true })
  await put('bo')
  await cluster.settle({ subscriptions: true })
  expect([...seen]).toEqual(['al'])
})

test('settle names a kind that was added to a subscription without a rebuild', async () => {
  const { subscription } = recorder(() => false)
  const { cluster } = await start([subscription], { nodes: 1 })
  const wider = defineSubscription({ name: 'seen', aggregates: [jar, till], from: 'start', handle() {} })
  await cluster.run(cluster.join({ subscriptions: [wider] }))
  await expect(cluster.settle({ subscriptions: true, limitMs: 5000 })).rejects.toThrow(
    '"seen" has no checkpoints for shop.till',
  )
})
