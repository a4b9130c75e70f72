import type { OrderStory } from '../support.ts'
import type { Order } from './crowd.ts'
import type { Charge } from './provider.ts'
import type { SALE } from './terms.ts'

export interface Ticket {
  readonly order: string
  readonly buyer: string
  readonly seat: number
}

export interface Evidence {
  /** From the buyers, and from the provider. */
  readonly orders: readonly Order[]
  readonly charges: readonly Charge[]
  /** From the show's log. */
  readonly sold: readonly Ticket[]
  readonly released: readonly Ticket[]
  /** What support found for the first order that was sold. */
  readonly story: OrderStory
  readonly erased: { readonly id: string; readonly isBlank: boolean }
  /** The ids on the mailing list, after the erasure. */
  readonly listed: readonly string[]
}

/** A sentence for each thing that went wrong. */
export function findMismatches(evidence: Evidence, terms: Pick<typeof SALE, 'seats' | 'euros'>): string[] {
  return [
    ...seatMismatches(evidence, terms.seats),
    ...moneyMismatches(evidence, terms.euros),
    ...careMismatches(evidence),
  ]
}

function* seatMismatches({ orders, sold, released }: Evidence, seats: number): Generator<string> {
  if (sold.length !== seats) yield `${sold.length} tickets were sold for ${seats} seats`
  for (const [seat, tickets] of Map.groupBy(sold, (ticket) => ticket.seat)) {
    if (tickets.length > 1) yield `Seat ${seat} was sold ${tickets.length} times`
  }
  const settled = new Set([...sold, ...released].map(({ order }) => order))
  for (const { order, answer } of orders) {
    const due = settled.has(order) ? 'OK' : 'sold-out'
    if (answer !== due) yield `${order} was answered ${answer}, but by the log it is ${due}`
  }
}

function* moneyMismatches({ charges, sold }: Evidence, euros: number): Generator<string> {
  const seated = new Set(sold.map(({ buyer }) => buyer))
  const charged = Map.groupBy(charges, ({ customer }) => customer)
  for (const [buyer, { length }] of charged) if (length > 1) yield `${buyer} was charged ${length} times`
  for (const buyer of charged.keys()) if (!seated.has(buyer)) yield `${buyer} was charged without a seat`
  for (const buyer of seated) if (!charged.has(buyer)) yield `${buyer} has a seat without paying`
  for (const { customer, cents } of charges) if (cents !== 100 * euros) yield `${customer} was charged ${cents} cents`
}

function* careMismatches({ orders, story, erased, listed }: Evidence): Generator<string> {
  const steps = story.steps.map(({ type }) => type).join(', ')
  if (steps !== 'reserved, sold') yield `Support found "${steps}" for an order that was sold`
  if (!erased.isBlank) yield `${erased.id} can still be read`
  const onList = new Set(listed)
  if (onList.has(erased.id)) yield `${erased.id} is still on the mailing list`
  for (const { buyer } of orders) {
    if (buyer !== erased.id && !onList.has(buyer)) yield `${buyer} is missing from the mailing list`
  }
}
