import { expect, test } from 'vitest'
import { deposited, fail, never } from '../kernel/testing/account.ts'
import { Bank, collect, times } from '../kernel/testing/bank.ts'
import { Follower, one, reacting, Reactor } from './testing/follower.ts'

test('a slow call delays only its own aggregate, and so do its waits', async () => {
  const { bank, reactor, node, waitFor } = await reacting()
  reactor.handle = ({ id }) => bank.sleep(id === 'id-0' ? 8000 : 20)
  const send = (id: string, timeoutMs: number) => node.account(id).send('deposit', one, { waitFor, timeoutMs })
  const [slow, ...healthy] = await bank.all(times(40, (index) => send(`id-${index}`, 100)))
  expect(slow).toMatchObject({ handled: false, reason: 'timeout' })
  for (const result of healthy) expect(result).toMatchObject({ handled: true })
  expect(node.status()).toMatchObject({ problems: [], subscriptions: [{ lag: 1, retryingCount: 0 }] })
  expect(await bank.run(send('id-0', 20_000))).toMatchObject({ handled: true })
  expect([reactor.versions('id-0'), reactor.offered.length]).toEqual([[1, 2], 41])
})

test('it gets one event at a time and in order within an aggregate, and runs `concurrency` aggregates at once', async () => {
  const { bank, reactor, node } = await reacting({ concurrency: 7 })
  const running = new Set<string>()
  let most = 0
  reactor.handle = async ({ id }) => {
    if (running.has(id)) throw new Error('two at once')
    most = Math.max(most, running.add(id).size)
    await bank.sleep(1 + 20 * bank.clock.random())
    running.delete(id)
  }
  bank.hooks.decide = () => [...deposited(1), ...deposited(2)]
  await bank.all(times(600, (index) => node.account(`id-${index % 30}`).send('custom', null)))
  await bank.clock.until(() => node.status().subscriptions[0]!.lag === 0)
  const places = reactor.offered.filter(({ id }) => id === 'id-4').map(({ version, index }) => [version, index])
  expect(places).toEqual(times(40, (index) => [1 + Math.floor(index / 2), index % 2]))
  expect([most, reactor.offered.length]).toEqual([7, 1200])
})

test('a long queue behind a hung call costs no memory, and is later read from the history', async () => {
  const { bank, reactor, node, waitFor } = await reacting({ timeoutMs: 600_000 })
  const released = Promise.withResolvers<void>()
  reactor.handle = ({ id }) => id === 'stuck' && released.promise
  for (let round = 0; round < 20; round++) await bank.all(times(1000, () => node.account('stuck').send('deposit', one)))
  expect(await bank.run(node.account('bob').send('deposit', one, { waitFor, timeoutMs: 1000 }))).toMatchObject({
    handled: true,
  })
  released.resolve()
  await bank.clock.until(() => node.status().subscriptions[0]!.lag === 0)
  expect(reactor.versions('stuck')).toEqual(times(20_000, (index) => index + 1))
  expect(node.log.count('history.read')).toBeGreaterThan(0)
})

test('the idempotency key is the same at a redelivery, on any node, and differs between events', async () => {
  const { bank, reactor, node, subscriptions } = await reacting()
  const keys: string[] = []
  reactor.handle = (_event, { idempotencyKey }) =>
    [() => fail(new Error('no')), never][keys.push(idempotencyKey) - 1]?.()
  bank.hooks.decide = () => [...deposited(1), ...deposited(1)]
  await bank.run(node.account('alice').send('custom', null))
  await bank.clock.until(() => keys.length === 2)
  node.kill()
  await bank.start({ subscriptions })
  await bank.clock.until(() => keys.length === 4)
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 0, 3])
  expect(keys[0]).toMatch(/^[\w-]{43}$/)
})

