import { createNode, defineAggregate, defineReaction, defineSubscription, type FeedPage } from '@wow/kernel'
import { expect, test } from 'vitest'
import { deposited } from '../kernel/testing/account.ts'
import { Bank, partitionOfId, times } from '../kernel/testing/bank.ts'
import { failAfterCommit, failBeforeCommit } from '../testing/store-faults.ts'
import { backlogged, followed, Follower, one, workerAmong } from './testing/follower.ts'

test('a handler gets each event with its origin, and nothing for commands without events', async () => {
  const { bank, follower, node, waitFor } = await followed()
  bank.hooks.decide = () => [...deposited(2), ...deposited(3)]
  const alice = node.account('alice')
  await bank.run(alice.send('withdraw', one))
  await bank.run(alice.send('custom', null, { requestId: 'twice', meta: { by: 'ada' }, waitFor }))
  const { time, token } = (await bank.rows('alice'))[1]!
  const place = { context: 'bank', aggregate: 'account', id: 'alice', version: 1, position: 2, token }
  const origin = { ...place, type: 'deposited', requestId: 'twice', meta: { by: 'ada' }, time }
  expect(follower.offered).toEqual([
    [
      { ...origin, index: 0, data: { amount: 2 } },
      { ...origin, index: 1, data: { amount: 3 } },
    ],
  ])
})

test('without order, local commits are pushed, with no read of the log', async () => {
  const { bank, follower, node } = await followed({ ordered: false })
  await bank.advance(100)
  node.log.inject('feed.read', failBeforeCommit)
  await bank.all(times(200, (index) => node.account(`id-${index % 20}`).send('deposit', one)))
  await bank.clock.until(() => follower.handled.length === 200, 200)
  expect(follower.versions('id-7')).toEqual(times(10, (index) => index + 1))
})

test("another writer's rows arrive in their place, with or without a later command", async () => {
  const { bank, follower, node } = await followed()
  await bank.run(node.account('alice').send('deposit', one))
  await bank.depositElsewhere('alice', 1)
  await bank.run(node.account('alice').send('deposit', one))
  await bank.depositElsewhere('bob', 1)
  await bank.clock.until(() => follower.handled.length === 4)
  expect([follower.versions('alice'), follower.versions('bob')]).toEqual([[1, 2, 3], [1]])
})

test('the events of another aggregate in the same partitions are passed over', async () => {
  const bank = new Bank()
  const other = defineAggregate({ ...bank.account, name: 'other' })
  const follower = new Follower(bank)
  const node = await bank.start({ aggregates: [bank.account, other], subscriptions: [follower.subscription] })
  await bank.all(times(40, (index) => node.ref(index % 2 ? other : bank.account, `id-${index}`).send('deposit', one)))
  await bank.clock.until(() => node.status().subscriptions[0]!.lag === 0)
  expect(follower.handled.map(({ id }) => id).sort()).toEqual(times(20, (index) => `id-${2 * index}`).sort())
})

test.for([
  ['start', [1, 2, 3]],
  ['now', [2, 3]],
] as const)("from '%s' counts at the first start alone", async ([from, versions]) => {
  const bank = new Bank()
  const follower = new Follower(bank, { from })
  const subscriptions = [follower.subscription]
  await bank.depositElsewhere('alice', 1)
  const first = await bank.start({ subscriptions })
  await bank.run(first.account('alice').send('deposit', one, { waitFor: subscriptions }))
  await bank.run(first.stop())
  await bank.depositElsewhere('alice', 1)
  await bank.start({ subscriptions })
  await bank.clock.until(() => follower.versions('alice').includes(3))
  expect(follower.versions('alice')).toEqual(versions)
})

test.for([true, false])('a join and a stop under load repeat nothing (ordered: %s)', async (ordered) => {
  const { bank, follower, node, nodes, subscriptions } = await followed({ ordered }, 2)
  follower.handle = () => bank.sleep(20)
  const load = Promise.all(
    times(16, async (caller) => {
      for (let count = 0; count < 60; count++) {
        await node.account(`id-${caller}`).send('deposit', one, { retry: true })
        await bank.sleep(100)
      }
    }),
  )
  const third = await bank.start({ subscriptions })
  await bank.run(nodes[1]!.stop())
  await bank.run(load)
  await bank.clock.until(() => follower.handled.length >= 960)
  for (const id of times(16, (caller) => `id-${caller}`)) expect(follower.versions(id)).toEqual(times(60, (n) => n + 1))
  const shares = [node, third].map((worker) => worker.status().subscriptions[0]!.partitions)
  expect(shares.sort()).toEqual(ordered ? [0, 8] : [4, 4])
})

