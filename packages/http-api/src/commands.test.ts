import { StoreError } from '@wow/cluster-core'
import { accept, defineAggregate, defineSubscription, reject } from '@wow/kernel'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { expose, type Access } from './index.ts'
import { openShop, order, SECRET } from './testing/shop.ts'

const key = (value: string, user = 'ann') => ({ 'idempotency-key': value, 'x-user': user })

describe.for(['listener', 'fetch'] as const)('through %s', (via) => {
  test('a commit is 200, and a read gives only the view', async () => {
    const { post, get } = await openShop({}, {}, via)
    const placed = await post('/order/1/place', { note: 'hi' })
    expect(placed).toMatchObject({
      http: 200,
      body: { outcome: 'committed', version: 1, duplicate: false, value: { length: 2 } },
    })
    const read = await get('/order/1?fresh=/a/b')
    expect([read.headers.etag, read.body]).toEqual([
      placed.headers.etag,
      { version: 1, view: { status: 'placed', note: 'hi' } },
    ])
    expect(await post('/order/1/pay')).toMatchObject({ http: 200, body: { version: 2 } })
  })

  test('authorize sees every request with a real Request, and may give the id and the meta', async () => {
    const seen: Access[] = []
    const authorize = async (access: Access) => {
      seen.push(access)
      const meta = (await access.body()) as Record<string, string>
      return access.id !== 'hidden' && { user: 'ann', id: `acme/${access.id}`, meta }
    }
    const { node, post, get, watch } = await openShop({ authorize }, {}, via)
    expect(await post('/order/1/place', { note: 'hi' })).toMatchObject({ http: 200 })
    expect(await node.ref(order, 'acme/1').history()[Symbol.asyncIterator]().next()).toMatchObject({
      value: { meta: { note: 'hi' } },
    })
    const forbidden = { http: 403, body: { outcome: 'rejected', code: 'FORBIDDEN' } }
    expect([await get('/order/hidden'), await post('/order/hidden/pay')]).toMatchObject([forbidden, forbidden])
    expect(await watch('hidden')).toMatchObject({ http: 403 })
    await get('/openapi.json')
    expect(
      seen.map(({ request, aggregate, id, action }) => [request instanceof Request, aggregate, id, action].join()),
    ).toEqual([
      'true,order,1,place',
      'true,order,hidden,read',
      'true,order,hidden,pay',
      'true,order,hidden,watch',
      'true,,,openapi',
    ])
  })
})

test('a rejection is a problem with its code, message and details', async () => {
  const { post } = await openShop()
  expect(await post('/order/1/pay')).toMatchObject({
    http: 409,
    headers: { 'content-type': 'application/problem+json' },
    body: {
      title: 'Conflict',
      status: 409,
      detail: 'Place it first',
      outcome: 'rejected',
      code: 'not-placed',
      details: { status: 'new' },
    },
  })
})

test('what is not listed has no route', async () => {
  const { post, get, watch } = await openShop({ aggregates: [expose(order, { commands: ['pay'] })] })
  const answers = [await post('/order/1/refund'), await get('/order/1'), await watch('1'), await get('/order/1/pay')]
  expect(answers.map(({ http }) => http)).toEqual([404, 404, 404, 405])
})

test('a repeated key gets the first answer, quoted or bare, and another body is refused', async () => {
  const { post } = await openShop()
  const first = await post('/order/1/place', { note: 'a' }, key('"k"'))
  expect(await post('/order/1/place', { note: 'a' }, key('k'))).toMatchObject({
    body: { ...first.body, duplicate: true },
  })
  expect(await post('/order/1/place', { note: 'b' }, key('k'))).toMatchObject({
    http: 422,
    body: { code: 'REQUEST_ID_REUSED' },
  })
})

test("no choice of key or name gets another user's answer, or that of the service's own code", async () => {
  const { node, post } = await openShop()
  const { body } = await post('/order/1/place', { note: 'a' }, key('b:c', 'a'))
  await node.ref(order, '1').send('place', { note: 'a' }, { requestId: 'own' })
  for (const guess of [key('b:c', 'eve'), key('c', 'a:b'), key(body.requestId, ''), key('own', '')])
    expect(await post('/order/1/place', { note: 'a' }, guess)).toMatchObject({ body: { duplicate: false } })
})

test('If-Match holds across a rejection, and fails after a change or after a loss of commits', async () => {
  const { store, post, get } = await openShop()
  const restore = store.log.backUp()
  const place = (etag?: string) => post('/order/1/place', { note: 'a' }, etag ? { 'if-match': etag } : {})
  const empty = (await get('/order/1')).headers.etag
  const first = (await place(empty)).headers.etag
  expect(await place(empty)).toMatchObject({ http: 412, body: { outcome: 'rejected', code: 'VERSION_MISMATCH' } })
  expect(await place(`W/${first}`)).toMatchObject({ http: 200 })
  restore()
  expect([await place(), await place(first), await place('*')]).toMatchObject([
    { body: { version: 1 } },
    { http: 412 },
    { http: 200 },
  ])
})

