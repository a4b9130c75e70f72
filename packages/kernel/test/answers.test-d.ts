import { expectTypeOf } from 'vitest'
import { z } from 'zod'
import { accept, defineAggregate, defineReaction, reject } from '../src/index.ts'
import type { Ref, RefOf, Rejection, SendResult, Upcaster, WowNode } from '../src/index.ts'

declare const node: WowNode
declare const vague: () => Rejection

const paid = z.object({ cents: z.int(), currency: z.enum(['EUR', 'USD']), note: z.string().default('') })
const base = {
  context: 'bank',
  name: 'wallet',
  initialState: () => ({ cents: 0 }),
  commands: { pay: z.object({ cents: z.int() }) },
  events: { paid },
  evolve: (state: { cents: number }) => state,
  decide: { pay: () => [] },
}

const wallet = defineAggregate({
  ...base,
  commands: { pay: z.int(), charge: z.int(), audit: z.undefined(), close: z.undefined() },
  events: { paid, closed: z.undefined() },
  decide: {
    pay(state, cents) {
      if (cents < 0) return reject('negative')
      if (cents > state.cents) return reject('too-much', { details: { missing: cents - state.cents } })
      return accept([{ type: 'paid', data: { cents, currency: 'EUR' } }], cents)
    },
    charge: { io: async (_state, cents) => (cents > 0 ? [] : reject('declined', 'The card was declined')) },
    audit: () => vague(),
    close: () => [{ type: 'closed' }],
  },
})
const ref = node.ref(wallet, 'a')
type KernelCode = 'INVALID' | 'REQUEST_ID_REUSED' | 'ERASED' | 'VERSION_MISMATCH'

// Codes and details
const result = await ref.send('pay', 1)
if (result.status === 'rejected') expectTypeOf(result.code).toEqualTypeOf<'negative' | 'too-much' | KernelCode>()
if (result.code === 'too-much') expectTypeOf(result.details).toEqualTypeOf<{ missing: number }>()
if (result.code === 'negative') expectTypeOf(result.details).toEqualTypeOf<undefined>()
if (result.code === 'VERSION_MISMATCH') expectTypeOf(result.details.version).toEqualTypeOf<number>()
if (result.code === 'OK') expectTypeOf(result.value).toEqualTypeOf<number>()
// @ts-expect-error -- misspelt
void (result.code === 'too-mutch')
// @ts-expect-error -- of another command
void (result.code === 'declined')

const [charged, audited, closed] = await Promise.all([ref.send('charge', 1), ref.send('audit'), ref.send('close')])
if (charged.status === 'rejected') expectTypeOf(charged.code).toEqualTypeOf<'declined' | KernelCode>()
if (audited.status === 'rejected') expectTypeOf(audited.code).toEqualTypeOf<string>()
if (closed.status === 'rejected') expectTypeOf(closed.code).toEqualTypeOf<KernelCode>()

defineReaction({
  name: 'collect',
  aggregate: wallet,
  from: 'start',
  async handle(event, context) {
    const { code } = await context.ref(wallet, event.id).send('charge', 1)
    expectTypeOf(code).toEqualTypeOf<'OK' | 'declined' | KernelCode>()
  },
})

// Annotations that know less still fit.
expectTypeOf(result).toExtend<SendResult<number>>()
expectTypeOf(ref).toExtend<Ref<{ cents: number }, typeof wallet.commands, typeof wallet.decide>>()
expectTypeOf(ref).toEqualTypeOf<RefOf<typeof wallet>>()

// A stored event may be older than a default.
for await (const { events } of ref.history()) {
  for (const event of events) {
    expectTypeOf(event.type).toEqualTypeOf<'paid' | 'closed'>()
    if (event.type === 'paid') expectTypeOf(event.data).toEqualTypeOf<z.input<typeof paid>>()
  }
}
for await (const event of ref.events()) if (event.type === 'paid') expectTypeOf(event.data.note).toEqualTypeOf<string>()
for await (const { state } of ref.watch()) expectTypeOf(state).toEqualTypeOf<{ cents: number }>()

