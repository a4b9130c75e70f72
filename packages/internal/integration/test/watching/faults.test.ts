import { defineAggregate } from '@wow/kernel'
import { expect, test, vi } from 'vitest'
import { follow, range, versions, watchedBank } from './testing/watched.ts'

type Bank = Awaited<ReturnType<typeof watchedBank>>

test.for<[string, (bank: Bank) => unknown, number]>([
  ['is killed', ({ owner }) => owner.kill(), 1500],
  ['is frozen', ({ owner }) => owner.freeze(), 3000],
  ['stops', ({ cluster, owner }) => cluster.run(owner.stop()), 1500],
  ['is cut off from its peers and the client', ({ cluster, owner }) => cluster.cut(owner), 3000],
  ['loses the database', ({ owner }) => owner.breakStore({ kind: 'refuse' }), 3000],
  ['hangs on the database', ({ owner }) => owner.breakStore({ kind: 'hang' }), 6000],
])('watchers go on when the owner %s', async ([, fault, withinMs]) => {
  const bank = await watchedBank()
  const { cluster, client, others, on } = bank
  const followed = [client, others[0]!].flatMap((caller) => [
    follow<{ version: number }>(on(caller).watch()),
    follow(on(caller).events()),
  ])
  await bank.deposit()
  await cluster.advance(50)
  await fault(bank)
  // The first try may be stuck with the owner.
  for (const timeoutMs of [1400, 30_000])
    await cluster.run(on(others[1]!).send('deposit', { amount: 1 }, { retry: true, timeoutMs, requestId: 'x' }))
  await cluster.advance(withinMs)
  expect(followed.map((each) => versions(each).filter(Boolean))).toEqual(followed.map(() => [1, 2]))
  expect(followed.map(({ end }) => end)).toEqual(followed.map(() => 'open'))
})

test('after a hand-off the watch is with the new owner, which pushes at once', async () => {
  const { cluster, account, client, on, deposit } = await watchedBank({ nodes: 1 })
  const ids = range(20).map((number) => `id-${number}`)
  const followed = ids.map((id) => follow(on(client, id).watch()))
  const joined = await cluster.run(cluster.join())
  await cluster.settle()
  await cluster.advance(1500)
  expect(joined.status().servedWatches).toBe(ids.filter((id) => cluster.ownerOf(account, id) === joined).length)
  for (const [index, id] of ids.entries()) {
    await deposit(1, client, id)
    await cluster.advance(5)
    expect(versions(followed[index]!)).toEqual([0, 1])
  }
})

test('watchers wait through an outage of the whole database, also new ones', async () => {
  const { cluster, client, on, deposit } = await watchedBank()
  await deposit()
  const early = follow(on(client).watch())
  await cluster.advance(50)
  const heals = [client, ...cluster.nodes].map((member) => member.breakStore({ kind: 'refuse' }))
  const [states, events] = [follow(on(client).watch()), follow(on(client).events())]
  await cluster.advance(20_000)
  for (const heal of heals) heal()
  await cluster.advance(5000)
  await deposit()
  await cluster.advance(1500)
  expect([early, states, events].map(versions)).toEqual(range(3).map(() => [1, 2]))
})

test('the watches of a client that is killed are dropped', async () => {
  const { cluster, client, on, served } = await watchedBank({ nodes: 1 })
  follow(on(client).watch())
  await cluster.advance(50)
  expect(served()).toEqual([1])
  client.kill()
  await cluster.advance(7000)
  expect(served()).toEqual([0])
})

test('only what is committed shows', async () => {
  const { cluster, client, owner, on } = await watchedBank({ nodes: 1 })
  const states = follow(on(client).watch())
  await cluster.advance(50)
  const heal = owner.breakStore({ kind: 'fail-before-commit', part: 'log' })
  await cluster.run(on(client).send('deposit', { amount: 1 }, { timeoutMs: 300 }))
  await cluster.advance(1000)
  expect(versions(states)).toEqual([0])
  heal()
})

test.for([0, 1200])(
  'beside %d others, watchers go back with the log, and get what replaces the lost events',
  async (idle) => {
    const { cluster, client, on, deposit } = await watchedBank()
    for (const number of range(idle)) follow(on(client, `idle-${number}`).watch())
    await deposit(1)
    const [states, events] = [follow(on(client).watch()), follow(on(client).events())]
    const restore = cluster.backUpLog()
    for (const amount of [20, 30]) await cluster.advance(2000).then(() => deposit(amount))
    await cluster.advance(2000)
    restore()
    await cluster.advance(1500)
    await deposit(400)
    await cluster.advance(50)
    expect(states.seen.map(({ state, version }) => `${version}: ${state.balance}`)).toEqual([
      '1: 1',
      '2: 21',
      '3: 51',
      '1: 1',
      '2: 401',
    ])
    expect(events.seen.map(({ data, version }) => `${version}: ${data.amount}`)).toEqual([
      '1: 1',
      '2: 20',
      '3: 30',
      '2: 400',
    ])
  },
)

test('a reader of events says so if the log goes back past its start', async () => {
  const { cluster, client, on, deposit } = await watchedBank()
  const restore = cluster.backUpLog()
  await deposit()
  const events = follow(on(client).events({ after: 1 }))
  await cluster.advance(50)
  restore()
  await cluster.advance(1500)
  expect(events.end).toMatchObject({ name: 'ReadError', message: expect.stringContaining('has lost commands') })
})