test('failed, not executed and unknown are told apart, and show no internal text', async () => {
  const { node, store, post, get, logged } = await openShop({}, { timeoutMs: 200 })
  const answers = [await post('/order/1/crash')]
  for (const unchanged of [true, false]) {
    vi.spyOn(store.log, 'append').mockRejectedValue(new StoreError(SECRET, { unchanged }))
    answers.push(await post('/order/1/pay'))
  }
  await node.stop()
  answers.push(await get('/order/1'))
  expect(answers.map(({ http, headers, body }) => [http, headers['retry-after'], body.outcome, body.code])).toEqual([
    [500, undefined, 'failed', 'FAILED'],
    [503, '1', 'not-executed', 'STORE_UNAVAILABLE'],
    [504, '1', 'unknown', 'UNKNOWN'],
    [503, '1', 'not-executed', 'CLOSING'],
  ])
  expect(JSON.stringify(answers)).not.toMatch(/secret|shop\.order/)
  expect(logged.join()).toContain(SECRET)
})

test('BUSY is a 503 with Retry-After', async () => {
  const { node, store, post } = await openShop({}, { maxInFlight: 1 })
  const { promise, resolve } = Promise.withResolvers<'conflict'[]>()
  vi.spyOn(store.log, 'append').mockReturnValueOnce(promise)
  const stuck = node.ref(order, '2').send('refund')
  expect(await post('/order/1/pay')).toMatchObject({
    http: 503,
    headers: { 'retry-after': '1' },
    body: { code: 'BUSY' },
  })
  resolve(['conflict'])
  await stuck
})

test('an erased aggregate is gone', async () => {
  const { node, post, get, watch } = await openShop()
  await node.ref(order, '1').erase()
  expect([await post('/order/1/pay'), await get('/order/1'), await watch('1')].map(({ http }) => http)).toEqual([
    410, 410, 410,
  ])
})

test('a command can wait for a read model, and says if that did not handle it', async () => {
  const notes: string[] = []
  const list = defineSubscription({
    name: 'list',
    aggregate: order,
    from: 'start',
    maxAttempts: 1,
    handle(events) {
      if (events.some(({ data }) => data?.note === 'bad')) throw new Error(SECRET)
      notes.push(...events.map(({ type }) => type))
    },
  })
  const aggregates = [expose(order, { commands: ['place', 'pay'], waitFor: { place: [list] } })]
  const { post } = await openShop({ aggregates }, { subscriptions: [list] })
  expect([await post('/order/1/place', { note: 'a' }), notes]).toMatchObject([{ body: { handled: true } }, ['placed']])
  expect((await post('/order/1/pay')).body).not.toHaveProperty('handled')
  const unhandled = await post('/order/2/place', { note: 'bad' })
  expect(unhandled).toMatchObject({ http: 200, body: { handled: false, reason: 'parked' } })
  expect(JSON.stringify(unhandled)).not.toContain(SECRET)
})

test('a Date, a bigint, a Map and a Set are plain JSON in values and views', async () => {
  const rich = () => ({ at: new Date(0), cents: 2n ** 64n, seats: new Map([[1n, new Set(['a'])]]) })
  const box = defineAggregate({
    context: 'shop',
    name: 'box',
    initialState: rich,
    commands: { open: z.undefined() },
    events: {},
    evolve: (state) => state,
    decide: { open: () => accept([], rich()) },
  })
  const viewSchema = z.object({
    at: z.iso.datetime(),
    cents: z.string(),
    seats: z.array(z.tuple([z.string(), z.array(z.string())])),
  })
  const aggregates = [expose(box, { path: 'boxes', commands: ['open'], view: (state) => state, viewSchema })]
  const { post, get } = await openShop({ aggregates }, { aggregates: [box] })
  const plain = { at: '1970-01-01T00:00:00.000Z', cents: '18446744073709551616', seats: [['1', ['a']]] }
  expect([(await post('/boxes/1/open')).body.value, (await get('/boxes/1')).body.view]).toEqual([plain, plain])
})

test.for(['INVALID', 'ERASED', 'VERSION_MISMATCH'])(
  "a decide's own rejection with the code %s is a 409 like any other",
  async (code) => {
    const picky = defineAggregate({ ...order, decide: { ...order.decide, pay: () => reject(code, 'Not today') } })
    const { post } = await openShop({}, { aggregates: [picky] })
    expect(await post('/order/1/pay')).toMatchObject({ http: 409, body: { code, detail: 'Not today' } })
  },
)
