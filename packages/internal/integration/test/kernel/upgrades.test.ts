import { accept, defineAggregate, defineSubscription, type WowNode } from '@wow/kernel'
import { testCluster } from '@wow/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { never } from './testing/account.ts'
import { Bank, collect, idOwnedBy, times } from './testing/bank.ts'

const euros = z.strictObject({ euros: z.int() })
const cents = z.strictObject({ cents: z.int() })
const toCents = (old: { euros: number }) => ({ cents: 100 * old.euros })

const before = defineAggregate({
  context: 'bank',
  name: 'account',
  snapshotVersion: 1,
  initialState: () => ({ cents: 0 }),
  commands: { deposit: euros },
  events: { deposited: euros },
  evolve: (state, { data }) => ({ cents: state.cents + 100 * data.euros }),
  decide: { deposit: (state, data) => accept([{ type: 'deposited', data }], state.cents) },
})

/** It changes an event and a command, and adds one of each. */
const after = defineAggregate({
  context: 'bank',
  name: 'account',
  revision: 2,
  snapshotVersion: 1,
  upcasters: [
    {
      from: 1,
      events: { deposited: { to: 'credited', convert: toCents } },
      commands: { deposit: { to: 'credit', schema: euros, convert: toCents } },
    },
  ],
  initialState: () => ({ cents: 0 }),
  commands: { credit: cents, charge: cents },
  events: { credited: cents, charged: cents },
  evolve: (state, { type, data }) => ({ cents: state.cents + (type === 'credited' ? data.cents : -data.cents) }),
  decide: {
    credit: (state, data) => accept([{ type: 'credited', data }], state.cents),
    charge: (_state, data) => [{ type: 'charged', data }],
  },
})

const OLD = { aggregates: [before] }
const NEW = { aggregates: [after] }

test('new code reads old events, also past an old snapshot and in a subscription', async () => {
  const bank = new Bank()
  const old = await bank.start(OLD)
  await bank.all(times(600, () => old.ref(before, 'alice').send('deposit', { euros: 1 })))
  await bank.run(old.stop())
  let total = 0
  const sum = defineSubscription({
    name: 'sum',
    aggregate: after,
    from: 'start',
    handle: (events) => events.forEach(({ type, data }) => (total += type === 'credited' ? data.cents : 0)),
  })
  const alice = (await bank.start({ ...NEW, subscriptions: [sum] })).ref(after, 'alice')
  expect(await bank.run(alice.send('credit', { cents: 5 }, { waitFor: [sum] }))).toMatchObject({ value: 60_000 })
  expect([total, await bank.run(alice.read({ version: 2 }))]).toEqual([60_005, { state: { cents: 200 }, version: 2 }])
})

test("an old caller's command is brought up to date, and its read says whose state it is", async () => {
  const bank = new Bank()
  await bank.start(NEW)
  const alice = (await bank.client(OLD)).ref(before, 'alice')
  expect(await bank.run(alice.send('deposit', { euros: 2 }))).toMatchObject({ code: 'OK' })
  expect(await bank.run(alice.read())).toEqual({ state: { cents: 200 }, version: 1, revision: 2 })
  const [logged] = await bank.run(collect(alice.history()))
  expect(logged).toMatchObject({ type: 'deposit', revision: 2, events: [{ type: 'credited', data: { cents: 200 } }] })
})

test('one request that an old and a new caller both send commits once, in either order', async () => {
  const bank = new Bank()
  const current = (await bank.start(NEW)).ref(after, 'alice')
  const old = (await bank.client(OLD)).ref(before, 'alice')
  const deposit = (requestId: string, amount = 1) => bank.run(old.send('deposit', { euros: amount }, { requestId }))
  const credit = (requestId: string) => bank.run(current.send('credit', { cents: 100 }, { requestId }))
  const results = [await deposit('a'), await credit('a'), await credit('b'), await deposit('b')]
  expect(results).toMatchObject([false, true, false, true].map((duplicate) => ({ code: 'OK', duplicate })))
  const charge = await bank.run(current.send('charge', { cents: 100 }, { requestId: 'a' }))
  expect([await deposit('a', 2), await deposit('b', 2), charge]).toMatchObject(
    times(3, () => ({ code: 'REQUEST_ID_REUSED' })),
  )
})

test('what an old owner may not decide goes to a new member, whoever the caller is', async () => {
  const bank = new Bank()
  const [owner, otherOld, fresh] = [await bank.start(OLD), await bank.start(OLD), await bank.start(NEW)]
  const id = idOwnedBy(owner)
  const [oldClient, newClient] = [await bank.client(OLD), await bank.client(NEW)]
  expect(await bank.run(newClient.ref(after, id).send('charge', { cents: 1 }))).toMatchObject({ code: 'OK' })
  for (const caller of [owner, otherOld, oldClient]) {
    expect(await bank.run(caller.ref(before, id).send('deposit', { euros: 1 }))).toMatchObject({ code: 'OK' })
    expect(await bank.run(caller.ref(before, id).read())).toMatchObject({ revision: 2 })
  }
  expect((await bank.rows(id)).map(({ writer }) => writer)).toEqual(times(4, () => fresh.id))
  const published = Object.values(owner.status().metadata).map(
    (metadata) => (metadata.aggregates as { revision: number }[])[0]!.revision,
  )
  expect(published.sort()).toEqual([1, 1, 2])
})

