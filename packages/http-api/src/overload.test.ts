import { once } from 'node:events'
import { request } from 'node:http'
import { connect } from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { BodyBudget, BodyClaim } from './body-budget.ts'
import { follow, openShop, order } from './testing/shop.ts'

const JSON_TYPE = { 'content-type': 'application/json' }
const several = (count: number) => `/watch?${Array.from({ length: count }, (_, id) => `of=order/${id}`).join('&')}`
const as = (user: string) => ({ 'x-user': user })

test('one user may take nine tenths of maxWatchers, and the rest is for users within their share', async () => {
  const { node, call, get, watch } = await openShop({}, { maxWatchers: 100 })
  const crowd = follow(await call(several(90), { headers: as('anonymous') }))
  expect(crowd.http).toBe(200)
  expect(await get('/order/1/watch', as('anonymous'))).toMatchObject({
    http: 429,
    headers: { 'retry-after': '1' },
    body: { outcome: 'not-executed', code: 'BUSY', detail: expect.stringContaining('only 5 aggregates') },
  })
  const reconnected = await watch('1', { ...as('anonymous'), 'last-event-id': '0.0' })
  await expect.poll(() => [reconnected.http, reconnected.dataOf('problem')]).toMatchObject([200, [{ status: 429 }]])

  expect((await get(several(6), as('bob'))).http).toBe(429)
  const bobs = follow(await call(several(5), { headers: as('bob') }))
  expect([bobs.http, (await get(several(1), as('bob'))).http, node.status().watchers]).toEqual([200, 429, 95])
  await bobs.cancel()
  await expect.poll(() => node.watcherUsage()).toEqual({ open: 90, max: 100 })
  expect((await call(several(5), { headers: as('bob') })).status).toBe(200)
})

test('streams that open at once keep to the share, and watchers outside the API count as in use', async () => {
  const { node, watch } = await openShop({ watchersPerUser: 2 }, { maxWatchers: 50 }, 'fetch')
  await Promise.all(Array.from({ length: 45 }, () => node.ref(order, 'own').watch().next()))
  const streams = await Promise.all(['1', '2', '3', '4'].map((id) => watch(id)))
  expect(streams.map(({ http }) => http)).toEqual([200, 200, 429, 429])
})

test('a stream that fails to open gives its share back', async () => {
  const { call, get, watch } = await openShop({}, { maxWatchers: 10 })
  await call(several(9), { headers: as('anonymous') })
  expect((await get(`/order/${'x'.repeat(600)}/watch`)).http).toBe(400)
  expect((await watch('1')).http).toBe(200)
})

// Node.js 24.24 closes such responses by itself, and 22.19 does not.
test.for(['before', 'after'])('pipelined streams are freed when their connection closes %s they open', async (when) => {
  const { promise: allowed, resolve: allow } = Promise.withResolvers<{ user: string }>()
  const signals: AbortSignal[] = []
  const { node, url, watch } = await openShop({ authorize: ({ request }) => (signals.push(request.signal), allowed) })
  const socket = connect(Number(new URL(url).port), '127.0.0.1')
  socket.write('GET /order/1/watch HTTP/1.1\r\nHost: shop\r\n\r\n'.repeat(3))
  await expect.poll(() => signals).toHaveLength(3)
  if (when === 'before') await Promise.all([once(signals[0]!, 'abort'), socket.destroy()])
  allow({ user: 'ann' })
  await watch('1')
  socket.destroy()
  await expect.poll(() => node.watcherUsage().open).toBe(1)
})

test("one user's unfinished bodies leave room for those of others", () => {
  const budget = new BodyBudget(1000)
  const claim = (user: string, bytes: number) => {
    const made = new BodyClaim(budget)
    made.assignTo(user)
    made.add(bytes)
    return made
  }
  claim('ann', 900)
  expect(() => claim('ann', 1)).toThrow(expect.objectContaining({ status: 503 }))
  const bobs = claim('bob', 50)
  expect(() => claim('bob', 1)).toThrow(expect.objectContaining({ status: 503 }))
  bobs.release()
  claim('bob', 50)
  expect(budget.bytes).toBe(950)
})

test('the event loop turns between the large bodies of a burst, and a small body does not wait for them', async () => {
  const { post } = await openShop({}, {}, 'fetch')
  let turn = 0
  let next = setImmediate(function count() {
    turn++
    next = setImmediate(count)
  })
  onTestFinished(() => clearImmediate(next))
  // The schema refuses these, but only after they have been parsed.
  const bodies = [...Array<string>(8).fill(`["${'x'.repeat(300_000)}"]`), '["x"]']
  const parsedIn = new Map<number, number[]>()
  const { parse } = JSON
  const spy = vi.spyOn(JSON, 'parse').mockImplementation((text, reviver) => {
    if (bodies.includes(text)) parsedIn.set(text.length, [...(parsedIn.get(text.length) ?? []), turn])
    return parse(text, reviver)
  })
  onTestFinished(() => spy.mockRestore())
  await Promise.all(bodies.map((body, id) => post(`/order/${id}/place`, body)))
  const [large, small] = [parsedIn.get(300_004)!, parsedIn.get(5)!]
  expect(new Set(large).size).toBeGreaterThanOrEqual(8)
  expect(small[0]).toBeLessThan(large.at(-1)!)
})

test('a body that came with its headers needs no timer, and one that is cut short still gets a 408', async () => {
  const { url } = await openShop({ bodyTimeoutMs: 123 })
  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const post = async (length: number) => {
    const headers = { ...JSON_TYPE, 'content-length': length }
    const sending = request(`${url}/order/1/place`, { method: 'POST', headers }).on('error', () => {})
    sending.write('{"note":"a"}')
    const [{ statusCode }] = await once(sending, 'response')
    sending.destroy()
    return [statusCode, timers.mock.calls.filter(([, ms]) => ms === 123).length]
  }
  expect(await post(12)).toEqual([200, 0])
  expect(await post(13)).toEqual([408, 1])
})
