import { accept, defineAggregate, reject, type Rejection } from '@wow/kernel'
import { z } from 'zod'

const NOT_CENTS = 'must be a whole number of cents, without quotes, such as 500'

export const accountId = z
  .string()
  .refine(
    (id) => id !== '' && Buffer.byteLength(id) <= 512 && id.isWellFormed() && !id.includes('\0'),
    'must be an account id: text of 1 to 512 bytes, without a NUL',
  )

const money = z.strictObject({
  amount: z
    .int({ error: ({ code }) => (code === 'invalid_type' ? NOT_CENTS : undefined) })
    .positive('must be more than 0'),
})
const payment = money.extend({ to: accountId })
const failedPayment = payment.extend({ reason: z.string() })

// Events have their own schemas, so that a later rule for commands does not reach what is already stored.
const moved = z.object({ amount: z.int() })
const paid = moved.extend({ to: z.string() })
const refunded = paid.extend({ reason: z.string() })

/** Where each event puts its amount. Money is in transit from a transfer's debit until it is settled or refunded. */
export const EFFECTS = {
  deposited: { balance: 1, inTransit: 0 },
  withdrawn: { balance: -1, inTransit: 0 },
  sent: { balance: -1, inTransit: 1 },
  settled: { balance: 0, inTransit: -1 },
  refunded: { balance: 1, inTransit: -1 },
}

export const account = defineAggregate({
  context: 'bank',
  name: 'account',
  initialState: () => ({ balance: 0, inTransit: 0 }),
  commands: { deposit: money, withdraw: money, transfer: payment, settle: payment, refund: failedPayment },
  events: { deposited: moved, withdrawn: moved, sent: paid, settled: paid, refunded },
  evolve: ({ balance, inTransit }, { type, data }) => ({
    balance: balance + EFFECTS[type].balance * data.amount,
    inTransit: inTransit + EFFECTS[type].inTransit * data.amount,
  }),
  decide: {
    // It leaves room for the money in transit, so that a refund always fits.
    deposit: ({ balance, inTransit }, data) =>
      Number.isSafeInteger(balance + inTransit + data.amount)
        ? accept([{ type: 'deposited', data }], { balance: balance + data.amount })
        : reject('balance-too-large', `A balance, with its money in transit, cannot pass ${Number.MAX_SAFE_INTEGER}`),
    withdraw: ({ balance }, data) =>
      data.amount <= balance
        ? accept([{ type: 'withdrawn', data }], { balance: balance - data.amount })
        : insufficientFunds(balance),
    transfer({ balance }, data, { id }) {
      if (data.to === id) return reject('same-account', 'A transfer must go to another account')
      if (data.amount > balance) return insufficientFunds(balance)
      return accept([{ type: 'sent', data }], { balance: balance - data.amount })
    },
    // Only the `transfers` reaction sends these two. They never reject, since that would strand the money.
    settle: (_state, data) => [{ type: 'settled', data }],
    refund: (_state, data) => [{ type: 'refunded', data }],
  },
})

function insufficientFunds(balance: number): Rejection<'insufficient-funds', { balance: number }> {
  return reject('insufficient-funds', { message: `The balance is only ${balance}`, details: { balance } })
}
