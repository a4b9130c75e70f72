import { defineAggregate, defineSubscription, reject, type SomeAggregate } from '@wow/kernel'
import { given } from '@wow/testkit'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { Bank } from './testing/bank.ts'

interface Paid {
  amount: number
  fee?: number
}

const money = z.object({ amount: z.int() })
const toCents = z.object({ amount: z.number().transform((euros) => 100 * euros) })

function wallet(paid: z.ZodType, changes: object = {}) {
  return defineAggregate({
    context: 'bank',
    name: 'wallet',
    initialState: () => ({ balance: 0, last: null as unknown }),
    commands: { pay: z.any(), take: money },
    events: { paid: paid as z.ZodType<Paid, Paid> },
    evolve: ({ balance }, { data }) => ({ balance: balance + data.amount - (data.fee ?? 0), last: data }),
    decide: {
      pay: (_state, data) => [{ type: 'paid', data }],
      take: ({ balance }, { amount }) =>
        amount > balance ? reject('too-poor') : [{ type: 'paid', data: { amount: -amount } }],
    },
    ...changes,
  })
}

/** A node with today's code, on a log in which the first code has written 100 to `ada`. */
async function afterDeploy(today: ReturnType<typeof wallet>, options: object = {}) {
  const bank = new Bank()
  const first = wallet(z.looseObject({ amount: z.int() }))
  const old = await bank.start({ aggregates: [first] })
  await bank.run(old.ref(first, 'ada').send('pay', { amount: 100, tags: ['Gift'] }))
  await bank.run(old.stop())
  const node = await bank.start({ aggregates: [today], ...options })
  return { bank, node, ada: node.ref(today, 'ada') }
}

async function nodeWith<Kind extends SomeAggregate>(aggregate: Kind) {
  const bank = new Bank()
  const node = await bank.start({ aggregates: [aggregate] })
  return { bank, ada: node.ref(aggregate as unknown as ReturnType<typeof wallet>, 'ada') }
}

describe.for([1, 2])('a stored event, read by code of revision %i,', (revision) => {
  test('gets a default that was added later, and loses what the schema drops, for every reader', async () => {
    const today = wallet(money.extend({ fee: z.int().default(3) }), { revision })
    const handled: unknown[] = []
    const follower = defineSubscription({
      name: 'follower',
      aggregate: today,
      from: 'start',
      handle: (events) => void handled.push(...events.map(({ data }) => data)),
    })
    const { bank, ada } = await afterDeploy(today, { subscriptions: [follower] })
    const state = { balance: 97, last: { amount: 100, fee: 3 } }
    expect(await bank.run(ada.send('take', { amount: 1_000_000 }))).toMatchObject({ code: 'too-poor' })
    expect(await bank.all([ada.read(), ada.read({ version: 1 })])).toEqual([
      { state, version: 1 },
      { state, version: 1 },
    ])
    await bank.clock.until(() => handled.length > 0)
    expect(handled).toEqual([state.last])
    const past = [{ type: 'paid', data: { amount: 100, tags: ['Gift'] } }]
    await given(today, past, { revision: 1 }).when('take', { amount: 98 }).thenRejected('too-poor')
  })

  test.for<[string, z.ZodType, string]>([
    ['a renamed field', z.object({ cents: z.int() }), 'data.cents: Invalid input'],
    ['a tightened rule', z.object({ amount: z.int().max(99) }), 'data.amount: Too big'],
    ['a conversion', toCents, 'the schema would change data.amount'],
    ['a fallback', z.object({ amount: z.int().max(99).catch(0) }), 'the schema would change data.amount'],
    [
      'a change deep inside',
      money.extend({ tags: z.array(z.string().toLowerCase()) }),
      'the schema would change data.tags[0]',
    ],
    [
      'a conversion in place',
      z.preprocess((paid: Paid) => ((paid.amount *= 100), paid), money),
      'the schema would change data.amount',
    ],
    ['the time as a default', money.extend({ at: z.number().default(Date.now) }), 'fills in data.at'],
    ['a default that is not constant', money.extend({ key: z.number().default(Math.random) }), 'fills in data.key'],
  ])('is FAILED for %s, with its place and the way out', async ([, schema, cause]) => {
    const { bank, ada } = await afterDeploy(wallet(schema, { revision }))
    const message = expect.stringMatching(/bank\.wallet "ada".* the event "paid" at position 1,.*upcaster/)
    const result = await bank.run(ada.send('take', { amount: 1_000_000 }))
    expect(result).toMatchObject({ code: 'FAILED', message })
    expect(result).toMatchObject({ message: expect.stringContaining(cause) })
    await expect(bank.run(ada.read({ version: 1 }))).rejects.toMatchObject({ code: 'FAILED', message })
  })
})

