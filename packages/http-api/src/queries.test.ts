import { once } from 'node:events'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { exposeQuery, type Authorize } from './index.ts'
import { openShop, order, SECRET } from './testing/shop.ts'

const search = exposeQuery('search', {
  params: z.strictObject({ text: z.string(), limit: z.coerce.number().int().max(50).default(10) }),
  run: async (params, { user, meta }) => ({ ...params, user, meta, at: new Date(0), tags: new Set([1n]) }),
})

describe.for(['listener', 'fetch'] as const)('through %s', (via) => {
  test('a query gets its parsed parameters and the grant, under any prefix, and answers in plain JSON', async () => {
    const authorize = vi.fn<Authorize>(() => ({ user: 'ann', meta: { tenant: 'acme' } }))
    const { get } = await openShop({ queries: [search], authorize }, {}, via)
    const { http, headers, body } = await get(`/api/search?${new URLSearchParams({ text: 'a/b &é?' })}`)
    expect([http, headers['cache-control']]).toEqual([200, 'no-store'])
    expect(body).toEqual({
      text: 'a/b &é?',
      limit: 10,
      user: 'ann',
      meta: { tenant: 'acme' },
      at: '1970-01-01T00:00:00.000Z',
      tags: ['1'],
    })
    expect(authorize.mock.calls).toMatchObject([[{ action: 'query', query: 'search', aggregate: '', id: '' }]])
  })

  test('a query that hangs gets a 503 after timeoutMs, is logged, and has its signal aborted', async () => {
    let signal: AbortSignal | undefined
    const hung = exposeQuery('all', {
      timeoutMs: 20,
      run: (_, context) => new Promise(() => (signal = context.signal)),
    })
    const { get, logged } = await openShop({ queries: [hung] }, {}, via)
    expect(await get('/all')).toMatchObject({ http: 503, body: { outcome: 'not-executed', code: 'WAIT_TIMEOUT' } })
    expect([signal?.aborted, logged.join()]).toEqual([true, expect.stringMatching(/all query.*within 20 ms/)])
  })

  test("a query's signal aborts when its caller leaves, which is not logged", async () => {
    const [leaving, stopped] = [new AbortController(), vi.fn()]
    const slow = exposeQuery('all', {
      async run(_, { signal }) {
        setImmediate(() => leaving.abort())
        await once(signal, 'abort').then(stopped)
        signal.throwIfAborted()
      },
    })
    const { call, logged } = await openShop({ queries: [slow] }, {}, via)
    await call('/all', { signal: leaving.signal }).catch(() => {})
    await expect.poll(() => stopped).toHaveBeenCalled()
    expect(logged).toEqual([])
  })
})

test('a query that is refused, or posted to, does not run', async () => {
  const run = vi.fn()
  const { get, post } = await openShop({ queries: [exposeQuery('all', { run })], authorize: () => false })
  expect([(await get('/all')).http, (await post('/all')).http, (await get('/other')).http]).toEqual([403, 405, 404])
  expect(run).not.toHaveBeenCalled()
})

test.for([
  ['', /text/],
  ['text=a&limit=51', /limit/],
  ['text=a&limit=many', /limit/],
  ['text=a&text=b', /"text" is given twice/],
  ['text=a%00', /"text" holds a NUL/],
  ['text=a&__proto__=b', /__proto__/],
] as const)('the parameters "%s" are a 400 that names the mistake', async ([params, detail]) => {
  const { get } = await openShop({ queries: [search] })
  expect(await get(`/search?${params}`)).toMatchObject({
    http: 400,
    body: { code: 'INVALID', detail: expect.stringMatching(detail) },
  })
})

test('a result over maxResultBytes is a 500, and the log says why', async () => {
  const letters = exposeQuery('letters', {
    params: z.object({ count: z.coerce.number() }),
    maxResultBytes: 10,
    run: ({ count }) => 'é'.repeat(count),
  })
  const { get, logged } = await openShop({ queries: [letters] })
  expect([(await get('/letters?count=4')).http, (await get('/letters?count=5')).http]).toEqual([200, 500])
  expect(logged.join()).toMatch(/letters query.*larger than maxResultBytes \(10\)/)
})

test('what a query throws is logged, and not shown', async () => {
  const { get, logged } = await openShop({
    queries: [exposeQuery('all', { run: () => Promise.reject(new Error(SECRET)) })],
  })
  const answer = await get('/all')
  expect(answer.http).toBe(500)
  expect(JSON.stringify(answer)).not.toContain(SECRET)
  expect(logged.join()).toMatch(new RegExp(`all query.*${SECRET}`))
})

test('a read that is rejected inside a query is logged, and tells the caller nothing of that aggregate', async () => {
  const run = (): Promise<unknown> => node.ref(order, 'globex/7').read({ version: 5 })
  const { node, get, logged } = await openShop({ queries: [exposeQuery('all', { run })] })
  expect(await get('/all')).toMatchObject({ http: 500, body: { code: 'FAILED' } })
  expect(logged.join()).toContain('all query')
})

test('an aggregate whose id is the name of a query can still be read', async () => {
  const { get } = await openShop({ queries: [search] })
  expect((await get('/order/search')).body).toMatchObject({ version: 0, view: { status: 'new' } })
})

test('start-up refuses a query that could not be reached or described', async () => {
  const run = () => null
  for (const name of ['', 'a/b', '..', 'watch', 'openapi.json'])
    expect(() => exposeQuery(name, { run })).toThrow(/the name must be/)
  expect(() => exposeQuery('all', { run, params: { limit: z.int() } as never })).toThrow(/must be a Standard Schema/)
  await expect(openShop({ queries: [search, search] })).rejects.toThrow(/same name/)
  await expect(openShop({ queries: [run as never] })).rejects.toThrow(/made by exposeQuery/)
  await expect(openShop({ queries: [exposeQuery('all', { run, params: z.string() })] })).rejects.toThrow(/one object/)
})
