import { defineAggregate } from '@wow/kernel'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { Bank, partitionOfId, times, type BankNode } from '../kernel/testing/bank.ts'
import { followed, Follower, one, reacting, Reactor, workerAmong } from './testing/follower.ts'

const MODES = {
  ordered: (bank: Bank) => new Follower(bank),
  unordered: (bank: Bank) => new Follower(bank, { ordered: false }),
  reaction: (bank: Bank) => new Reactor(bank),
}

describe.for(Object.entries(MODES))('%s', ([, make]) => {
  const deposits = (bank: Bank, node: BankNode, aggregate = bank.account) =>
    bank.all(times(90, (index) => node.ref(aggregate, `id-${index}`).send('deposit', one)))

  test('the only node that has it gets every event, without waiting for a poll', async () => {
    const bank = new Bank()
    const { subscription, handled } = make(bank)
    const nodes = [await bank.start(), await bank.start({ subscriptions: [subscription] }), await bank.start()]
    await bank.advance(1500)
    await deposits(bank, nodes[0]!)
    await bank.advance(150)
    expect([handled.length, nodes.flatMap((node) => node.status().problems)]).toEqual([90, []])
  })

  test.for([
    ['a higher revision', { revision: 2 }],
    ['a further type of event', { events: { ...new Bank().account.events, frozen: z.null() } }],
  ] as const)('the work goes to a canary with %s, and comes back when that leaves', async ([, change]) => {
    const bank = new Bank()
    const { subscription, handled } = make(bank)
    const subscriptions = [subscription]
    const old = [await bank.start({ subscriptions }), await bank.start({ subscriptions })]
    const newer = defineAggregate({ ...bank.account, ...change } as Bank['account'])
    const canary = await bank.start({ subscriptions, aggregates: [newer] })
    await deposits(bank, old[0]!)
    await bank.advance(2000)
    expect([handled.length, canary.status().subscriptions[0]!.handledEvents]).toEqual([90, 90])
    await bank.run(canary.stop())
    await bank.run(old[0]!.account('late').send('deposit', one))
    await bank.advance(2000)
    expect(handled).toHaveLength(91)
  })

  test('a stop waits for a slow handler, which can still send commands, and repeats nothing', async () => {
    const bank = new Bank()
    const consumer = make(bank)
    const subscriptions = [consumer.subscription]
    const node = await bank.start({ subscriptions })
    consumer.handle = async (given: unknown, { ref }: { ref: Function }) => {
      const [cause] = [given].flat() as { id: string }[]
      if (cause!.id !== 'alice') return
      await bank.sleep(3000)
      await ref(bank.account, 'bob').send('deposit', one, { cause })
    }
    await bank.run(node.account('alice').send('deposit', one))
    await bank.clock.until(() => consumer.offered.length === 1)
    await bank.start({ subscriptions })
    const stopping = node.stop()
    expect(await bank.run(node.account('carol').send('deposit', one))).toMatchObject({ code: 'CLOSING' })
    await bank.run(stopping)
    await bank.advance(10_000)
    expect(
      consumer.offered
        .flat()
        .map(({ id }) => id)
        .sort(),
    ).toEqual(['alice', 'bob'])
  })
})

test('ordered subscriptions spread evenly over the nodes, each on one', async () => {
  const bank = new Bank()
  const subscriptions = times(9, (index) => new Follower(bank, { name: `follower-${index}` }).subscription)
  const nodes = [
    await bank.start({ subscriptions }),
    await bank.start({ subscriptions }),
    await bank.start({ subscriptions }),
  ]
  await bank.advance(1500)
  const running = nodes.map((node) => node.status().subscriptions.filter(({ partitions }) => partitions > 0))
  expect(running.map(({ length }) => length)).toEqual([3, 3, 3])
  expect(new Set(running.flat().map(({ name, partitions }) => `${name} ${partitions}`))).toEqual(
    new Set(subscriptions.map(({ name }) => `${name} 8`)),
  )
})

test.for([
  ['stops', 1500],
  ['is killed', 5000],
] as const)('when its node %s, an ordered subscription goes on within %i ms', async ([fault, limitMs]) => {
  const { bank, follower, nodes } = await followed({}, 3)
  await bank.advance(1500)
  const worker = workerAmong(nodes)
  if (fault === 'stops') void worker.stop()
  else worker.kill()
  await bank.depositElsewhere('alice', 1)
  await bank.clock.until(() => follower.handled.length === 1, limitMs)
  expect(worker.status().subscriptions[0]!.handledEvents).toBe(0)
})

