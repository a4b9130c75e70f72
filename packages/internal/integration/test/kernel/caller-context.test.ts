import { AsyncLocalStorage } from 'node:async_hooks'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { httpChannel } from '@wow/channel-http'
import { joinCluster } from '@wow/cluster-core'
import { createNode, defineAggregate, defineSubscription } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { sqliteStore } from '@wow/store-sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { silent, times } from './testing/bank.ts'

const user = new AsyncLocalStorage<string>()

test("user code never sees another caller's async context, local or forwarded", async () => {
  const seen = new Map<string, Set<string | undefined>>()
  const note = (place: string) => void seen.set(place, (seen.get(place) ?? new Set()).add(user.getStore()))
  const counter = defineAggregate({
    context: 'bank',
    name: 'counter',
    initialState: () => (note('initialState'), 0),
    commands: { add: z.any().refine(() => (note('schema'), true)), fetch: z.any() },
    events: { added: z.any() },
    evolve: (count) => (note('evolve'), count + 1),
    decide: {
      add: () => (note('decide'), [{ type: 'added' }]),
      fetch: { io: async () => (note('io'), [{ type: 'added' }]) },
    },
  })
  const follower = defineSubscription({
    name: 'follower',
    aggregate: counter,
    from: 'start',
    handle: (_events, { transaction }) => (note('handle'), transaction(() => note('transaction'))),
    reset: () => expect(user.getStore()).toBe('operator'),
  })
  const folder = mkdtempSync(join(tmpdir(), 'wow-context-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  async function start() {
    const shared = { service: 'bank', aggregates: [counter], subscriptions: [follower], partitions: 4, logger: silent }
    const node = await createNode({
      ...shared,
      renewIntervalMs: 100,
      store: sqliteStore(join(folder, 'bank.db')),
      channel: httpChannel(),
    })
    onTestFinished(() => node.stop())
    return node
  }
  // As in a web framework that starts its node at the first request.
  const node = await user.run('first', start)
  await user.run('first', start)
  await expect.poll(() => node.status().held.bank).toHaveLength(2)

  const calls = times(20, (index) =>
    user.run(`user-${index}`, async () => {
      const ref = node.ref(counter, `id-${index % 7}`)
      const results = [await ref.send('add', 1, { waitFor: [follower] }), await ref.send('fetch', 1)]
      await ref.read({ version: 1 })
      expect(results).toMatchObject([{ handled: true }, { code: 'OK' }])
      expect(user.getStore()).toBe(`user-${index}`)
    }),
  )
  await Promise.all(calls)
  await user.run('operator', () => node.subscription(follower).rebuild())
  await expect.poll(() => node.subscription(follower).status()).toMatchObject({ lag: 0 })

  expect(node.status().counters.forwarded).toBeGreaterThan(0)
  const places = ['initialState', 'schema', 'decide', 'evolve', 'io', 'handle', 'transaction']
  expect(seen).toEqual(new Map(places.map((place) => [place, new Set([undefined])])))
})

test("the hooks of a routing node never see a caller's async context", async () => {
  const seen: (string | undefined)[] = []
  const { leases } = memoryStore()
  async function start() {
    const node = await joinCluster({
      service: 'chat',
      contexts: ['rooms'],
      partitions: 2,
      leases,
      channel: httpChannel(),
      whenOwnerAway: 'busy',
      renewIntervalMs: 100,
      logger: silent,
      execute: async () => ({ status: 'committed' }),
      onAcquire: () => seen.push(user.getStore()),
      onRelease: () => seen.push(user.getStore()),
    })
    onTestFinished(() => node.stop())
    return node
  }
  const node = await user.run('first', start)
  // Its short timeout sets the timer that the node's own work shares.
  await user.run('hasty', () =>
    node.route({ context: 'rooms', aggregate: 'room', id: 'a', type: 'post' }, { timeoutMs: 1 }),
  )
  await user.run('second', start)
  await expect.poll(() => seen).toHaveLength(4)
  expect(new Set(seen)).toEqual(new Set([undefined]))
})
