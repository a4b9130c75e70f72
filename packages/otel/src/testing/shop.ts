import type { Tracer } from '@opentelemetry/api'
import { httpChannel } from '@wow/channel-http'
import { accept, defineAggregate, defineReaction, defineSubscription, reject, retryLater } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { z } from 'zod'

export interface ShopHooks {
  readonly tracer?: Tracer
  /** Awaited in the `io` decide. */
  readonly quote?: () => unknown
  /** Awaited in the handler. Without it there is no subscription. */
  readonly ship?: () => unknown
  /** Makes that handler a reaction. */
  readonly isReaction?: boolean
}

const quiet = (): void => {}

/** The options of a node or client with a cart, whose commands end in every way. */
export function shop(file: string, { tracer, quote, ship, isReaction }: ShopHooks = {}) {
  const postponed = new Set<string>()
  const text = z.string()
  const cart = defineAggregate({
    context: 'shop',
    name: 'cart',
    initialState: () => null,
    commands: { add: text, price: text, refuse: text, crash: text, hesitate: text, remind: z.enum(['add', 'crash']) },
    events: { added: text },
    evolve: (state) => state,
    decide: {
      add: (_state, data) => accept([{ type: 'added', data }], data),
      price: {
        io: async (_state, data) => {
          await quote?.()
          tracer?.startSpan('quote').end()
          return [{ type: 'added', data }]
        },
      },
      remind(_state, type, { timers }) {
        timers.set(type, type, 'tea', { afterMs: -90_000 })
        return []
      },
      refuse: (_state, data) => reject('sold-out', data),
      crash: (_state, data) => {
        throw new Error(data)
      },
      hesitate: (_state, data, { requestId }) => {
        if (postponed.has(requestId)) return [{ type: 'added', data }]
        postponed.add(requestId)
        return retryLater(data)
      },
    },
  })
  const definition = {
    name: 'shipping',
    aggregate: cart,
    from: 'start' as const,
    maxAttempts: 1,
    async handle() {
      await ship?.()
      tracer?.startSpan('ship').end()
    },
  }
  const shipping = isReaction ? defineReaction(definition) : defineSubscription(definition)
  const options = {
    service: 'shop',
    aggregates: [cart],
    subscriptions: ship ? [shipping] : [],
    store: sqliteStore(file),
    channel: httpChannel(),
    renewIntervalMs: 50,
    logger: { info: quiet, warn: quiet, error: quiet },
  }
  return { cart, options }
}