test("an upcaster that gives a transform's input form is FAILED, and does not convert twice", async () => {
  const upcasters = [{ from: 1, events: { paid: { convert: ({ amount }: Paid) => ({ amount: amount / 5 }) } } }]
  const { bank, ada } = await afterDeploy(wallet(toCents, { revision: 2, upcasters }))
  await expect(bank.run(ada.read())).rejects.toThrow('the schema would change data.amount')
})

test('an object that a schema gives as a default is not shared between events', async () => {
  const shared: number[] = []
  const evolve = (state: object, { data }: { data: { seen: number[] } }) => ({ ...state, balance: data.seen.push(1) })
  const { bank, ada } = await afterDeploy(wallet(money.extend({ seen: z.any().default(() => shared) }), { evolve }))
  for (const version of [1, 1]) expect((await bank.run(ada.read({ version }))).state.balance).toBe(1)
  expect(shared).toEqual([])
})

test.for<[string, z.ZodType]>([
  ['euros to cents', toCents],
  ['a number to a list', z.object({ amount: z.int().transform((amount) => [amount]) })],
  ['its input in place', z.preprocess((paid: Paid) => ((paid.amount *= 100), paid), money)],
])('an event schema that converts %s is FAILED at its first write', async ([, schema]) => {
  const { bank, ada } = await nodeWith(wallet(schema))
  const message = expect.stringMatching(
    /"paid" converts its data.*events\[0]\.data\.amount.*Convert in the command's schema/,
  )
  expect(await bank.run(ada.send('pay', { amount: 20 }))).toMatchObject({ code: 'FAILED', message })
  expect(await bank.rows('ada', wallet(schema))).toEqual([])
})

test('an event schema that stamps the time is FAILED at its first write', async () => {
  const { bank, ada } = await nodeWith(wallet(money.transform((paid) => ({ ...paid, at: Date.now() }))))
  expect(await bank.run(ada.send('pay', { amount: 1 }))).toMatchObject({
    message: expect.stringContaining('data.at changes'),
  })
})

test('an undefined property is written and read, also where the schema insists on its key', async () => {
  const decide = { pay: () => [{ type: 'paid', data: { amount: 1, notes: [{ text: undefined }] } }], take: () => [] }
  const { bank, ada } = await nodeWith(
    wallet(money.extend({ notes: z.array(z.object({ text: z.unknown() })) }), { decide }),
  )
  expect(await bank.run(ada.send('pay'))).toMatchObject({ code: 'OK' })
  expect((await bank.run(ada.read({ version: 1 }))).state.last).toStrictEqual({ amount: 1, notes: [{}] })
})

test('a recursive schema that a function makes anew at each level works', async () => {
  const tree = (): z.ZodType => money.extend({ left: z.lazy(tree).optional(), right: z.array(z.lazy(tree)).optional() })
  const { bank, ada } = await nodeWith(wallet(tree(), { commands: { pay: tree(), take: money } }))
  expect(await bank.run(ada.send('pay', { amount: 1, left: { amount: 2 } }))).toMatchObject({ code: 'OK' })
})

test('a conversion that leaves the first value alone is FAILED at the next', async () => {
  const { bank, ada } = await nodeWith(wallet(toCents))
  expect(await bank.run(ada.send('pay', { amount: 0 }))).toMatchObject({ code: 'OK' })
  expect(await bank.run(ada.send('pay', { amount: 20 }))).toMatchObject({ code: 'FAILED' })
})

test('a schema that tidies a value once may be used, and plain JSON is logged as the schema puts it out', async () => {
  const aggregate = wallet(money.extend({ note: z.string().trim(), at: z.coerce.date().optional() }))
  const { bank, ada } = await nodeWith(aggregate)
  await bank.run(ada.send('pay', { note: ' tea ', stray: 1, amount: 1 }))
  await bank.run(ada.send('pay', { note: '', amount: 1, at: '2027-01-02' }))
  expect((await bank.rows('ada', aggregate))[0]!.events).toBe('[{"type":"paid","data":{"amount":1,"note":"tea"}}]')
  expect((await bank.run(ada.read({ version: 2 }))).state.last).toEqual({
    amount: 1,
    note: '',
    at: new Date('2027-01-02'),
  })
})

test('given takes and compares events with a Date, bigint, Map and Set', async () => {
  const aggregate = wallet(money.extend({ at: z.date(), parts: z.map(z.bigint(), z.set(z.string())) }))
  const data = { amount: 1, at: new Date(5), parts: new Map([[1n, new Set(['a'])]]) }
  const paying = given(aggregate, [{ type: 'paid', data }], { revision: 1 }).when('pay', data)
  await paying.thenEvents([{ type: 'paid', data }])
  await paying.thenState({ balance: 2, last: data })
  await expect(paying.thenEvents([{ type: 'paid', data: { ...data, at: new Date(6) } as Paid }])).rejects.toThrow(
    'deep',
  )
})
