// The same work for every contender: about 250 bytes on the wire, checked by a schema at both ends.
import { z } from 'zod'
import { randomText } from '../harness/random-text.ts'

const orderSchema = z.object({ sku: z.string(), quantity: z.int().positive(), cents: z.int(), note: z.string() })
const receiptSchema = z.object({ total: z.int() })

export type Order = z.infer<typeof orderSchema>

export interface ForwardConfig {
  /** One process calls, and the other answers. */
  readonly calls: boolean
  /** Default: 27. */
  readonly noteBytes?: number
}

export function noteOf({ noteBytes = 27 }: ForwardConfig): string {
  return randomText(noteBytes, 0)
}

export function orderNumber(count: number, note: string): Order {
  return { sku: `sku-${count % 1000}`, quantity: 1 + (count % 7), cents: 100 + (count % 900), note }
}

export function price(body: unknown): z.infer<typeof receiptSchema> {
  const { quantity, cents } = orderSchema.parse(body)
  return { total: quantity * cents }
}

export function checkReceipt(order: Order, receipt: unknown): void {
  if (receiptSchema.parse(receipt).total !== order.quantity * order.cents) throw new Error('A wrong total came back')
}
