import { accept, defineAggregate, reject, retryLater } from '@wow/kernel'
import { z } from 'zod'

const offer = z.object({ seats: z.int().min(1).max(10_000), cents: z.int().positive() })
// Only the buyer's id: erasing a buyer would not reach a name that had been copied here.
const request = z.object({ buyer: z.string().min(1) })
const ticket = request.extend({ order: z.string(), seat: z.int(), cents: z.int() })

/** Revision 1 priced a show in whole euros. */
export const offerInEuros = z.object({ seats: z.int(), euros: z.int().positive() })

function inCents({ seats, euros }: z.output<typeof offerInEuros>): z.input<typeof offer> {
  return { seats, cents: 100 * euros }
}

function without<Item>(items: Item[], item: Item): Item[] {
  return items.filter((other) => other !== item)
}

/** A seat is free, then reserved while its payment is open, and then sold or free again. */
export const show = defineAggregate({
  context: 'tickets',
  name: 'show',
  revision: 2,
  upcasters: [
    {
      from: 1,
      events: { opened: { convert: inCents } },
      commands: { open: { schema: offerInEuros, convert: inCents } },
    },
  ],
  initialState: () => ({ cents: 0, free: [] as number[], unpaid: [] as string[] }),
  commands: { open: offer, reserve: request, sell: ticket, release: ticket },
  events: { opened: z.object({ seats: z.int(), cents: z.int() }), reserved: ticket, sold: ticket, released: ticket },
  evolve(state, { type, data }) {
    switch (type) {
      case 'opened':
        return { ...state, cents: data.cents, free: Array.from({ length: data.seats }, (_, index) => index + 1) }
      case 'reserved':
        return { ...state, free: without(state.free, data.seat), unpaid: [...state.unpaid, data.order] }
      case 'sold':
        return { ...state, unpaid: without(state.unpaid, data.order) }
      case 'released':
        return { ...state, free: [...state.free, data.seat], unpaid: without(state.unpaid, data.order) }
    }
  },
  decide: {
    open: ({ cents }, data) => (cents === 0 ? [{ type: 'opened', data }] : reject('already-open')),
    reserve({ cents, free: [seat], unpaid }, { buyer }, { requestId: order }) {
      if (cents === 0) return reject('not-on-sale')
      if (seat !== undefined) return accept([{ type: 'reserved', data: { order, buyer, seat, cents } }], { seat })
      // A rejection is final for its order, but a seat comes back if its card is declined.
      return unpaid.length > 0 ? retryLater('The last seats are not yet paid for') : reject('sold-out')
    },
    // Only `payments` sends these two. An order ends once, whatever the provider says later.
    sell: ({ unpaid }, data) => (unpaid.includes(data.order) ? [{ type: 'sold', data }] : reject('order-ended')),
    release: ({ unpaid }, data) => (unpaid.includes(data.order) ? [{ type: 'released', data }] : reject('order-ended')),
  },
})

export type Show = typeof show