test('batches grow to maxBatchSize, unless that would bring a call near its timeout', async () => {
  const bank = new Bank()
  const writer = await bank.start()
  await bank.all(times(3000, (index) => writer.account(`id-${index % 100}`).send('deposit', one)))
  await bank.run(writer.stop())
  const [bulk, slow] = [
    new Follower(bank, { maxBatchSize: 200 }),
    new Follower(bank, { name: 'slow', timeoutMs: 2000 }),
  ]
  bulk.handle = () => bank.sleep(900)
  slow.handle = (events) => bank.sleep(50 * events.length)
  await bank.start({ subscriptions: [bulk.subscription, slow.subscription] })
  await bank.clock.until(() => slow.handled.length === 3000)
  expect([bulk.offered.at(-2)!.length, slow.offered.at(-2)!.length, bulk.handled.length]).toEqual([200, 10, 3000])
})

test('a partition that has fallen behind is read although pushed rows never run out', async () => {
  const { bank, follower, node, waitFor } = await followed({ ordered: false, maxBatchSize: 20 })
  follower.handle = () => bank.sleep(5)
  const ids = times(200, (index) => `id-${index}`).filter((id) => partitionOfId(id) !== partitionOfId('alice'))
  let loading = true
  const load = times(3000, async (caller) => {
    while (loading) await node.account(ids[caller % ids.length]!).send('deposit', one, { waitFor })
  })
  await bank.clock.advance(200)
  await bank.depositElsewhere('alice', 1)
  expect(await bank.run(node.account('alice').send('deposit', one, { waitFor, timeoutMs: 4000 }))).toMatchObject({
    handled: true,
  })
  loading = false
  await bank.all(load)
})

test.for([failBeforeCommit, failAfterCommit])(
  'a save that fails is sent again, and repeats no call (%#)',
  async (fault) => {
    const { bank, follower, node, waitFor } = await followed({ maxAttempts: 1 })
    node.log.inject('checkpoints.commit', fault, 3)
    expect(await bank.run(node.account('alice').send('deposit', one, { waitFor }))).toMatchObject({ handled: true })
    expect(follower.versions('alice')).toEqual([1])
  },
)

test.for([failBeforeCommit, failAfterCommit])(
  'a transaction whose end is in doubt happens once (%#)',
  async (fault) => {
    const { bank, follower, node, waitFor } = await followed()
    let total = 0
    follower.handle = (events, { transaction }) => transaction(() => (total += events.length))
    node.log.inject('checkpoints.commit', fault, 2)
    for (let count = 0; count < 3; count++) await bank.run(node.account('alice').send('deposit', one, { waitFor }))
    expect(total).toBe(3)
  },
)

test("a former worker's transaction does not run", async () => {
  const { bank, follower, node, nodes } = await followed({}, 2)
  const thaw = Promise.withResolvers<void>()
  let total = 0
  follower.handle = async (events, { transaction }) => {
    if (follower.offered.length <= 1) await thaw.promise
    transaction(() => (total += events.length))
  }
  await bank.run(node.account('alice').send('deposit', one))
  await bank.clock.until(() => follower.offered.length === 1)
  const unfreeze = workerAmong(nodes).freeze()
  await bank.clock.until(() => total === 1)
  unfreeze()
  thaw.resolve()
  await bank.clock.advance(5000)
  expect([total, follower.offered.length]).toEqual([1, 2])
})

test('a handler without a transaction gets 100 commands at most, so a sudden slowness repeats nothing', async () => {
  const { bank, follower, start } = await backlogged(2600, { ids: 200 })
  follower.handle = (events) => bank.sleep(100 * events.filter(({ version }) => version > 10).length)
  await start()
  await bank.clock.until(() => follower.handled.length >= 2600, 120_000)
  expect([follower.offered.flat().length, Math.max(...follower.offered.map(({ length }) => length))]).toEqual([
    2600, 100,
  ])
})

test('a handler with a transaction gets up to 1,000 commands', async () => {
  const { bank, follower, start } = await backlogged(3000)
  follower.handle = (_events, { transaction }) => transaction(() => {})
  await start()
  await bank.clock.until(() => follower.handled.length === 3000)
  expect(Math.max(...follower.offered.map(({ length }) => length))).toBe(1000)
})