test('its commands need no cause, happen once, and show as causes and effects', async () => {
  const { bank, reactor, node, waitFor } = await reacting({}, 2)
  reactor.handle = async ({ id, version }, { ref }) => {
    if (id !== 'alice') return
    await ref(bank.account, 'bob').send('deposit', one)
    await ref(bank.account, 'carol').send('withdraw', one)
    if (version === 1 && reactor.offered.filter((event) => event.id === id).length === 1) throw new Error('crashed')
  }
  const alice = node.account('alice')
  for (let count = 0; count < 11; count++) await bank.run(alice.send('deposit', one, { waitFor }))
  const causeAt = (position: number) => ({ aggregate: 'account', id: 'alice', position })
  const history = await bank.run(collect(node.account('bob').history()))
  expect(history.map(({ cause }) => cause)).toEqual(times(11, (index) => causeAt(index + 1)))
  expect(history[0]!.meta).toEqual({})
  const effectsAt = (position: number) => [
    { context: 'bank', aggregate: 'account', id: 'bob', position, status: 'committed', cause: causeAt(position) },
    { id: 'carol', type: 'withdraw', status: 'rejected', code: 'insufficient-funds', cause: causeAt(position) },
  ]
  expect(await bank.run(collect(alice.effects()))).toMatchObject(times(11, (index) => effectsAt(index + 1)).flat())
  expect(await bank.run(collect(alice.effects({ after: 9, limit: 2 })))).toMatchObject(effectsAt(10))
  expect(await bank.run(collect(node.account('alic').effects()))).toEqual([])
  expect((await bank.run(collect(alice.history())))[0]).not.toHaveProperty('cause')
})

test('no caller can give a cause', async () => {
  const { bank, node } = await reacting()
  const result = await bank.run(node.account('bob').send('deposit', one, { cause: 'forged' } as never))
  expect(result).toMatchObject({ code: 'INVALID', message: expect.stringContaining('cause') })
})

test('a failure repeats only its own event, and a skip loses only that one, also after a restart', async () => {
  const { bank, reactor, node, subscriptions, waitFor } = await reacting({ maxAttempts: 2 })
  reactor.handle = ({ index }) => index === 1 && fail(new Error('cannot digest it'))
  bank.hooks.decide = () => times(3, () => deposited(1)).flat()
  expect(await bank.run(node.account('alice').send('custom', null, { waitFor }))).toMatchObject({ reason: 'parked' })
  await bank.run(node.stop())
  const next = await bank.start({ subscriptions })
  await bank.run(next.subscription('follower').skip('alice', { reason: 'a test' }))
  await bank.advance(2000)
  expect(reactor.offered.map(({ index }) => index)).toEqual([0, 1, 1, 2])
  expect(await bank.run(next.subscription('follower').status())).toMatchObject({ lag: 0, parkedCount: 0 })
})

test('an outage parks nothing, and is over in seconds', async () => {
  const { bank, reactor, node } = await reacting({ maxAttempts: 3 })
  reactor.handle = () => bank.sleep(5).then(() => fail(new Error('the provider is down')))
  for (let round = 0; round < 3; round++)
    await bank.all(times(3000, (index) => node.account(`id-${round}-${index}`).send('deposit', one)))
  await bank.advance(1000)
  expect(reactor.offered.length).toBeLessThan(150)
  reactor.handle = () => bank.sleep(5)
  await bank.clock.until(() => node.status().subscriptions[0]!.lag === 0, 3000)
  expect([reactor.handled.length, node.status().problems]).toEqual([9000, []])
})

test('a provider that fails now and then loses nothing, and keeps each order', async () => {
  const { bank, reactor, node } = await reacting({ concurrency: 4 })
  reactor.handle = () => bank.sleep(5).then(() => bank.clock.random() < 0.3 && fail(new Error('try again')))
  await bank.all(times(1000, (index) => node.account(`id-${index % 50}`).send('deposit', one)))
  await bank.clock.until(() => node.status().subscriptions[0]!.lag === 0, 60_000)
  for (const id of times(50, (index) => `id-${index}`))
    expect(reactor.versions(id)).toEqual(times(20, (index) => index + 1))
})

test('it cannot be rebuilt, and has no transaction', async () => {
  const { bank, reactor, node, waitFor } = await reacting({ maxAttempts: 1 })
  reactor.handle = (_event, context) => expect(context).not.toHaveProperty('transaction')
  expect(await bank.run(node.account('alice').send('deposit', one, { waitFor }))).toMatchObject({ handled: true })
  await expect(bank.run(node.subscription('follower').rebuild())).rejects.toThrow('is a reaction')
})