/** One node has newer code, and an older node owns `id`. */
async function bankWithCanary() {
  const { cluster, account, client, on } = await watchedBank()
  const newer = defineAggregate({ ...account, revision: 2, upcasters: [{ from: 1 }] } as never) as typeof account
  const canary = await cluster.run(cluster.join({ aggregates: [newer] }))
  await cluster.settle()
  const id = range(50)
    .map(String)
    .find((each) => cluster.ownerOf(account, each) !== canary)!
  return { cluster, client, on, newer, canary, id }
}

test('during a deploy, a watch goes to a node that can read the history, and is OUTDATED once there is none', async () => {
  const { cluster, client, on, newer, canary, id } = await bankWithCanary()
  const [states, events] = [follow(on(client, id).watch()), follow(on(client, id).events())]
  await cluster.advance(1500)
  await cluster.run(canary.ref(newer, id).send('deposit', { amount: 1 }))
  await cluster.advance(1500)
  expect(states.seen.at(-1)).toEqual({ state: { balance: 1 }, version: 1, revision: 2 })
  expect(events.end).toMatchObject({ code: 'OUTDATED' })
  await cluster.run(canary.stop())
  await cluster.advance(3000)
  expect(states.end).toMatchObject({ code: 'OUTDATED' })
})

test.for(['before', 'after'])(
  'a watcher that opens %s a loss of newer commits is not OUTDATED by them',
  async (when) => {
    const { cluster, client, on, newer, canary, id } = await bankWithCanary()
    const first = follow(on(client, id).watch())
    const restore = cluster.backUpLog()
    await cluster.run(canary.ref(newer, id).send('deposit', { amount: 1 }))
    await cluster.advance(1500)
    restore()
    await cluster.advance(1500)
    const watcher = when === 'before' ? first : follow(on(client, id).watch())
    await cluster.run(canary.stop())
    await cluster.advance(3000)
    expect([watcher.seen.at(-1), watcher.end]).toMatchObject([{ state: { balance: 0 }, version: 0 }, 'open'])
  },
)

test('a watcher with new code is not OUTDATED when it has yet to hear of the first node with that code', async () => {
  const { cluster, account } = await watchedBank()
  const newer = defineAggregate({ ...account, revision: 2, upcasters: [{ from: 1 }] } as never) as typeof account
  const client = await cluster.run(cluster.connect({ aggregates: [newer] }))
  const heal = client.breakStore({ kind: 'refuse', part: 'leases' })
  await cluster.run(cluster.join({ aggregates: [newer] }))
  const states = follow(client.ref(newer, 'a').watch())
  await cluster.advance(3000)
  heal()
  await cluster.advance(3000)
  expect(states).toEqual({ seen: [{ state: { balance: 0 }, version: 0 }], end: 'open' })
})

test('a commit whose answer comes after the log has lost it is not shown', async () => {
  const { cluster, owner, on, deposit } = await watchedBank()
  await deposit()
  const restore = cluster.backUpLog()
  await deposit()
  const followed = follow(on(owner).watch())
  const { log } = cluster.store
  const append = log.append.bind(log)
  const answer = Promise.withResolvers<void>()
  log.append = async (appends) => {
    const outcomes = await append(appends)
    restore()
    await answer.promise
    return outcomes
  }
  await cluster.advance(50)
  const sending = on(owner).send('deposit', { amount: 1 })
  await cluster.advance(2000)
  answer.resolve()
  await cluster.run(sending)
  await cluster.advance(2000)
  expect(versions(followed)).toEqual([2, 1])
})

test('a reader of events that has found a commit lost does not take it from the news again', async () => {
  const { cluster, client, on, deposit } = await watchedBank()
  await deposit()
  const restore = cluster.backUpLog()
  const { log } = cluster.store
  const [read, append] = [log.history.read.bind(log.history), log.append.bind(log)]
  const [page, answer] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
  vi.spyOn(log.history, 'read').mockImplementationOnce(async (...args) => {
    await page.promise
    return { ...(await read(...args)), more: true }
  })
  log.append = (...args) => append(...args).then((outcomes) => answer.promise.then(() => outcomes))
  const events = on(client).events()
  const first = events.next()
  await cluster.advance(50)
  // The reader's first page has version 2 before the owner knows that it has committed.
  void on(client).send('deposit', { amount: 1 })
  await cluster.advance(50)
  page.resolve()
  await cluster.run(first)
  expect((await cluster.run(events.next())).value).toMatchObject({ version: 2 })
  restore()
  const later = follow(events)
  await cluster.advance(50)
  answer.resolve()
  await cluster.advance(2000)
  expect(later).toMatchObject({ seen: [], end: 'open' })
})

test.for(['before the news of the erasure', 'cut off from all nodes'])(
  'a reader of events that resumes after an erasure gets no erased event (%s)',
  async (when) => {
    const { cluster, client, owner, on, deposit } = await watchedBank()
    await deposit()
    const events = on(client).events()
    await cluster.run(events.next())
    await deposit(2)
    await cluster.advance(100)
    if (when === 'cut off from all nodes') for (const node of cluster.nodes) cluster.cut(client, node)
    const resumed = on(owner)
      .erase()
      .then(() => events.next())
    expect(await cluster.run(resumed)).toEqual({ done: true, value: undefined })
  },
)
