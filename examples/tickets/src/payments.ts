import { defineSubscription, type Subscription } from '@wow/kernel'
import type { Show } from './show.ts'

/**
 * Charges for each reserved seat, and then sells or releases it. After a failure or a crash an event comes again: the
 * provider then knows the key, and the show knows the `cause`, so both repeat their first answer.
 */
export function payments(show: Show, providerUrl: string): Subscription {
  return defineSubscription({
    name: 'payments',
    aggregate: show,
    from: 'start',
    // It bounds the calls that one batch makes at once.
    maxBatchSize: 50,
    async handle(events, { ref, signal }) {
      const reserved = events.filter((event) => event.type === 'reserved')
      await Promise.all(
        reserved.map(async (cause) => {
          const response = await fetch(`${providerUrl}/charges`, {
            method: 'POST',
            headers: {
              'content-type': 'application/json',
              'idempotency-key': `${encodeURIComponent(cause.id)}/${cause.version}/${cause.index}`,
            },
            body: JSON.stringify({ customer: cause.data.buyer, cents: cause.data.cents }),
            signal,
          })
          const text = await response.text()
          // Only 402 says that no money moved. After any other failure it may have, so the seat stays reserved.
          if (!response.ok && response.status !== 402) throw new Error(`The provider said ${response.status}: ${text}`)
          await ref(show, cause.id).send(response.ok ? 'sell' : 'release', cause.data, { cause })
        }),
      )
    },
  })
}
