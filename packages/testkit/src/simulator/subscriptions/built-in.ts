// The subscriptions of the built-in workload. The simulator records what each handles, so none needs a model of its own.
import { defineReaction, defineSubscription } from '@wow/kernel'
import type { DeliveredEventOf, HandlerContext, SomeAggregate, Subscription } from '@wow/kernel'
import type { Violation } from '../../history/history.ts'
import type { LogTimeline, TimedRow } from '../../history/log-timeline.ts'
import { eventsOf } from '../../history/upcast.ts'
import type { Dice } from '../dice.ts'
import { newPurse, purse } from '../purse.ts'

export const TRANSFERS = 'transfers'

/** Picks some of four. `kinds` starts with the purse. */
export function builtInSubscriptions(dice: Dice, kinds: readonly SomeAggregate[]): Subscription[] {
  const sources = (): readonly SomeAggregate[] => (dice.chance(0.8) ? kinds : [purse])
  const idle = { handle() {}, onErased() {} }
  const all = [
    defineSubscription({ name: 'plain', aggregates: sources(), from: 'now', ordered: dice.chance(0.6), ...idle }),
    defineSubscription({
      name: 'exact',
      aggregates: sources(),
      from: 'start',
      ordered: dice.chance(0.6),
      handle: (_events, { transaction }) => transaction(() => {}),
      onErased: (_id, { transaction }) => transaction(() => {}),
      reset() {},
    }),
    defineReaction({ name: 'mails', aggregates: sources(), from: 'start', ...idle }),
    dice.chance(0.6) ? transferReaction : transferSubscription(dice.chance(0.5)),
  ]
  return all.filter(() => dice.chance(0.45))
}

const transferReaction = defineReaction({
  name: TRANSFERS,
  aggregate: purse,
  from: 'start',
  handle: (event, { ref }) => transfer(event, ref, {}),
})

function transferSubscription(ordered: boolean): Subscription {
  return defineSubscription({
    name: TRANSFERS,
    aggregate: purse,
    from: 'start',
    ordered,
    async handle(events, { ref }) {
      for (const cause of events) await transfer(cause as DeliveredEventOf<typeof purse>, ref, { cause })
    },
  })
}

/** A reaction names no cause. */
async function transfer(
  event: DeliveredEventOf<typeof purse>,
  ref: HandlerContext['ref'],
  origin: object,
): Promise<void> {
  if (event.type !== 'given') return
  const { to, amount } = event.data
  const options = { ...origin, meta: { transfer: String(event.token) } } as never
  const result = await ref(purse, to).send('receive', { amount }, options)
  // An erasure has removed the first result, so a refund might pay the coins out twice.
  if (result.code === 'ERASED' && result.duplicate) return
  if (result.status === 'rejected') await ref(purse, event.id).send('refund', { amount }, options)
}

/**
 * Once every transfer has ended, each has paid out what it took. An erasure during the transfer may have lost its coins. A
 * rewind may have lost a payment or a refusal after the handler was told of it.
 */
export function* moneyViolations(log: LogTimeline): Generator<Violation> {
  const centsOf = (row: TimedRow): number => (eventsOf(newPurse, row)[0]?.data as number | undefined) ?? 0
  const isLogged = (row: TimedRow): boolean => log.committedAt(row, Infinity) !== undefined
  const rows = [...log.rows.values()]
  const payments = Map.groupBy(
    rows.filter(({ type }) => type === 'receive' || type === 'refund'),
    (row) => Number(JSON.parse(row.meta ?? '{}').transfer),
  )
  for (const given of rows.filter((row) => row.type === 'give' && row.events !== null && isLogged(row))) {
    const own = payments.get(given.token) ?? []
    const [taken, paid] = [-centsOf(given), own.filter(isLogged).reduce((sum, row) => sum + centsOf(row), 0)]
    const payee = { ...given, id: (eventsOf(newPurse, given)[1]!.data as { to: string }).to }
    const lost = own.filter((row) => log.wasLost(row, Infinity))
    const mayBeUnpaid = lost.length > 0 || log.wasEverErased(given, Infinity) || log.wasEverErased(payee, Infinity)
    const mayBePaidTwice =
      lost.some(({ events }) => events === null) ||
      rows.some((row) => row.kind !== 'command' && row.id === payee.id && log.wasLost(row, Infinity))
    if (paid === taken || (paid === 0 && mayBeUnpaid) || (paid === 2 * taken && mayBePaidTwice)) continue
    const message = `The transfer of ${given.id} at row ${given.position} took ${taken} cents, and paid out ${paid}`
    yield { kind: 'invariant', message }
  }
}
