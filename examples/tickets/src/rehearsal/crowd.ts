import { setTimeout as sleep } from 'node:timers/promises'
import type { SendResult } from '@wow/kernel'
import { SALE } from './terms.ts'

const AT_ONCE = 200
const RETRY_MS = 100

export interface Order {
  readonly order: string
  readonly buyer: string
  /** What the buyer was told: `OK`, or why not. */
  readonly answer: string
}

/** Each buyer signs up and orders one seat, over HTTP. */
export async function rush(webUrl: string, signal: AbortSignal): Promise<Order[]> {
  async function put(path: string, body: object): Promise<SendResult> {
    const request = { method: 'PUT', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
    for (;;) {
      signal.throwIfAborted()
      const response = await fetch(webUrl + path, request)
      const result = (await response.json()) as SendResult
      if (response.status !== 503 && response.status !== 504) return result
      await sleep(RETRY_MS)
    }
  }

  const orders: Order[] = []
  let arrived = 0
  async function queue(): Promise<void> {
    while (arrived < SALE.buyers) {
      const number = ++arrived
      const [buyer, order] = [`buyer-${number}`, `order-${number}`]
      await put(`/buyers/${buyer}`, { name: `Fan ${number}`, email: `fan${number}@example.com` })
      const { code } = await put(`/shows/${SALE.showId}/orders/${order}`, { buyer })
      orders.push({ order, buyer, answer: code })
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, queue))
  return orders
}
