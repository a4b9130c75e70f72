// The subscriptions of the built-in workload. The simulator records what each handles, so two need no model of their own.
import { defineSubscription, type Subscription } from '@wow/kernel'
import type { LoggedRow, Violation } from '../../history/history.ts'
import { eventsOf } from '../../history/upcast.ts'
import { newPurse, purse } from '../purse.ts'

const plain = defineSubscription({ name: 'plain', aggregate: purse, from: 'now', handle() {}, onErased() {} })

const exact = defineSubscription({
  name: 'exact',
  aggregate: purse,
  from: 'start',
  handle: (_events, { transaction }) => transaction(() => {}),
  onErased: (_id, { transaction }) => transaction(() => {}),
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
      const options = { cause, meta: { transfer: `${cause.id}@${cause.version}` } }
      const result = await ref(purse, to).send('receive', { amount }, options)
      // An erasure has removed the first result, so a refund might pay the coins out twice.
      if (result.code === 'ERASED' && result.duplicate) continue
      if (result.status === 'rejected') await ref(purse, cause.id).send('refund', { amount }, options)
    }
  },
})

export const builtInSubscriptions: readonly Subscription[] = [plain, exact, transfers]

/** Once every transfer has ended, each has paid out what it took. Only an erasure during the transfer may have lost its coins. */
export function* moneyViolations(
  rows: readonly LoggedRow[],
  erased: ReadonlyMap<string, number>,
): Generator<Violation> {
  const centsOf = (row: LoggedRow): number => (eventsOf(newPurse, row)[0]?.data as number | undefined) ?? 0
  const payments = Map.groupBy(
    rows.filter(({ type }) => type === 'receive' || type === 'refund'),
    (row): unknown => JSON.parse(row.meta ?? '{}').transfer,
  )
  for (const given of rows.filter(({ type, events }) => type === 'give' && events !== null)) {
    const transfer = `${given.id}@${given.version}`
    const own = payments.get(transfer) ?? []
    const [taken, paid] = [-centsOf(given), own.reduce((sum, row) => sum + centsOf(row), 0)]
    const mayBeLost = [given, ...own].some(({ id }) => erased.has(id))
    if (paid !== taken && !(paid === 0 && mayBeLost))
      yield { kind: 'invariant', message: `The transfer ${transfer} took ${taken} cents, and paid out ${paid}` }
  }
}