test('all the subscriptions of a node share one budget, and a few calls to the store', async () => {
  const bank = new Bank()
  for (let index = 0; index < 1000; index++) {
    const events = JSON.stringify([{ type: 'deposited', data: one, padding: 'x'.repeat(4000) }])
    await bank.depositElsewhere(`id-${index}`, 1, { events })
  }
  const followers = times(50, (index) => new Follower(bank, { name: `follower-${index}` }))
  const released = Promise.withResolvers<void>()
  for (const follower of followers) follower.handle = () => released.promise
  const { options, log } = bank.prepare()
  let [open, mostOpen, rowsRead] = [0, 0, 0]
  for (const method of ['feed.read', 'checkpoints.commit', 'checkpoints.claim', 'checkpoints.read'] as const) {
    log.inject(method, async (proceed) => {
      mostOpen = Math.max(mostOpen, ++open)
      const answer = await bank.sleep(2).then(proceed)
      if (method === 'feed.read') for (const page of answer as FeedPage[]) rowsRead += page.rows.length
      open--
      return answer
    })
  }
  await bank.run(createNode({ ...options, subscriptions: followers.map(({ subscription }) => subscription) }))
  await bank.advance(5000)
  expect(rowsRead * 4000).toBeLessThan(40 * 2 ** 20)
  released.resolve()
  await bank.clock.until(() => followers.every(({ handled }) => handled.length === 1000))
  expect(mostOpen).toBe(5)
})

test('an idle node makes three queries a second, however many subscriptions it has', async () => {
  const bank = new Bank()
  const followers = times(50, (index) => new Follower(bank, { name: `follower-${index}`, ordered: index % 2 === 0 }))
  const node = await bank.start({ subscriptions: followers.map(({ subscription }) => subscription) })
  await bank.run(node.account('alice').send('deposit', one))
  await bank.advance(2000)
  const since = bank.clock.now()
  await bank.advance(10_000)
  expect(node.log.count(undefined, since)).toBeLessThanOrEqual(30)
})

test('a rebuild on any node empties the read model and fills it again, under load', async () => {
  let total = 0
  const { bank, follower, nodes, node } = await followed({ reset: () => (total = 0) }, 2)
  follower.handle = (events, { transaction }) => transaction(() => (total += events.length))
  const send = (index: number) => node.account(`id-${index % 30}`).send('deposit', one)
  await bank.all(times(300, send))
  await bank.clock.until(() => total === 300)
  await bank.all([...times(300, send), nodes[1]!.subscription('follower').rebuild()])
  await bank.clock.advance(3000)
  expect(await bank.run(node.subscription('follower').status())).toMatchObject({ lag: 0 })
  expect(total).toBe(600)
  expect(follower.versions('id-0').filter((version) => version === 1).length).toBeGreaterThan(1)
})

test('a subscription without a reset, or with one that throws, is not rebuilt', async () => {
  const { bank, node } = await followed()
  await expect(bank.run(node.subscription('follower').rebuild())).rejects.toThrow('has no reset')
  const broken = await followed({ reset: () => JSON.parse('{') })
  await broken.bank.run(broken.node.account('alice').send('deposit', one, { waitFor: broken.waitFor }))
  await expect(broken.bank.run(broken.node.subscription('follower').rebuild())).rejects.toThrow('nothing changed')
  await broken.bank.clock.advance(3000)
  expect(broken.follower.handled).toHaveLength(1)
})

test('mistakes in subscriptions stop the start, before the store is touched', async () => {
  const bank = new Bank()
  const { options, log } = bank.prepare()
  const { subscription } = new Follower(bank)
  const stranger = new Follower(bank, { aggregate: { ...bank.account, name: 'stranger' } }).subscription
  const start = (subscriptions: never[]) => createNode({ ...options, subscriptions })
  await expect(start([subscription, subscription] as never[])).rejects.toThrow(
    'two subscriptions have the name "follower"',
  )
  await expect(start([stranger] as never[])).rejects.toThrow('bank.stranger, which is not among the aggregates')
  await expect(start([{ name: 'x' }] as never[])).rejects.toThrow('must be made by defineSubscription')
  expect(() => defineSubscription({ ...subscription, from: 'beginning' } as never)).toThrow("must be 'start' or 'now'")
  const { aggregate, aggregates, ...sourceless } = subscription
  const define = (sources: object) => () => defineSubscription({ ...sourceless, ...sources } as never)
  expect(define({})).toThrow('give aggregates, or one aggregate')
  expect(define({ aggregates: [] })).toThrow('at least one aggregate')
  expect(define({ aggregates: [aggregate, aggregate] })).toThrow('names an aggregate twice')
  expect(define({ aggregate: stranger.aggregate, aggregates })).toThrow('cannot be given beside aggregate')
  expect(() => defineReaction({ ...sourceless, aggregate, ordered: undefined, reset() {} } as never)).toThrow('reset')
  expect(log.isOpen).toBe(false)
})
