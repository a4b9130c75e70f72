// Checked by the `typecheck` task, and never run.
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { expectTypeOf } from 'vitest'
import { z } from 'zod'
import {
  accept,
  defineAggregate,
  reject,
  retryLater,
  type DecideContext,
  type DeliveredEventOf,
  type EventOf,
  type Reading,
  type RefOf,
  type StateOf,
  type WowNode,
} from '../src/index.ts'

declare const node: WowNode
declare const digits: StandardSchemaV1<string, number>

const money = z.object({ amount: z.int() })

const account = defineAggregate({
  context: 'bank',
  name: 'account',
  initialState: () => ({ balance: 0 }),
  commands: { deposit: money, withdraw: money, charge: digits, close: z.undefined() },
  events: { deposited: money, withdrawn: money, closed: z.undefined() },
  evolve(state, event) {
    expectTypeOf(state).toEqualTypeOf<{ balance: number }>()
    expectTypeOf(event.type).toEqualTypeOf<'deposited' | 'withdrawn' | 'closed'>()
    if (event.type === 'closed') return state
    expectTypeOf(event.data).toEqualTypeOf<{ amount: number }>()
    return { balance: state.balance + event.data.amount }
  },
  decide: {
    deposit(state, data, context) {
      expectTypeOf(state).toEqualTypeOf<{ balance: number }>()
      expectTypeOf(data).toEqualTypeOf<{ amount: number }>()
      expectTypeOf(context).toEqualTypeOf<DecideContext>()
      return [{ type: 'deposited', data }]
    },
    withdraw: ({ balance }, data) =>
      data.amount > balance ? reject('insufficient-funds') : accept([{ type: 'withdrawn', data }], { balance }),
    charge: {
      async io(_state, amount) {
        expectTypeOf(amount).toEqualTypeOf<number>()
        return amount > 9 ? retryLater() : accept([{ type: 'withdrawn', data: { amount } }], `receipt ${amount}`)
      },
    },
    close: () => [{ type: 'closed' }],
  },
})

const alice = node.ref(account, 'alice')

expectTypeOf(await alice.read()).toEqualTypeOf<Reading<{ balance: number }>>()

const deposit = await alice.send('deposit', { amount: 5 }, { requestId: 'a', timeoutMs: 100 })
if (deposit.status === 'committed') expectTypeOf(deposit.value).toEqualTypeOf<undefined>()
else expectTypeOf(deposit.message).toEqualTypeOf<string>()

const withdrawal = await alice.send('withdraw', { amount: 5 })
if (withdrawal.status === 'committed') {
  expectTypeOf(withdrawal.value).toEqualTypeOf<{ balance: number }>()
  expectTypeOf(withdrawal.version).toEqualTypeOf<number>()
  expectTypeOf(withdrawal.duplicate).toEqualTypeOf<boolean>()
}

const charge = await alice.send('charge', '5')
if (charge.status === 'committed') expectTypeOf(charge.value).toEqualTypeOf<string>()

await alice.send('close')

// @ts-expect-error There is no such command.
await alice.send('depsit', { amount: 5 })
// @ts-expect-error The body has the wrong shape.
await alice.send('deposit', { amount: '5' })
// @ts-expect-error The body is missing.
await alice.send('deposit')
// @ts-expect-error A caller gives the schema's input, not its output.
await alice.send('charge', 5)
// @ts-expect-error The option is misspelt.
await alice.send('deposit', { amount: 5 }, { requestID: 'a' })
// @ts-expect-error Only a committed result has a value.
void withdrawal.value

const base = {
  context: 'bank',
  name: 'account',
  initialState: () => ({ balance: 0 }),
  commands: { deposit: money },
  events: { deposited: money },
  evolve: (state: { balance: number }) => state,
}

defineAggregate({ ...base, decide: { deposit: (_state, data) => [{ type: 'deposited', data }] } })
// @ts-expect-error There is no such event.
defineAggregate({ ...base, decide: { deposit: (_state, data) => [{ type: 'depsited', data }] } })
// @ts-expect-error There is no such event.
defineAggregate({ ...base, decide: { deposit: (_state, data) => accept([{ type: 'depsited', data }], 1) } })
// @ts-expect-error The event's data has the wrong shape.
defineAggregate({ ...base, decide: { deposit: () => [{ type: 'deposited', data: { amount: '5' } }] } })
// @ts-expect-error The event's data is missing.
defineAggregate({ ...base, decide: { deposit: () => [{ type: 'deposited' }] } })
// @ts-expect-error A command has no decide.
defineAggregate({ ...base, decide: {} })
// @ts-expect-error A decide that does I/O is written `{ io }`.
defineAggregate({ ...base, decide: { deposit: async () => [] } })
// @ts-expect-error `evolve` returns another state.
defineAggregate({ ...base, evolve: () => ({ balance: '0' }), decide: { deposit: () => [] } })

expectTypeOf(node.ref(account, 'alice')).toExtend<RefOf<typeof account>>()
expectTypeOf<StateOf<typeof account>>().toEqualTypeOf<{ balance: number }>()
expectTypeOf<EventOf<typeof account>['type']>().toEqualTypeOf<'deposited' | 'withdrawn' | 'closed'>()
expectTypeOf<DeliveredEventOf<typeof account>['version']>().toEqualTypeOf<number>()

declare const annotated: RefOf<typeof account>
// @ts-expect-error An annotated ref checks bodies too.
void annotated.send('deposit', { amount: '5' })

const kept = z.object({ at: z.date(), big: z.bigint(), byId: z.map(z.string(), z.set(z.int())), any: z.json() })
const dataRules = {
  context: 'bank',
  name: 'data',
  initialState: () => new Map<string, Date>(),
  commands: {},
  decide: {},
}

defineAggregate({
  ...dataRules,
  events: {
    kept,
    tidied: z.object({ name: z.string().trim().brand('Name'), tags: z.array(z.string()).readonly().default([]) }),
  },
  evolve: (state) => state,
})

defineAggregate({
  ...dataRules,
  // @ts-expect-error It converts a string to a list.
  events: { listed: z.object({ tags: z.string().transform((text) => text.split(',')) }) },
  evolve: (state) => state,
})

defineAggregate({
  ...dataRules,
  // @ts-expect-error A URL cannot be stored.
  events: { linked: z.object({ links: z.array(z.instanceof(URL)) }) },
  evolve: (state) => state,
})

defineAggregate({
  ...dataRules,
  events: {},
  // @ts-expect-error A URL cannot be sent.
  commands: { link: z.instanceof(URL) },
  decide: { link: () => [] },
  evolve: (state) => state,
})

defineAggregate({
  ...dataRules,
  events: {},
  commands: { link: z.string().transform((text) => new URL(text)) },
  // @ts-expect-error A URL cannot be a value.
  decide: { link: (_state, url) => accept([], { url }) },
  evolve: (state) => state,
})

defineAggregate({
  ...dataRules,
  events: {},
  // @ts-expect-error A state holds no function.
  initialState: () => ({ later: () => 1 }),
  evolve: (state) => state,
})
