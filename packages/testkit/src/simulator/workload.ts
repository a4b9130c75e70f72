import { functionOption, parseOptions } from '@wow/cluster-core/toolkit'
import { accept, defineAggregate, reject, retryLater, type Aggregate, type Input, type Schemas } from '@wow/kernel'
import { z } from 'zod'
import type { Invariant, Subject } from '../history/history.ts'
import type { Dice } from './dice.ts'

export interface Workload extends Subject {
  readonly mayFail?: boolean | undefined
  readonly command: (dice: Dice) => { readonly type: string; readonly body?: unknown }
}

export type CommandOf<Commands extends Schemas> = {
  [Type in keyof Commands & string]: { readonly type: Type; readonly body?: Input<Commands[Type]> }
}[keyof Commands & string]

const rulesSchema = z.strictObject({
  command: functionOption(),
  invariants: z.record(z.string(), functionOption()).optional(),
  mayFail: z.boolean().optional(),
})

/** What the simulator sends to one kind of aggregate, and what must hold for each of its states. */
export function defineWorkload<State, Commands extends Schemas, Events extends Schemas, Decide>(
  aggregate: Aggregate<State, Commands, Events, Decide>,
  rules: NoInfer<{
    /** Takes all its chance from the dice, so that a seed replays it. */
    readonly command: (dice: Dice) => CommandOf<Commands>
    readonly invariants?: Readonly<Record<string, Invariant<State>>>
    /** Some of its commands are meant to be FAILED. Default: false, so that code that throws is a violation. */
    readonly mayFail?: boolean
  }>,
): Workload {
  parseOptions('defineWorkload', rulesSchema, rules)
  return { ...rules, aggregate }
}

const amount = z.object({ amount: z.int().positive(), note: z.string().optional() })
const transfer = z.object({ amount: z.int().positive(), to: z.string() })

/** Every answer depends on the state before it, so a stale or doubled one shows. */
export const purse = defineAggregate({
  context: 'sim',
  name: 'purse',
  initialState: () => ({ coins: 0 }),
  commands: {
    put: amount,
    take: amount,
    earn: amount,
    count: z.undefined(),
    fumble: amount,
    give: transfer,
    receive: amount,
    refund: amount,
  },
  events: { changed: z.int(), given: transfer },
  evolve: ({ coins }, event) => ({ coins: coins + (event.type === 'changed' ? event.data : 0) }),
  decide: {
    put: ({ coins }, body) => accept([{ type: 'changed', data: body.amount }], coins + body.amount),
    take: ({ coins }, body) =>
      body.amount <= coins ? [{ type: 'changed', data: -body.amount }] : reject('too-few', { details: coins }),
    earn: { io: async ({ coins }, body) => accept([{ type: 'changed', data: body.amount }], coins) },
    count: ({ coins }) => accept([], coins),
    give: ({ coins }, body) =>
      body.amount <= coins
        ? [
            { type: 'changed', data: -body.amount },
            { type: 'given', data: body },
          ]
        : reject('too-few', { details: coins }),
    receive: ({ coins }, body) => (coins % 4 === 3 ? reject('shut') : [{ type: 'changed', data: body.amount }]),
    refund: (_state, body) => [{ type: 'changed', data: body.amount }],
    fumble({ coins }, body) {
      if (coins % 3 === 0) throw new Error('Dropped it')
      return coins % 3 === 1 ? retryLater() : [{ type: 'changed', data: body.amount }]
    },
  },
})

/** Reaches every kind of answer. */
export const builtInWorkload: Workload = defineWorkload(purse, {
  command(dice) {
    const type = dice.pick(['put', 'put', 'put', 'take', 'take', 'take', 'give', 'earn', 'count', 'fumble'])
    if (type === 'count') return { type }
    if (type === 'give') return { type, body: { amount: dice.between(1, 5), to: dice.pick(['hot', 'key-1', 'key-2']) } }
    return {
      type,
      body: {
        amount: dice.chance(0.02) ? 0 : dice.between(1, 9),
        note: dice.chance(0.004) ? 'x'.repeat(50_000) : undefined,
      },
    }
  },
  mayFail: true,
  invariants: { 'never below zero': ({ coins }) => coins >= 0 },
})
