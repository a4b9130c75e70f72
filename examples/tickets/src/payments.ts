import { defineReaction, type Subscription } from '@wow/kernel'
import type { Show } from './show.ts'

/**
 * Charges for each reserved seat, and then sells or releases it. After a failure or a crash an event comes again: the
 * provider then knows the key, and the show knows the request id, so both repeat their first answer.
 */
export function payments(show: Show, providerUrl: string): Subscription {
  return defineReaction({
    name: 'payments',
    aggregate: show,
    from: 'start',
    async handle(event, { ref, signal, idempotencyKey }) {
      if (event.type !== 'reserved') return
      const response = await fetch(`${providerUrl}/charges`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'idempotency-key': idempotencyKey },
        body: JSON.stringify({ customer: event.data.buyer, cents: event.data.cents }),
        signal,
      })
      const text = await response.text()
      // Only 402 says that no money moved. After any other failure it may have, so the seat stays reserved.
      if (!response.ok && response.status !== 402) throw new Error(`The provider said ${response.status}: ${text}`)
      await ref(show, event.id).send(response.ok ? 'sell' : 'release', event.data)
    },
  })
}
