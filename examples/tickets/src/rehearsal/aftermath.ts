// After the sale: support looks an order up, its buyer asks to be forgotten, and the evidence is gathered.
import { DatabaseSync } from 'node:sqlite'
import type { WowClient } from '@wow/kernel'
import { count } from 'demo'
import { buyer } from '../buyer.ts'
import { mailingList } from '../mailing-list.ts'
import { firstShow } from '../processes/revisions.ts'
import type { OrderStory } from '../support.ts'
import type { Evidence, Ticket } from './check.ts'
import type { Stage } from './sale.ts'
import { SALE } from './terms.ts'
import { until } from './until.ts'

export async function aftermath(stage: Stage, webUrl: string): Promise<Omit<Evidence, 'orders'>> {
  const { client, provider, file, signal } = stage
  const { sold, released, upgraded } = await readTickets(client)
  const { declined, failedAfterCharging, repeated } = provider.counts
  console.log(`
Seats     ${sold.length} sold (${upgraded} by revision 2), and ${released.length} put back on sale
Provider  ${provider.charges.length} charges, ${declined} cards declined, ${failedAfterCharging} calls that charged and failed, ${count(repeated)} repeated keys`)
  if (sold[0] === undefined) throw new Error('No seat was sold')

  const { order, buyer: id } = sold[0]
  const story = (await (await fetch(`${webUrl}/shows/${SALE.showId}/orders/${order}`)).json()) as OrderStory
  console.log(`Support   ${order} was ${story.steps.map(({ type, time }) => `${type} at ${time}`).join(', ')}`)

  await until(async () => (await client.subscription(mailingList).status()).lag === 0, signal)
  const before = readMailingList(file)
  if (!before.includes(id)) throw new Error(`${id} never got on the mailing list`)
  const erasure = await fetch(`${webUrl}/buyers/${id}`, { method: 'DELETE' })
  if (!erasure.ok) throw new Error(`${id} was not erased: ${await erasure.text()}`)
  const listed = readMailingList(file)
  const { state, erased } = await client.ref(buyer, id).read({ retry: true })
  console.log(`Erasure   ${id}; the mailing list went from ${count(before.length)} to ${count(listed.length)}\n`)

  const isBlank = erased === true && state === null
  return { sold, released, charges: provider.charges, story, listed, erased: { id, isBlank } }
}

async function readTickets(client: WowClient): Promise<{ sold: Ticket[]; released: Ticket[]; upgraded: number }> {
  const tickets = { sold: [] as Ticket[], released: [] as Ticket[], upgraded: 0 }
  for await (const { events, revision } of client.ref(firstShow, SALE.showId).history()) {
    for (const { type, data } of events) if (type === 'sold' || type === 'released') tickets[type].push(data as Ticket)
    if (revision === 2 && events[0]?.type === 'sold') tickets.upgraded++
  }
  return tickets
}

function readMailingList(file: string): string[] {
  const db = new DatabaseSync(file, { readOnly: true, timeout: 3000 })
  const rows = db.prepare('SELECT id FROM mailing_list').all()
  db.close()
  return rows.map(({ id }) => String(id))
}
