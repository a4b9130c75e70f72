import { accept, defineAggregate, reject, type DecideContext } from '@wow/kernel'
import { z } from 'zod'

export interface Balance {
  balance: number
}

export interface Hooks {
  /** The decide of `custom`. */
  decide: (state: Balance, body: unknown, context: DecideContext) => unknown
  /** Awaited by `charge` before it deposits. */
  io: (context: DecideContext) => unknown
}

const money = z.object({ amount: z.int().positive() })

export const deposited = (amount: number) => [{ type: 'deposited' as const, data: { amount } }]
export const never = (): Promise<never> => new Promise(() => {})

export function fail(error: unknown): never {
  throw error
}

/** An account that records each call of a decide, with two commands whose behaviour a test can replace. */
export function testAccount() {
  const hooks: Hooks = { decide: () => [], io: () => {} }
  const decisions: DecideContext[] = []
  const aggregate = defineAggregate({
    context: 'bank',
    name: 'account',
    initialState: (): Balance => ({ balance: 0 }),
    commands: { deposit: money, withdraw: money, charge: money, custom: z.unknown() },
    events: { deposited: money, withdrawn: money },
    evolve: ({ balance }, { type, data }) => ({
      balance: balance + (type === 'deposited' ? data.amount : -data.amount),
    }),
    decide: {
      deposit(state, { amount }, context) {
        decisions.push(context)
        return accept(deposited(amount), state.balance + amount)
      },
      withdraw({ balance }, data, context) {
        decisions.push(context)
        if (data.amount <= balance) return [{ type: 'withdrawn', data }]
        return reject('insufficient-funds', { message: 'Not enough money', details: { balance } })
      },
      charge: {
        async io(state, { amount }, context) {
          decisions.push(context)
          await hooks.io(context)
          return accept(deposited(amount), state.balance + amount)
        },
      },
      custom(state, body, context) {
        decisions.push(context)
        return hooks.decide(state, body, context) as []
      },
    },
  })
  return { aggregate, hooks, decisions }
}