test('a member that has only just joined is found', async () => {
  const bank = new Bank()
  const owner = await bank.start({ ...OLD, leaseTtlMs: 120_000, renewIntervalMs: 60_000 })
  const fresh = await bank.join(NEW)
  await bank.run(fresh.ref(after, 'alice').send('charge', { cents: 1 }))
  expect(owner.status().members).toHaveLength(1)
  expect(await bank.run(owner.ref(before, 'alice').send('deposit', { euros: 1 }))).toMatchObject({ code: 'OK' })
})

test('after a rollback only what new code has written is OUTDATED, and a new member out of reach is not', async () => {
  const bank = new Bank()
  const [old, fresh] = [await bank.start(OLD), await bank.start(NEW)]
  const id = idOwnedBy(old)
  await bank.run(fresh.ref(after, id).send('charge', { cents: 1 }))
  const deposit = (target: string) => bank.run(old.ref(before, target).send('deposit', { euros: 1 }))
  const heal = bank.network.cut({ to: fresh.address })
  await bank.clock.advance(3000)
  expect(await deposit(id)).toMatchObject({ code: 'OWNER_AWAY' })
  heal()
  await bank.run(fresh.stop())
  expect(await deposit(id)).toMatchObject({ code: 'OUTDATED', message: expect.stringContaining('revision 2') })
  expect(await deposit('untouched')).toMatchObject({ code: 'OK' })
})

test('a rolling deploy under load commits every command once, and misreads nothing', async () => {
  const bank = new Bank()
  const serving: { node: WowNode; isNew: boolean }[] = []
  for (let count = 0; count < 3; count++) serving.push({ node: await bank.start(OLD), isNew: false })
  const sent = new Map<string, { cents: number; commands: number }>()
  const codes = new Set<string>()
  let rolling = true
  const load = times(12, async (caller) => {
    for (let count = 0; rolling; count++) {
      const { node, isNew } = serving[(caller + count) % serving.length]!
      const [id, options] = [`id-${(7 * caller + count) % 40}`, { retry: true }]
      const [sending, change] = !isNew
        ? [node.ref(before, id).send('deposit', { euros: 2 }, options), 200]
        : count % 2
          ? [node.ref(after, id).send('credit', { cents: 7 }, options), 7]
          : [node.ref(after, id).send('charge', { cents: 3 }, options), -3]
      codes.add((await sending).code)
      const sum = sent.get(id) ?? { cents: 0, commands: 0 }
      sent.set(id, { cents: sum.cents + change, commands: sum.commands + 1 })
      await bank.sleep(20)
    }
  })
  for (let count = 0; count < 3; count++) {
    await bank.clock.advance(1000)
    await bank.run(serving.shift()!.node.stop())
    serving.push({ node: await bank.start(NEW), isNew: true })
  }
  rolling = false
  await bank.all(load)
  expect([codes, sent.size]).toEqual([new Set(['OK']), 40])
  for (const [id, sum] of sent)
    expect(await bank.run(serving[0]!.node.ref(after, id).read())).toEqual({
      state: { cents: sum.cents },
      version: sum.commands,
    })
})

test.for([
  ['is wrong', [{ from: 1, events: { deposited: { to: 'credited' } } }]],
  ['throws', [{ from: 1, events: { deposited: { convert: () => JSON.parse('{') } } }]],
  ['is forgotten', undefined],
] as const)('an upcaster that %s fails its aggregate, and nothing is decided', async ([, upcasters]) => {
  const bank = new Bank()
  const old = await bank.start(OLD)
  await bank.run(old.ref(before, 'alice').send('deposit', { euros: 1 }))
  await bank.run(old.stop())
  const node = await bank.start({
    aggregates: [{ ...after, upcasters, events: { ...after.events, deposited: cents } }],
  })
  const result = await bank.run(node.ref(after, 'alice').send('credit', { cents: 1 }))
  expect(result).toMatchObject({
    code: 'FAILED',
    message: expect.stringContaining('"deposited" at position 1, of revision 1'),
  })
})

test("an old caller's body is checked by the old schema", async () => {
  const bank = new Bank()
  const alice = (await bank.start(NEW)).ref(before, 'alice')
  const results = await bank.all([{ euros: '5' }, undefined].map((body) => alice.send('deposit', body as never)))
  expect(results).toMatchObject([{ code: 'INVALID' }, { code: 'INVALID' }])
})

