// The flows of several steps, on a cluster in virtual time.
import { testCluster } from '@wow/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { customer } from '../src/accounts/customer.ts'
import { product } from '../src/catalog/product.ts'
import { cart } from '../src/checkout/cart.ts'
import { order } from '../src/checkout/order.ts'
import { chargeCard, refundCharge } from '../src/checkout/provider.ts'
import { aggregates, reactions, schedules } from '../src/service.ts'

vi.mock('../src/checkout/provider.ts')

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

async function openMarket() {
  vi.resetAllMocks()
  const cluster = await testCluster({
    aggregates,
    subscriptions: reactions,
    schedules,
    nodes: 2,
    partitions: 8,
    logger: { info() {}, warn() {}, error() {} },
  })
  onTestFinished(() => cluster.stop())
  const { ref } = cluster.nodes[0]!
  const run = <Result>(call: Promise<Result>) => cluster.run(call)
  const settle = () => cluster.settle({ subscriptions: true })
  const stateOf = async <State>(of: { read(): Promise<{ state: State }> }) => (await run(of.read())).state
  for (const sku of ['tea', 'mug'])
    await run(ref(product, `acme/${sku}`).send('restock', { name: sku, cents: 100, quantity: 5 }))

  async function checkOut(quantities: Record<string, number>) {
    const adasCart = ref(cart, 'acme/ada')
    for (const [sku, quantity] of Object.entries(quantities)) await run(adasCart.send('setQuantity', { sku, quantity }))
    const result = await run(adasCart.send('checkOut'))
    if (result.status !== 'committed') throw new Error(result.message)
    await settle()
    return ref(order, `acme/ada/${result.value.number}`)
  }
  return { cluster, ref, run, settle, stateOf, checkOut, tea: () => stateOf(ref(product, 'acme/tea')) }
}

test('an order that cannot get one item releases the others', async () => {
  const { stateOf, checkOut, tea } = await openMarket()
  expect(await stateOf(await checkOut({ tea: 2, mug: 6 }))).toMatchObject({
    status: 'cancelled',
    reason: 'out-of-stock: mug',
    mayBeRefunded: false,
  })
  expect(await tea()).toMatchObject({ available: 5, holds: new Map() })
})

test('a hold expires after 15 minutes, and the order can then not be paid', async () => {
  const { cluster, run, checkOut, tea } = await openMarket()
  const held = await checkOut({ tea: 2 })
  await cluster.advance(14 * MINUTE)
  expect(await tea()).toMatchObject({ available: 3 })
  await cluster.advance(2 * MINUTE)
  expect(await tea()).toMatchObject({ available: 5 })
  expect(await run(held.send('pay', { cardToken: 'visa' }))).toMatchObject({ code: 'not-payable' })
})

test('a hold expires while the provider is down, and the late charge is refunded', async () => {
  const { cluster, run, settle, stateOf, checkOut, tea } = await openMarket()
  const held = await checkOut({ tea: 2 })
  await cluster.advance(14.9 * MINUTE)
  vi.mocked(chargeCard).mockRejectedValue(new Error('down'))
  await run(held.send('pay', { cardToken: 'visa' }))
  await cluster.advance(0.2 * MINUTE)
  expect(await stateOf(held)).toMatchObject({ status: 'cancelled', mayBeRefunded: true })
  expect(await tea()).toMatchObject({ available: 5 })

  vi.mocked(chargeCard).mockResolvedValue('charge-1')
  await settle()
  expect(await stateOf(held)).toMatchObject({ status: 'refunded', reason: 'expired' })
  expect(vi.mocked(refundCharge).mock.calls).toMatchObject([['charge-1', {}]])
})

test('a charge whose answer is lost in a long outage of the provider is refunded without an operator', async () => {
  const { cluster, run, stateOf, checkOut } = await openMarket()
  const held = await checkOut({ tea: 2 })
  vi.mocked(chargeCard).mockRejectedValue(new Error('down'))
  await run(held.send('pay', { cardToken: 'visa' }))
  await cluster.advance(30 * MINUTE)

  vi.mocked(chargeCard).mockResolvedValue('charge-1')
  await cluster.advance(5 * MINUTE)
  expect(await stateOf(held)).toMatchObject({ status: 'refunded', reason: 'expired' })
})

