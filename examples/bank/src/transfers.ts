import { defineReaction } from '@wow/kernel'
import { account } from './account.ts'

/**
 * Takes the money that an account has sent to its target, or else back. After a crash an event comes again: its commands
 * then have the same request ids, which are made from the event, and get their first answers.
 */
export const transfers = defineReaction({
  name: 'transfers',
  aggregate: account,
  from: 'start',
  async handle(event, { ref }) {
    if (event.type !== 'sent') return
    const { to, amount } = event.data
    const source = ref(account, event.id)
    // This throws unless the answer is final, so a deposit that may have committed is never refunded.
    const deposit = await ref(account, to).send('deposit', { amount })
    if (deposit.status === 'committed') await source.send('settle', { to, amount })
    else await source.send('refund', { to, amount, reason: deposit.code })
  },
})