test('a node that loses the store aborts its call before another node starts one', async () => {
  const { bank, follower, node, nodes } = await followed({}, 2)
  await bank.advance(1500)
  const signals: AbortSignal[] = []
  const abortedAtStart: boolean[][] = []
  follower.handle = (_events, { signal }) => {
    abortedAtStart.push(signals.map(({ aborted }) => aborted))
    signals.push(signal)
    return bank.sleep(20_000)
  }
  await bank.run(node.account('alice').send('deposit', one))
  await bank.clock.until(() => signals.length === 1)
  workerAmong(nodes).breakStore({ kind: 'hang' })
  await bank.clock.until(() => signals.length === 2)
  expect(abortedAtStart).toEqual([[], [true]])
})

test('drop removes a retired subscription, and refuses one that a node still has', async () => {
  const { bank, follower, node, subscriptions, waitFor } = await followed()
  await bank.run(node.account('alice').send('deposit', one, { waitFor }))
  const other = await bank.start()
  const control = other.subscription('follower')
  await expect(bank.run(control.drop())).rejects.toThrow(`is still given to ${node.address}`)
  await expect(bank.run(control.status())).rejects.toThrow('not among the subscriptions')
  await bank.run(node.stop())
  await bank.settle()
  expect([await bank.run(control.drop()), await bank.run(control.drop())]).toEqual([true, false])
  await bank.start({ subscriptions })
  await bank.clock.until(() => follower.handled.length === 2)
})

test('a slow reaction does not hold up the hand-over of another subscription at stop()', async () => {
  const bank = new Bank()
  const follower = new Follower(bank)
  const reactor = new Reactor(bank, { name: 'slow' })
  const subscriptions = [follower.subscription, reactor.subscription]
  const nodes = [await bank.start({ subscriptions }), await bank.start({ subscriptions })]
  await bank.clock.advance(2000)
  const leader = workerAmong(nodes)
  const other = nodes.find((n) => n !== leader)!
  const id = times(100, (i) => `x${i}`).find((id) => leader.status().held.bank!.includes(partitionOfId(id)))!
  reactor.handle = (e) => (e.id === id ? bank.sleep(8000) : undefined)
  await bank.run(leader.account(id).send('deposit', one))
  await bank.clock.advance(200)
  const at = bank.clock.now()
  void leader.stop()
  await bank.clock.advance(100)
  await bank.run(other.account('later').send('deposit', one, { retry: true }))
  await bank.clock.until(() => follower.versions('later').length > 0)
  expect(bank.clock.now() - at).toBeLessThan(1500)
})

test('a hung call delays only its own aggregate when a node joins', async () => {
  const { bank, reactor, node, subscriptions } = await reacting()
  const hung = times(8, (p) => times(200, (i) => `h${i}`).find((id) => partitionOfId(id) === p)!)
  reactor.handle = (e) => (e.id.startsWith('h') ? bank.sleep(25_000) : undefined)
  await bank.all(hung.map((id) => node.account(id).send('deposit', one)))
  await bank.clock.advance(1000)
  await bank.start({ subscriptions })
  await bank.all(times(40, (i) => node.account(`ok${i}`).send('deposit', one, { retry: true })))
  await bank.clock.advance(5000)
  expect(reactor.handled.length).toBe(40)
})

test('a node whose log is unreachable gives up its subscription, as it does its partitions', async () => {
  const { bank, follower, nodes } = await followed({}, 3)
  await bank.clock.advance(2000)
  const leader = workerAmong(nodes)
  const other = nodes.find((n) => n !== leader)!
  for (const method of [
    'append',
    'load',
    'find',
    'feed.read',
    'history.read',
    'checkpoints.claim',
    'checkpoints.read',
    'checkpoints.commit',
    'checkpoints.summarize',
  ] as const)
    leader.log.inject(method, () => Promise.reject(new Error('connection refused')))
  await bank.clock.advance(15_000)
  expect(leader.status().held.bank).toEqual([])
  const results = await bank.all(times(20, (i) => other.account(`k${i}`).send('deposit', one, { retry: true })))
  expect(results.every((r) => r.status === 'committed')).toBe(true)
  await bank.clock.advance(10_000)
  expect(follower.handled.length).toBe(20)
})
