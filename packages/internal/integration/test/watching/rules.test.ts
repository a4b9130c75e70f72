import { httpChannel } from '@wow/channel-http'
import { createClient, createNode } from '@wow/kernel'
import { expect, onTestFinished, test } from 'vitest'
import { deposited, testAccount } from '../kernel/testing/account.ts'
import { onEachStore } from '../testing/each-store.ts'
import { follow, range, versions, watchedBank } from './testing/watched.ts'

onEachStore('watching', (newStore) => {
  const start = () => watchedBank({ store: newStore() })

  test('over real sockets, a client follows an account while its node is replaced', async () => {
    const { aggregate: account } = testAccount()
    const options = { service: 'bank', aggregates: [account], store: newStore() }
    const first = await createNode({ ...options, partitions: 4, channel: httpChannel() })
    const client = await createClient({ ...options, channel: httpChannel() })
    onTestFinished(() => client.stop())
    const ref = client.ref(account, 'a')
    const [states, events] = [follow(ref.watch()), follow(ref.events())]
    await expect.poll(() => versions(states)).toEqual([0])
    await ref.send('deposit', { amount: 5 })
    await expect.poll(() => versions(states)).toEqual([0, 1])
    await first.stop()
    const second = await createNode({ ...options, partitions: 4, channel: httpChannel() })
    onTestFinished(() => second.stop())
    const waiting = ref.until(({ balance }) => balance === 12)
    await second.ref(account, 'a').send('deposit', { amount: 7 }, { retry: true })
    expect(await waiting).toEqual({ state: { balance: 12 }, version: 2 })
    await client.stop()
    await expect.poll(() => [states.end, events.end]).toEqual(['done', 'done'])
  })

  test('the owner, another node and a client each see the state now, and after each change', async () => {
    const { cluster, client, owner, others, on, deposit } = await start()
    await deposit(5)
    const followed = [owner, others[0]!, client].map((caller) => follow(on(caller).watch()))
    await cluster.advance(20)
    await cluster.run(on(client).send('withdraw', { amount: 99 }))
    await deposit(7)
    await cluster.advance(5)
    const expected = [
      { state: { balance: 5 }, version: 1 },
      { state: { balance: 12 }, version: 2 },
    ]
    expect(followed.map(({ seen }) => seen)).toEqual([expected, expected, expected])
    expect(Object.isFrozen(followed[2]!.seen[0]!.state)).toBe(true)
  })

  test('events come in order, old and then live, and none is skipped', async () => {
    const { cluster, client, hooks, on, deposit } = await start()
    hooks.decide = () => [...deposited(1), ...deposited(2)]
    await cluster.run(on(client).send('withdraw', { amount: 99 }))
    await cluster.run(Promise.all(range(600).map(() => on(client).send('deposit', { amount: 9 }))))
    const [all, late] = [follow(on(client).events()), follow(on(client).events({ after: 599 }))]
    await cluster.run(on(client).send('custom', null, { requestId: 'two', meta: { by: 'ann' } }))
    await deposit(3)
    await cluster.advance(100)
    expect(versions(all)).toEqual([...range(601, 1), 601, 602])
    expect(late.seen).toMatchObject([
      { version: 600, position: 601 },
      { type: 'deposited', data: { amount: 1 }, id: 'a', index: 0, requestId: 'two', meta: { by: 'ann' } },
      { data: { amount: 2 }, index: 1 },
      { data: { amount: 3 } },
    ])
  })

  test.for([1, 400])('a degraded write shows within 1.5 s, among %d watched accounts for each node', async (count) => {
    const { cluster, account, client, owner, others, on, deposit } = await start()
    const ids = range(4 * count).map((number) => `idle-${number}`)
    for (const id of ids) follow(on(client, id).watch())
    const states = follow(on(client).watch())
    await cluster.advance(3000)
    cluster.cut(others[0]!, owner)
    for (const version of [1, 2, 3]) {
      await deposit(1, others[0])
      await cluster.advance(1300)
      expect(states.seen.at(-1)).toMatchObject({ version })
    }
    expect([cluster.ownerOf(account, 'a'), others[0]!.status().counters.degraded]).toEqual([owner, 3])
  })

  test('an erasure ends each kind of watcher', async () => {
    const { cluster, client, on, deposit, served, watchers } = await start()
    await deposit(5)
    const [states, events] = [follow(on(client).watch()), follow(on(client).events())]
    const waiting = on(client)
      .until(({ balance }) => balance === 0)
      .catch((error: unknown) => error)
    await cluster.advance(20)
    await cluster.run(on(client).erase())
    const [lateStates, lateEvents] = [follow(on(client).watch()), follow(on(client).events())]
    await cluster.advance(50)
    const erased = { state: { balance: 0 }, version: 1, erased: true }
    expect(states).toEqual({ seen: [{ state: { balance: 5 }, version: 1 }, erased], end: 'done' })
    expect([events, lateStates, lateEvents]).toMatchObject([
      { seen: [{ version: 1 }], end: 'done' },
      { seen: [erased], end: 'done' },
      { seen: [], end: 'done' },
    ])
    expect(await waiting).toMatchObject({ name: 'ReadError', code: 'ERASED' })
    expect([watchers(), ...served()]).toEqual([0, 0, 0, 0])
  })
})