test('a reaction that is delivered again after its command was renamed does not happen twice', async () => {
  const bank = new Bank()
  const shared = { name: 'tip', from: 'start' } as const
  const oldTip = defineSubscription({
    ...shared,
    aggregate: before,
    handle: ([cause], { ref }) => ref(before, 'waiter').send('deposit', { euros: 5 }, { cause: cause! }).then(never),
  })
  const newTip = defineSubscription({
    ...shared,
    aggregate: after,
    handle: (events, { ref }) =>
      Promise.all(
        events
          .filter(({ id }) => id === 'guest')
          .map((cause) => ref(after, 'waiter').send('credit', { cents: 500 }, { cause })),
      ),
  })
  const old = await bank.start({ ...OLD, subscriptions: [oldTip] })
  await bank.run(old.ref(before, 'guest').send('deposit', { euros: 1 }))
  await bank.clock.advance(100)
  await bank.run(old.stop())
  const node = await bank.start({ ...NEW, subscriptions: [newTip] })
  await bank.clock.until(() => node.status().subscriptions[0]!.handledEvents === 2)
  expect(await bank.run(node.ref(after, 'waiter').read())).toEqual({ state: { cents: 500 }, version: 1 })
})

test('a long history that new code has written and erased is ERASED for old code too', async () => {
  const bank = new Bank()
  const fresh = await bank.start(NEW)
  for (let round = 0; round < 5; round++)
    await bank.all(times(1000, () => fresh.ref(after, 'alice').send('charge', { cents: 1 })))
  await bank.run(fresh.ref(after, 'alice').erase())
  await bank.run(fresh.stop())
  const alice = (await bank.start(OLD)).ref(before, 'alice')
  expect(await bank.all([alice.send('deposit', { euros: 1 }), alice.read()])).toMatchObject([
    { code: 'ERASED' },
    { erased: true },
  ])
})

test.for([
  [
    { events: { deposted: { convert: toCents } } },
    '"deposted" of revision 1 ends up as "deposted", which is not among the events',
  ],
  [{ commands: { deposit: { to: 'credt' } } }, '"credt", which is not among the commands'],
  [{ commands: { deposit: { to: 'credit', convert: toCents } } }, 'deposit.schema: is missing'],
  [{ events: { deposited: toCents } }, 'must be an object such as'],
] as const)('a mistake in an upcaster is an error at its definition (%#)', ([step, message]) => {
  expect(() => defineAggregate({ ...after, upcasters: [{ from: 1, ...step }] as never })).toThrow(message)
})

test.for([
  [3, [1], 'none is from revision 2'],
  [3, [2], 'none is from revision 1'],
  [2, [], 'none is from revision 1'],
  [3, [1, 1], 'two are from revision 1'],
  [1, [1], 'the revision must be at least 2'],
] as const)('revision %i with upcasters from %j is an error', ([revision, froms, message]) => {
  expect(() => defineAggregate({ ...before, revision, upcasters: froms.map((from) => ({ from })) })).toThrow(message)
})

const place = { context: 'home', name: 'jar', initialState: () => 0, events: {}, evolve: () => 0 }
const body = z.object({ note: z.string().optional() })
const oldJar = defineAggregate({ ...place, commands: { put: body }, decide: { put: () => [] } })
const newJar = defineAggregate({
  ...place,
  revision: 2,
  upcasters: [
    { from: 1, commands: { put: { to: 'add', schema: body, convert: ({ note }: { note?: string }) => ({ note }) } } },
  ],
  commands: { add: body },
  decide: { add: () => [] },
})

async function oneNodeWith(jar: typeof oldJar | typeof newJar) {
  const cluster = await testCluster({ aggregates: [jar], nodes: 1, leaseTtlMs: 120_000, renewIntervalMs: 60_000 })
  onTestFinished(() => cluster.stop())
  return cluster
}

test("an old caller's repeat is a duplicate, also if its upcaster leaves a field undefined", async () => {
  const cluster = await oneNodeWith(newJar)
  const old = await cluster.run(cluster.connect({ aggregates: [oldJar] }))
  await cluster.run(cluster.nodes[0]!.ref(newJar, 'al').send('add', {}, { requestId: 'once' }))
  const repeat = await cluster.run(old.ref(oldJar, 'al').send('put', {}, { requestId: 'once' }))
  expect(repeat).toMatchObject({ code: 'OK', duplicate: true })
})

test('a caller that cannot read the members does not claim that all of them are outdated', async () => {
  const cluster = await oneNodeWith(oldJar)
  const client = await cluster.run(cluster.connect({ aggregates: [newJar] }))
  const add = () => cluster.run(client.ref(newJar, 'al').send('add', {}))
  expect(await add()).toMatchObject({ code: 'OUTDATED' })
  client.breakStore({ kind: 'refuse', part: 'leases' })
  await cluster.run(cluster.join({ aggregates: [newJar] }))
  expect(await add()).toMatchObject({ code: 'OWNER_AWAY' })
})
