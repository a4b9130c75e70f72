import { accept, defineAggregate, reject } from '@wow/kernel'
import { z } from 'zod'

const NOT_CENTS = 'must be a whole number of cents, without quotes, such as 500'

const money = z.strictObject({
  amount: z
    .int({ error: ({ code }) => (code === 'invalid_type' ? NOT_CENTS : undefined) })
    .positive('must be more than 0'),
})

export const account = defineAggregate({
  context: 'bank',
  name: 'account',
  initialState: () => ({ balance: 0 }),
  commands: { deposit: money, withdraw: money },
  events: { deposited: money, withdrawn: money },
  evolve: ({ balance }, { type, data }) => ({ balance: balance + (type === 'deposited' ? data.amount : -data.amount) }),
  decide: {
    deposit: ({ balance }, data) =>
      Number.isSafeInteger(balance + data.amount)
        ? accept([{ type: 'deposited', data }], { balance: balance + data.amount })
        : reject('balance-too-large', `A balance cannot pass ${Number.MAX_SAFE_INTEGER}`),
    withdraw: ({ balance }, data) =>
      data.amount <= balance
        ? accept([{ type: 'withdrawn', data }], { balance: balance - data.amount })
        : reject('insufficient-funds', { message: `The balance is only ${balance}`, details: { balance } }),
  },
})