// Only the last step for a type leads to today's schema, in whatever order they are listed.
const upcast = defineAggregate({
  ...base,
  revision: 3,
  upcasters: [
    { from: 2, events: { paid: { convert: (old: { cents: number }) => ({ ...old, currency: 'EUR' }) } } },
    {
      from: 1,
      events: { spent: { to: 'paid', convert: (old: { euros: number }) => ({ cents: 100 * old.euros }) } },
      commands: { spend: { to: 'pay', schema: z.number(), convert: (euros: number) => ({ cents: 100 * euros }) } },
    },
  ],
})
for await (const { events } of node.ref(upcast, 'a').history()) {
  for (const event of events) {
    expectTypeOf(event.type).toEqualTypeOf<'paid' | 'spent'>()
    if (event.type === 'spent') expectTypeOf(event.data).toEqualTypeOf<{ euros: number }>()
    // @ts-expect-error -- revision 2 logged no currency
    else void event.data.currency
  }
}

defineAggregate({
  ...base,
  revision: 2,
  // @ts-expect-error -- the currency is missing
  upcasters: [{ from: 1, events: { spent: { to: 'paid', convert: (cents: number) => ({ cents }) } } }],
})
defineAggregate({
  ...base,
  revision: 2,
  // @ts-expect-error -- there is no such currency
  upcasters: [{ from: 1, events: { paid: { convert: (cents: number) => ({ cents, currency: 'GBP' }) } } }],
})
defineAggregate({
  ...base,
  revision: 2,
  // @ts-expect-error -- the body is not a number
  upcasters: [{ from: 1, commands: { pay: { schema: z.number(), convert: (euros: number) => euros } } }],
})

// Nothing is known about upcasters that are given as a plain list.
declare const upcasters: Upcaster[]
for await (const { events } of node.ref(defineAggregate({ ...base, revision: 2, upcasters }), 'a').history())
  expectTypeOf(events[0]!.type).toEqualTypeOf<string>()

// Literals and tuples fit, also where no parameter makes the compiler look at a decide late.
const kind = z.discriminatedUnion('is', [
  z.object({ is: z.literal('a'), level: z.literal(2) }),
  z.object({ is: z.literal('b') }),
])
const marked = z.object({
  kind,
  at: z.tuple([z.int(), z.int()]),
  done: z.literal(true),
  by: z.map(z.string(), z.enum(['x', 'y'])),
})
defineAggregate({
  ...base,
  commands: { early: z.undefined(), late: z.unknown(), accepted: z.undefined() },
  events: { marked, any: z.unknown() },
  decide: {
    early: () => [{ type: 'marked', data: { kind: { is: 'a', level: 2 }, at: [1, 2], done: true, by: new Map() } }],
    late: (_state, data) => [
      { type: 'any', data },
      { type: 'marked', data: { kind: { is: 'b' }, at: [1, 2], done: true, by: new Map([['a', 'x']]) } },
    ],
    accepted: () =>
      accept([{ type: 'marked', data: { kind: { is: 'a', level: 2 }, at: [1, 2], done: true, by: new Map() } }]),
  },
})

function walletFor<Note extends string>(note: Note) {
  return defineAggregate({
    ...base,
    decide: { pay: () => [{ type: 'paid', data: { cents: 1, currency: 'EUR', note } }] },
  })
}
walletFor('a')

// oxlint-disable-next-line typescript/no-explicit-any -- as code without types gives it
declare const untyped: (...args: any[]) => any
defineAggregate({ ...base, decide: { pay: untyped } })
defineAggregate({ ...base, decide: { pay: { io: async () => untyped() } } })

// @ts-expect-error -- misspelt
void ((await ref.erase()).code === 'ERASD')