test('charges that keep failing hold up no other order', async () => {
  const { cluster, run, stateOf, checkOut } = await openMarket()
  const orders = [await checkOut({ tea: 1 }), await checkOut({ tea: 1 }), await checkOut({ tea: 1 })]
  vi.mocked(chargeCard).mockImplementation(async ({ cardToken }) => {
    if (cardToken !== 'visa') throw new Error('The provider answered 400')
    return 'charge-1'
  })
  for (const each of orders.slice(1)) await run(each.send('pay', { cardToken: 'nonsense' }))
  await cluster.advance(10 * MINUTE)
  await run(orders[0]!.send('pay', { cardToken: 'visa' }))
  await cluster.advance(0.1 * MINUTE)
  expect(await stateOf(orders[0]!)).toMatchObject({ status: 'paid' })
})

test('each night closes the day of each product once, and keeps its holds', async () => {
  const { cluster, ref, run, settle, checkOut, tea } = await openMarket()
  vi.mocked(chargeCard).mockResolvedValue('charge-1')
  await run((await checkOut({ tea: 2 })).send('pay', { cardToken: 'visa' }))
  await checkOut({ unknown: 1 })
  await cluster.advance(175 * MINUTE)
  const held = await checkOut({ tea: 1 })
  expect(await tea()).toMatchObject({ available: 2, soldToday: 2 })

  await cluster.advance(10 * MINUTE)
  expect(await tea()).toMatchObject({ available: 2, soldToday: 0 })
  await run(held.send('pay', { cardToken: 'visa' }))
  await settle()
  expect(await tea()).toMatchObject({ available: 2, soldToday: 1 })
  const versionOf = async (id: string) => (await run(ref(product, id).read())).version
  expect([await versionOf('acme/mug'), await versionOf('acme/unknown')]).toEqual([2, 0])
})

test('a cart goes 30 days after its last change', async () => {
  const { cluster, ref, run } = await openMarket()
  const [idle, used] = [ref(cart, 'acme/ada'), ref(cart, 'acme/ben')]
  for (const each of [idle, used]) await run(each.send('setQuantity', { sku: 'tea', quantity: 1 }))
  await cluster.advance(29 * DAY)
  await run(used.send('setQuantity', { sku: 'tea', quantity: 2 }))
  await cluster.advance(2 * DAY)
  expect([(await run(idle.read())).version, (await run(used.read())).version]).toEqual([0, 2])
})

test('an address has one owner in each tenant, the losers learn it, and a change frees it', async () => {
  const { ref, run, settle, stateOf } = await openMarket()
  async function request(emails: Record<string, string>) {
    await run(
      Promise.all(Object.entries(emails).map(([id, email]) => ref(customer, id).send('requestEmail', { email }))),
    )
    await settle()
    const statuses: string[] = []
    for (const id of Object.keys(emails)) statuses.push((await stateOf(ref(customer, id))).request!.status)
    return statuses
  }
  const race = await request({ 'acme/ada': 'a@example.com', 'acme/ben': ' A@Example.com ' })
  expect(race.toSorted()).toEqual(['granted', 'taken'])
  expect(await request({ 'globex/ada': 'a@example.com' })).toEqual(['granted'])

  const [winner, loser] = race[0] === 'granted' ? ['acme/ada', 'acme/ben'] : ['acme/ben', 'acme/ada']
  expect(await request({ [winner]: 'b@example.com' })).toEqual(['granted'])
  expect(await request({ [loser]: 'a@example.com' })).toEqual(['granted'])
  expect(await request({ [loser]: 'b@example.com' })).toEqual(['taken'])
  expect(await stateOf(ref(customer, loser))).toMatchObject({ email: 'a@example.com' })
})
