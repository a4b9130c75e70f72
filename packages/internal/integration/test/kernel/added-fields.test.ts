// A deploy adds a field and keeps the revision.
import { defineAggregate, defineSubscription } from '@wow/kernel'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Bank, idOwnedBy } from './testing/bank.ts'

function accountWith(command: z.ZodType, event: z.ZodType = z.any()) {
  return defineAggregate({
    context: 'bank',
    name: 'account',
    initialState: (): { last: unknown } => ({ last: null }),
    commands: { deposit: command },
    events: { deposited: event },
    evolve: (_state, { data }) => ({ last: data }),
    decide: { deposit: (_state, data) => [{ type: 'deposited', data }] },
  })
}

const without = z.object({ cents: z.int() })
const withCurrency = without.extend({ currency: z.string().default('EUR') })
const dollars = { cents: 500, currency: 'USD' }
const [before, after] = [accountWith(without), accountWith(withCurrency)]

const shapes: [string, (money: z.ZodObject) => z.ZodType, unknown][] = [
  ['at the top', (money) => money, dollars],
  ['in a list', (money) => z.object({ all: z.array(money) }), { all: [dollars] }],
  ['in a union', (money) => z.union([z.string(), money]), dollars],
  ['in a record', (money) => z.record(z.string(), money), { first: dollars }],
  ['in a Map', (money) => z.map(z.int(), money), new Map([[1, dollars]])],
  ['beside a Date', (money) => money.extend({ at: z.date() }), { ...dollars, at: new Date(0) }],
  ['under an asynchronous check', (money) => money.refine(async () => true), dollars],
]

test.for(shapes)('an old owner leaves a command with a new field %s to its sender', async ([, shape, body]) => {
  const bank = new Bank()
  const newer = accountWith(shape(withCurrency))
  const owner = await bank.start({ aggregates: [accountWith(shape(without))] })
  const sender = await bank.start({ aggregates: [newer] })
  const ref = sender.ref(newer, idOwnedBy(owner))
  expect(await bank.run(ref.send('deposit', body))).toMatchObject({ code: 'OK' })
  expect((await bank.run(ref.read())).state).toEqual({ last: body })
  expect(await bank.rows(ref.id)).toMatchObject([{ writer: sender.id }])
})

test("a client's new field is OUTDATED until a node knows it, and then goes to that node", async () => {
  const bank = new Bank()
  const [owner] = [await bank.start({ aggregates: [before] }), await bank.start({ aggregates: [before] })]
  const client = await bank.client({ aggregates: [after] })
  expect(await bank.run(client.ref(after, 'alice').send('deposit', dollars))).toMatchObject({
    status: 'not-executed',
    code: 'OUTDATED',
    message: expect.stringContaining('would drop body.currency'),
  })
  expect(await bank.rows('alice')).toEqual([])
  const fresh = await bank.start({ aggregates: [after] })
  const ref = client.ref(after, idOwnedBy(owner))
  expect(await bank.run(ref.send('deposit', dollars))).toMatchObject({ code: 'OK' })
  expect(await bank.rows(ref.id)).toMatchObject([{ writer: fresh.id, events: expect.stringContaining('USD') }])
})

test.for([
  ['a new caller leaves the new field out', before, after, { cents: 500, currency: undefined }],
  ['the same code gets a property that its schema drops', before, before, dollars],
  [
    'its schema converts a field that it knows',
    accountWith(without.transform(({ cents }) => ({ amount: cents }))),
    after,
    { cents: 500 },
  ],
  ["its schema's fields are unknown", accountWith({ '~standard': without['~standard'] } as never), after, dollars],
  ['an old caller sends a property that no schema has', after, before, { cents: 500, note: 'hello' }],
] as const)('the owner runs the command if %s', async ([, owners, callers, body]) => {
  const bank = new Bank()
  const owner = await bank.start({ aggregates: [owners] })
  const client = await bank.client({ aggregates: [callers] })
  expect(await bank.run(client.ref(callers, 'alice').send('deposit', body))).toMatchObject({ code: 'OK' })
  expect(await bank.rows('alice')).toMatchObject([{ writer: owner.id }])
})

test('a subscription runs on the node whose events have the new field', async () => {
  const bank = new Bank()
  const seen: unknown[] = []
  const codeWith = (money: z.ZodType) => {
    const account = accountWith(money, money)
    const subscription = defineSubscription({
      name: 'payments',
      aggregate: account,
      from: 'start',
      ordered: false,
      handle: (events) => void seen.push(...events.map(({ data }) => data)),
    })
    return { aggregates: [account], subscriptions: [subscription] }
  }
  const code = codeWith(withCurrency)
  const [owner, sender] = [await bank.start(codeWith(without)), await bank.start(code)]
  const ref = sender.ref(code.aggregates[0]!, idOwnedBy(owner))
  await bank.run(ref.send('deposit', dollars, { waitFor: code.subscriptions }))
  expect(seen).toEqual([dollars])
})
