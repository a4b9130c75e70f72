import { defineSubscription } from '@wow/kernel'
import { account } from './account.ts'

/**
 * Takes the money that an account has sent to its target, or else back. After a crash an event comes again: its commands
 * then have the same request ids, made from `cause`, and get their first answers.
 */
export const transfers = defineSubscription({
  name: 'transfers',
  aggregate: account,
  from: 'start',
  async handle(events, context) {
    const sent = events.filter((event) => event.type === 'sent')
    await Promise.all(
      sent.map(async (cause) => {
        const { to, amount } = cause.data
        const source = context.ref(account, cause.id)
        // This throws unless the answer is final, so a deposit that may have committed is never refunded.
        const deposit = await context.ref(account, to).send('deposit', { amount }, { cause })
        if (deposit.status === 'committed') await source.send('settle', { to, amount }, { cause })
        else await source.send('refund', { to, amount, reason: deposit.code }, { cause })
      }),
    )
  },
})
