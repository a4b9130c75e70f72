// The database loses commits while a handler is failing, and so saves nothing.
import { partitionOf } from '@wow/cluster-core'
import { defineReaction, defineSubscription } from '@wow/kernel'
import { testCluster } from '@wow/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { testAccount } from '../kernel/testing/account.ts'

const UNLUCKY = 13
const { aggregate: account } = testAccount()

const idsIn = (partition: number) =>
  Array.from({ length: 50 }, (_, id) => String(id)).filter(
    (id) => partitionOf({ context: account.context, aggregate: account.name, id }, 2) === partition,
  )
const [a, b, c] = idsIn(0) as [string, string, string]
const [elsewhere] = idsIn(1) as [string]

async function pickyBank(kind: string) {
  const handled: string[] = []
  const handle = ({ id, data }: { id: string; data: unknown }) => {
    if ((data as { amount: number }).amount === UNLUCKY) throw new Error('unlucky')
    handled.push(id)
  }
  const options = { name: 'picky', aggregate: account, from: 'start' } as const
  const picky =
    kind === 'reaction'
      ? defineReaction({ ...options, handle })
      : defineSubscription({ ...options, maxBatchSize: 1, handle: (events) => events.forEach(handle) })
  const cluster = await testCluster({ aggregates: [account], subscriptions: [picky], nodes: 1, partitions: 2 })
  onTestFinished(() => cluster.stop())
  await cluster.advance(2000)
  const deposit = (amount: number, ...ids: string[]) =>
    cluster.run(Promise.all(ids.map((id) => cluster.nodes[0]!.ref(account, id).send('deposit', { amount }))))
  return { cluster, handled, deposit }
}

describe.for(['reaction', 'subscription'])('a failing %s', (kind) => {
  test('handles the commands that replace those on which it failed', async () => {
    const { cluster, handled, deposit } = await pickyBank(kind)
    const restore = cluster.backUpLog()
    await deposit(UNLUCKY, a, b)
    await cluster.advance(3000)
    restore()
    await deposit(1, a, b)
    await cluster.advance(5000)
    expect(handled.toSorted()).toEqual([a, b].toSorted())
  })

  test.for([
    { when: 'seconds later', lostAfterMs: 3700, foundWithinMs: 10_000 },
    { when: 'at once', lostAfterMs: 100, foundWithinMs: 45_000 },
  ])(
    'finds a loss that comes $when, although its own node commits more rows than were lost',
    async ({ lostAfterMs, foundWithinMs }) => {
      const { cluster, handled, deposit } = await pickyBank(kind)
      const restore = cluster.backUpLog()
      await deposit(UNLUCKY, a, b)
      await cluster.advance(lostAfterMs)
      restore()
      await deposit(1, a, b)
      await deposit(1, a)
      await cluster.advance(foundWithinMs)
      expect(handled.toSorted()).toEqual([a, a, b].toSorted())
    },
  )

  test('handles the command that replaces one which waited behind a failure', async () => {
    const { cluster, handled, deposit } = await pickyBank(kind)
    await deposit(UNLUCKY, a, b)
    await cluster.advance(3000)
    const restore = cluster.backUpLog()
    await deposit(1, a)
    await cluster.advance(3000)
    restore()
    await deposit(1, c)
    await cluster.advance(10_000)
    expect(handled).toEqual([c])
  })
})

test('a command that replaces a failing one is not overtaken by a later one in another partition', async () => {
  const { cluster, handled, deposit } = await pickyBank('subscription')
  const restore = cluster.backUpLog()
  await deposit(UNLUCKY, a, b)
  await cluster.advance(3000)
  restore()
  await deposit(1, c)
  await deposit(1, elsewhere)
  await cluster.advance(20_000)
  expect(handled).toEqual([c, elsewhere])
})
