import { defineAggregate, defineSubscription, retryLater } from '@wow/kernel'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { defineWorkload, simulateCluster } from './index.ts'

const booking = defineAggregate({
  context: 'hotel',
  name: 'booking',
  initialState: () => ({ status: 'free' }),
  commands: { hold: z.undefined(), pay: z.undefined(), remind: z.undefined(), expire: z.object({ heldAt: z.date() }) },
  events: { held: z.undefined(), paid: z.undefined(), reminded: z.undefined(), expired: z.string() },
  evolve: (state, event) =>
    event.type === 'reminded'
      ? state
      : { status: event.type === 'expired' ? `expired when ${event.data}` : event.type },
  decide: {
    hold(_state, _body, { timers, now }) {
      timers.set('expiry', 'expire', { heldAt: new Date(now) }, { afterMs: 15 * 60_000 })
      timers.set('reminder', 'remind', undefined, { everyMs: 700 })
      timers.set('audit', 'remind', undefined, { cron: '0 3 * * *', timeZone: 'Europe/Berlin' })
      return [{ type: 'held' }]
    },
    pay(_state, _body, { timers }) {
      timers.cancel('expiry')
      timers.cancel('reminder')
      return [{ type: 'paid' }]
    },
    remind: () => [{ type: 'reminded' }],
    expire: ({ status }) => [{ type: 'expired', data: status }],
  },
})

const workloadsOf = (decide: Partial<typeof booking.decide> = {}, mayFail = false) => [
  defineWorkload(
    { ...booking, decide: { ...booking.decide, ...decide } },
    {
      command: (dice) => ({ type: dice.pick(['hold', 'hold', 'pay']) }),
      invariants: { 'only a hold expires': ({ status }) => status !== 'expired when paid' },
      mayFail,
    },
  ),
]

test('your timers fire, the distant and the endless ones too, and your subscriptions catch up with them', async () => {
  const seen = new Set<string>()
  const subscriptions = [
    defineSubscription({
      name: 'types',
      aggregate: booking,
      from: 'start',
      handle: (events) => events.forEach(({ type }) => seen.add(type)),
    }),
  ]
  const reached = new Set<string>()
  for (let seed = 1; seed <= 6; seed++) {
    const options = { seed, workloads: workloadsOf(), ...(seed % 2 === 0 && { subscriptions }) }
    const { violations, coverage } = await simulateCluster(options)
    expect(violations).toEqual([])
    for (const name of Object.keys(coverage.timers)) reached.add(name)
  }
  expect([...seen].sort()).toEqual(['expired', 'held', 'paid', 'reminded'])
  expect([...reached]).toEqual(expect.arrayContaining(['cancelled timer', 'replaced timer', 'cron tick']))
})

test('a timer that you forgot to cancel breaks your invariant', async () => {
  const { violations } = await simulateCluster({ seed: 1, workloads: workloadsOf({ pay: () => [{ type: 'paid' }] }) })
  expect(violations[0]).toMatchObject({ kind: 'invariant', message: expect.stringContaining('only a hold expires') })
})

test.for([
  ['throws', () => JSON.parse('{'), false, ['threw']],
  ['throws, and may fail', () => JSON.parse('{'), true, []],
  ['says retryLater', () => retryLater(), false, []],
] as const)('a timer whose decide %s is not taken for lost', async ([, expire, mayFail, kinds]) => {
  const { violations, coverage } = await simulateCluster({ seed: 1, workloads: workloadsOf({ expire }, mayFail) })
  expect([...new Set(violations.map(({ kind }) => kind))]).toEqual(kinds)
  expect(coverage.timers['postponed timer']).toBeGreaterThan(0)
})
