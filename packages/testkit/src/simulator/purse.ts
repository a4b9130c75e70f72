// The built-in aggregates: a purse in two revisions, and two simple kinds beside it.
import { accept, defineAggregate, reject, retryLater, type Decision } from '@wow/kernel'
import { z } from 'zod'
import { timerCommands, timerRulesWith } from './purse-timers.ts'

const amount = z.object({ amount: z.int().positive(), note: z.string().optional() })
const transfer = z.object({ amount: z.int().positive(), to: z.string() })
type Amount = z.output<typeof amount>
type Transfer = z.output<typeof transfer>

interface Purse {
  readonly coins: number
}

type Changed = { type: 'changed'; data: number }
type Made = Decision<Changed | { type: 'given'; data: Transfer }>
type Rule<Body> = (state: Purse, body: Body) => Made

interface Rules extends Record<'put' | 'take' | 'receive' | 'refund' | 'fumble', Rule<Amount>> {
  readonly earn: { io(state: Purse, body: Amount): Promise<Made> }
  readonly count: Rule<undefined>
  readonly give: Rule<Transfer>
}

/** Every decision depends on the state before it, so a stale or repeated decision is noticed. */
function rulesWith(changed: (by: number) => Changed): Rules {
  return {
    put: ({ coins }, body) => accept([changed(body.amount)], coins + body.amount),
    take: ({ coins }, body) => (body.amount <= coins ? [changed(-body.amount)] : reject('too-few', { details: coins })),
    earn: { io: async ({ coins }, body) => accept([changed(body.amount)], coins) },
    count: ({ coins }) => accept([], coins),
    give: ({ coins }, body) =>
      body.amount <= coins
        ? [changed(-body.amount), { type: 'given', data: body }]
        : reject('too-few', { details: coins }),
    receive: ({ coins }, body) => (coins % 4 === 3 ? reject('shut') : [changed(body.amount)]),
    refund: (_state, body) => [changed(body.amount)],
    fumble({ coins }, body) {
      if (coins % 3 === 0) throw new Error('Dropped it')
      return coins % 3 === 1 ? retryLater() : [changed(body.amount)]
    },
  }
}

const identity = { context: 'sim', name: 'purse', initialState: (): Purse => ({ coins: 0 }) }
const commands = {
  ...timerCommands,
  take: amount,
  earn: amount,
  count: z.undefined(),
  fumble: amount,
  give: transfer,
  receive: amount,
  refund: amount,
}

export const purse = defineAggregate({
  ...identity,
  commands: { ...commands, put: amount },
  events: { changed: z.int(), given: transfer },
  evolve: ({ coins }, event) => ({ coins: coins + (event.type === 'changed' ? event.data : 0) }),
  decide: {
    ...rulesWith((by) => ({ type: 'changed', data: by })),
    ...timerRulesWith((coins) => ['put', { amount: coins }]),
  },
})

const inCents = (by: number): Changed => ({ type: 'changed', data: 100 * by })
const { put, ...keptRules } = rulesWith(inCents)

/** `changed` now counts cents, so that a misreading breaks no schema. `put` has become `add`. `tip` and `tipped` are new. */
export const newPurse = defineAggregate({
  ...identity,
  revision: 2,
  upcasters: [
    {
      from: 1,
      events: { changed: { convert: (by: number) => inCents(by).data } },
      commands: {
        put: { to: 'add', schema: amount, convert: (old: Amount) => ({ coins: old.amount, note: old.note }) },
      },
    },
  ],
  commands: { ...commands, add: z.object({ coins: amount.shape.amount, note: amount.shape.note }), tip: amount },
  events: { changed: z.int(), given: transfer, tipped: z.int() },
  evolve: ({ coins }, { type, data }) => ({
    coins: coins + (type === 'changed' ? data / 100 : type === 'tipped' ? data : 0),
  }),
  decide: {
    ...keptRules,
    ...timerRulesWith((coins) => ['add', { coins }]),
    add: (state, body) => put(state, { amount: body.coins }),
    tip: ({ coins }, body) => accept([{ type: 'tipped', data: body.amount }], coins),
  },
})

/** A command gives as many events as its body says. */
export const tills = [
  { context: identity.context, name: 'till' },
  { context: 'shop', name: 'register' },
].map((kind) =>
  defineAggregate({
    ...kind,
    initialState: () => ({ rings: 0 }),
    commands: { ring: z.int() },
    events: { rang: z.int() },
    evolve: ({ rings }) => ({ rings: rings + 1 }),
    decide: {
      ring: ({ rings }, times) =>
        Array.from({ length: times }, (_, index) => ({ type: 'rang' as const, data: rings + index })),
    },
  }),
)
