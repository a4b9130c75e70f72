import { defineAggregate, reject } from '@wow/kernel'
import { z } from 'zod'
import { settings } from '../settings.ts'
import { item, type Item } from './item.ts'

const items = z.object({ items: z.array(item) })
const charge = z.object({ charge: z.string() })
const reason = z.object({ reason: z.string() })

interface Order {
  status: 'none' | 'placed' | 'reserved' | 'paying' | 'paid' | 'cancelled' | 'refunding' | 'refunded'
  items: Item[]
  cents?: number
  reason?: string
  /** Set at a cancellation. True if the provider had not yet answered a charge. */
  mayBeRefunded?: boolean
}

const isOpen = ({ status }: Order): boolean => ['placed', 'reserved', 'paying'].includes(status)

/** The one place that decides how a checkout ends. Of a payment and an expiry, whichever commits first wins. */
export const order = defineAggregate({
  context: 'marketplace',
  name: 'order',
  initialState: (): Order => ({ status: 'none', items: [] }),
  commands: {
    place: items,
    recordReservation: z.object({ cents: z.int() }),
    pay: z.object({ cardToken: z.string().min(1).max(100) }),
    recordCharge: charge,
    cancel: reason,
    recordRefund: charge,
  },
  events: {
    placed: items,
    reserved: z.object({ cents: z.int() }),
    paying: z.object({ cardToken: z.string(), cents: z.int() }),
    paid: charge.extend(items.shape),
    cancelled: reason.extend(items.shape),
    refunding: charge,
    refunded: charge,
  },
  // Each event is named after the status that it leads to.
  evolve(state, event): Order {
    if (event.type === 'placed') return { status: 'placed', items: event.data.items }
    if (event.type === 'reserved') return { ...state, status: 'reserved', cents: event.data.cents }
    if (event.type === 'cancelled') {
      const mayBeRefunded = state.status === 'paying' && event.data.reason !== 'declined'
      return { ...state, status: 'cancelled', reason: event.data.reason, mayBeRefunded }
    }
    return { ...state, status: event.type }
  },
  decide: {
    place({ status }, data, { timers }) {
      if (status !== 'none') return reject('already-placed')
      timers.set('hold', 'cancel', { reason: 'expired' }, { afterMs: settings.HOLD_MS })
      return [{ type: 'placed', data }]
    },
    recordReservation: ({ status }, data) => (status === 'placed' ? [{ type: 'reserved', data }] : reject('not-open')),
    pay: ({ status, cents }, { cardToken }) =>
      status === 'reserved' ? [{ type: 'paying', data: { cardToken, cents: cents! } }] : reject('not-payable'),
    recordCharge(state, { charge }, { timers }) {
      // The hold expired while the provider was slow, and the items may be another customer's by now.
      if (state.status === 'cancelled') return [{ type: 'refunding', data: { charge } }]
      if (state.status !== 'paying') return reject('not-paying')
      timers.cancel('hold')
      return [{ type: 'paid', data: { charge, items: state.items } }]
    },
    cancel(state, { reason }, { timers }) {
      if (!isOpen(state)) return reject('not-open')
      timers.cancel('hold')
      return [{ type: 'cancelled', data: { reason, items: state.items } }]
    },
    recordRefund: ({ status }, data) =>
      status === 'refunding' ? [{ type: 'refunded', data }] : reject('not-refunding'),
  },
})
