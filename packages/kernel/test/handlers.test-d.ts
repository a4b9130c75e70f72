// Checked by the `typecheck` task, and never run.
import { expectTypeOf } from 'vitest'
import { z } from 'zod'
import { defineAggregate, defineReaction, defineSubscription } from '../src/index.ts'

const order = defineAggregate({
  context: 'shop',
  name: 'order',
  initialState: () => null,
  commands: { close: z.undefined() },
  events: { changed: z.object({ items: z.int() }), closed: z.undefined() },
  evolve: (state) => state,
  decide: { close: () => [{ type: 'closed' }] },
})

const payment = defineAggregate({
  context: 'billing',
  name: 'payment',
  initialState: () => null,
  commands: { record: z.string() },
  events: { changed: z.string() },
  evolve: (state) => state,
  decide: { record: (_state, data) => [{ type: 'changed', data }] },
})

defineSubscription({
  name: 'list',
  aggregates: [order, payment],
  from: 'start',
  async handle([event], { ref, transaction }) {
    expectTypeOf(event!.aggregate).toEqualTypeOf<'order' | 'payment'>()
    if (event?.aggregate === 'payment') expectTypeOf(event.data).toEqualTypeOf<string>()
    if (event?.aggregate === 'order' && event.type === 'changed') expectTypeOf(event.data.items).toEqualTypeOf<number>()
    await ref(payment, 'p').send('record', 'paid', { cause: event! })
    // @ts-expect-error A batch has many events, so a command must name its cause.
    await ref(payment, 'p').send('record', 'paid')
    transaction((connection) => expectTypeOf(connection).toEqualTypeOf<undefined>())
    // @ts-expect-error No store gives a string.
    transaction((connection: string) => connection)
  },
})

defineSubscription({
  name: 'short',
  aggregate: payment,
  from: 'now',
  handle: (events) => expectTypeOf(events[0]!.data).toEqualTypeOf<string>(),
})

defineReaction({
  name: 'charge',
  aggregates: [order, payment],
  from: 'start',
  async handle(event, context) {
    if (event.aggregate === 'payment') expectTypeOf(event.data).toEqualTypeOf<string>()
    expectTypeOf(context.idempotencyKey).toEqualTypeOf<string>()
    expectTypeOf(context).not.toHaveProperty('transaction')
    await context.ref(payment, event.id).send('record', 'paid')
    await context.ref(order, event.id).send('close')
    // @ts-expect-error The body is missing.
    await context.ref(payment, event.id).send('record')
  },
})

defineReaction({
  name: 'short',
  aggregate: payment,
  from: 'now',
  handle: (event) => expectTypeOf(event.data).toEqualTypeOf<string>(),
  // @ts-expect-error A reaction cannot be rebuilt.
  reset() {},
})
