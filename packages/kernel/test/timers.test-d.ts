// Checked by the `typecheck` task, and never run.
import { expectTypeOf } from 'vitest'
import { z } from 'zod'
import { defineAggregate, type DecideContext, type FiredTimer } from '../src/index.ts'

const order = defineAggregate({
  context: 'shop',
  name: 'order',
  initialState: () => null,
  commands: { reserve: z.undefined(), expire: z.object({ reason: z.string().transform((text) => text.length) }) },
  events: {},
  evolve: (state) => state,
  decide: {
    reserve(_state, _body, { timers, timer }) {
      expectTypeOf(timer).toEqualTypeOf<FiredTimer | undefined>()
      timers.set('expiry', 'expire', { reason: 'unpaid' }, { afterMs: 1 })
      timers.set('again', 'reserve', undefined, { cron: '@daily', timeZone: 'UTC' })
      // @ts-expect-error -- no such command
      timers.set('expiry', 'expir', { reason: 'unpaid' }, { afterMs: 1 })
      // @ts-expect-error -- the body is the schema's input
      timers.set('expiry', 'expire', { reason: 6 }, { afterMs: 1 })
      // @ts-expect-error -- no such field
      timers.set('expiry', 'expire', { reason: 'unpaid', why: '' }, { afterMs: 1 })
      // @ts-expect-error -- two times
      timers.set('expiry', 'expire', { reason: 'unpaid' }, { afterMs: 1, at: 1 })
      // @ts-expect-error -- only cron has a time zone
      timers.set('expiry', 'expire', { reason: 'unpaid' }, { everyMs: 1000, timeZone: 'UTC' })
      return []
    },
    expire: (_state, _body, _context: DecideContext) => [],
  },
})

// A decide can be reused beside other commands.
defineAggregate({
  ...order,
  commands: { reserve: z.undefined(), expire: z.int() },
  decide: { reserve: order.decide.reserve, expire: () => [] },
})