test('a subscription that becomes a reaction in a rolling deploy repeats no event and no command', async () => {
  const bank = new Bank()
  const [follower, reactor] = [new Follower(bank), new Reactor(bank)]
  follower.handle = async (events, { ref }) => {
    for (const cause of events) if (cause.id !== 'bob') await ref(bank.account, 'bob').send('deposit', one, { cause })
  }
  reactor.handle = ({ id }, { ref }) => id !== 'bob' && ref(bank.account, 'bob').send('deposit', one)
  const old = [
    await bank.start({ subscriptions: [follower.subscription] }),
    await bank.start({ subscriptions: [follower.subscription] }),
  ]
  const client = await bank.client()
  const load = Promise.all(
    times(8, async (caller) => {
      for (let count = 0; count < 50; count++) {
        await client.ref(bank.account, `id-${caller}`).send('deposit', one, { retry: true })
        await bank.sleep(150)
      }
    }),
  )
  for (const node of old) {
    await bank.start({ subscriptions: [reactor.subscription] })
    await bank.run(node.stop())
  }
  await bank.run(load)
  await bank.advance(3000)
  const seen = [...follower.offered.flat(), ...reactor.offered].filter(({ id }) => id !== 'bob')
  expect([seen.length, (await bank.rows('bob')).length]).toEqual([400, 400])
  expect(Math.min(follower.handled.length, reactor.handled.length)).toBeGreaterThan(0)
})

test('a row that takes the version of a lost one has effects and a key of its own', async () => {
  const { bank, reactor, node, waitFor } = await reacting()
  const [keys, requestIds] = [new Set<string>(), new Set<string>()]
  reactor.handle = async ({ id }, { ref, idempotencyKey }) => {
    if (id !== 'alice') return
    keys.add(idempotencyKey)
    requestIds.add((await ref(bank.account, 'bob').send('deposit', one)).requestId)
  }
  const rewind = bank.backUpLog()
  await bank.run(node.account('alice').send('deposit', one, { waitFor }))
  rewind()
  await bank.run(node.account('alice').send('deposit', one))
  await bank.advance(3000)
  expect([reactor.versions('alice'), keys.size, requestIds.size]).toEqual([[1, 1], 2, 2])
})

test('stop() between the events of one command repeats none', async () => {
  const { bank, reactor, node, subscriptions } = await reacting()
  reactor.handle = () => bank.sleep(100)
  const events = JSON.stringify(times(3, () => ({ type: 'deposited', data: one })))
  await bank.depositElsewhere('a', 1, { events })
  await bank.clock.until(() => reactor.offered.length === 2)
  await bank.run(node.stop())
  await bank.start({ subscriptions })
  await bank.clock.advance(5000)
  expect(reactor.handled.map((e) => e.index)).toEqual([0, 1, 2])
})

test('a copy of the context has its key and signal', async () => {
  const { bank, reactor, node, waitFor } = await reacting()
  let copy = {}
  reactor.handle = (_e, context) => void (copy = { ...context })
  await bank.run(node.account('a').send('deposit', one, { waitFor }))
  expect(Object.keys(copy).sort()).toEqual(['idempotencyKey', 'ref', 'signal'])
})

test('one failed save aborts no call of a reaction', async () => {
  const { bank, reactor, node } = await reacting()
  reactor.handle = (e) => bank.sleep(e.id === 'quick' ? 1 : 3000)
  await bank.all(times(30, (i) => node.account(`k${i}`).send('deposit', one)))
  const heal = node.log.inject('checkpoints.commit', () => (heal(), Promise.reject(new Error('reset'))))
  await bank.run(node.account('quick').send('deposit', one))
  await bank.clock.advance(20_000)
  expect(reactor.offered.length).toBe(31)
})

test('an error thrown by a call that was running during the erasure is not kept', async () => {
  const { bank, reactor, node } = await reacting()
  reactor.handle = async () => {
    await bank.sleep(500)
    throw new Error('bad address ada@example.com')
  }
  await bank.run(node.account('ada').send('deposit', one))
  await bank.clock.advance(100)
  await bank.run(node.account('ada').erase())
  await bank.clock.advance(5000)
  expect(node.status().problems).toEqual([])
})
