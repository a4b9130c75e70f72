// The subscriptions of the built-in workload. The simulator records what each handles, so two need no model of their own.
import { defineSubscription, type Subscription } from '@wow/kernel'
import type { LoggedRow, Violation } from '../../history/history.ts'
import { purse } from '../workload.ts'

const plain = defineSubscription({ name: 'plain', aggregate: purse, from: 'now', handle() {} })

const exact = defineSubscription({
  name: 'exact',
  aggregate: purse,
  from: 'start',
  handle: (_events, { transaction }) => transaction(() => {}),
  reset() {},
})

export const transfers: Subscription = defineSubscription({
  name: 'transfers',
  aggregate: purse,
  from: 'start',
  async handle(events, { ref }) {
    for (const cause of events) {
      if (cause.type !== 'given') continue
      const { to, amount } = cause.data
      const { status } = await ref(purse, to).send('receive', { amount }, { cause })
      if (status === 'rejected') await ref(purse, cause.id).send('refund', { amount }, { cause })
    }
  },
})

export const builtInSubscriptions: readonly Subscription[] = [plain, exact, transfers]

/** Once every transfer has ended, they have together neither made nor lost a coin. */
export function moneyViolations(rows: readonly LoggedRow[]): Violation[] {
  const made = rows
    .filter(({ type }) => type === 'give' || type === 'receive' || type === 'refund')
    .flatMap((row) => JSON.parse(row.events ?? '[]') as { type: string; data: number }[])
    .reduce((sum, { type, data }) => sum + (type === 'changed' ? data : 0), 0)
  const message = `The transfers have ${made > 0 ? 'made' : 'lost'} ${Math.abs(made)} coins`
  return made === 0 ? [] : [{ kind: 'invariant', message }]
}
