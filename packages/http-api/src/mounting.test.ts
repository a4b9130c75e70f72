import { getRequestListener } from '@hono/node-server'
import express from 'express'
import Fastify from 'fastify'
import { Hono } from 'hono'
import { expect, onTestFinished, test } from 'vitest'
import { exposeQuery, type HttpApi } from './index.ts'
import { follow, listen, openShop, summary } from './testing/shop.ts'

const { Request: originalRequest, Response: originalResponse } = globalThis
const serveHono = (app: Hono) => listen(getRequestListener(app.fetch, { overrideGlobalObjects: false }))
const place = (base: string) =>
  fetch(`${base}/order/a%2Fb/place`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"note":"a"}',
  }).then(summary)

test.for<[string, (api: HttpApi) => Promise<string>]>([
  ['node:http', (api) => listen(api.listener)],
  ['Express', (api) => listen(express().use('/api/v1', api.listener))],
  ['Express, behind its JSON parser', (api) => listen(express().use(express.json()).use('/api/v1', api.listener))],
  [
    'Fastify',
    (api) => {
      const app = Fastify({ forceCloseConnections: true })
      app.all('/api/v1/*', { onRequest: (request, reply) => api.listener(request.raw, reply.hijack().raw) }, () => {})
      onTestFinished(() => app.close())
      return app.listen({ host: '127.0.0.1', port: 0 })
    },
  ],
  [
    'Fastify, behind its JSON parser',
    (api) => {
      const app = Fastify({ forceCloseConnections: true })
      app.all('/api/v1/*', ({ raw, body }, reply) => api.listener(Object.assign(raw, { body }), reply.hijack().raw))
      onTestFinished(() => app.close())
      return app.listen({ host: '127.0.0.1', port: 0 })
    },
  ],
  ['Hono', (api) => serveHono(new Hono().all('/api/v1/*', ({ req }) => api.fetch(req.raw)))],
])('every route works under a prefix in %s', async ([, mount]) => {
  const seen: unknown[] = []
  const { node, api } = await openShop({
    async authorize({ request, body, action }) {
      if (action === 'place') seen.push(await request.clone().json(), await body())
      return { user: 'ann' }
    },
  })
  const base = `${await mount(api)}/api/v1`
  const stream = follow(await fetch(`${base}/order/a%2Fb/watch`))
  expect(await place(base)).toMatchObject({ http: 200, body: { version: 1 } })
  expect(await fetch(`${base}/order/a%2Fb/pay`, { method: 'POST' }).then(summary)).toMatchObject({
    body: { version: 2 },
  })
  expect(await fetch(`${base}/order/a%2Fb`).then(summary)).toMatchObject({ body: { view: { status: 'paid' } } })
  expect(await fetch(`${base}/order/a%2Fb`, { method: 'HEAD' }).then(summary)).toMatchObject({ http: 200, body: '' })
  const { body: document } = await fetch(`${base}/openapi.json`).then(summary)
  expect(new URL(document.servers[0].url, `${base}/openapi.json`).href).toBe(`${base}/`)
  await expect.poll(() => stream.dataOf().at(-1)).toMatchObject({ status: 'paid' })
  expect(seen).toEqual([{ note: 'a' }, { note: 'a' }])
  await stream.cancel()
  await expect.poll(() => node.status().watchers).toBe(0)
  expect([globalThis.Request, globalThis.Response]).toEqual([originalRequest, originalResponse])
})

test('a middleware that has taken the body is named in the log', async () => {
  const { api, logged } = await openShop()
  const base = await listen((request, response) => request.resume().on('end', () => api.listener(request, response)))
  expect(await place(base)).toMatchObject({ http: 500 })
  expect(logged.join()).toContain('Mount the API before that middleware')
})

test("behind Express's JSON parser, a command without a body can be posted as empty JSON", async () => {
  const { api } = await openShop()
  const base = await listen(express().use(express.json()).use(api.listener))
  await place(base)
  const paid = await fetch(`${base}/order/a%2Fb/pay`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  })
  expect(await summary(paid)).toMatchObject({ http: 200, body: { version: 2 } })
})

test.for([
  ['/', ''],
  ['/api/v1', '/api/v1'],
  ['/api/', '/api'],
  ['/order', '/order'],
])('with the basePath %s, routes work there and nowhere else', async ([basePath, base]) => {
  const { call, post } = await openShop({ basePath, queries: [exposeQuery('all', { run: () => 'all' })] })
  const paths = ['/order/1', '/order/1/watch', '/watch?of=order/1', '/all?next=/a/b', '/openapi.json']
  const statusesUnder = async (prefix: string) => [
    (await post(`${prefix}/order/1/place`, { note: 'a' })).http,
    ...(await Promise.all(paths.map(async (path) => (await call(prefix + path)).status))),
  ]
  expect(await statusesUnder(base!)).toEqual(Array(6).fill(200))
  expect(await (await call(`${base}/all`)).json()).toBe('all')
  for (const prefix of [`/other${base}`, `${base}/other`, `${base}/`, base ? `${base}x` : '/x'])
    expect(await statusesUnder(prefix)).toEqual(Array(6).fill(404))
})

test.for(['', 'api', '/api?x', '/a b', '//api', 'https://example.com/api'])(
  'the basePath %j is refused',
  async (basePath) => {
    await expect(openShop({ basePath })).rejects.toThrow(/basePath.*such as "\/api"/s)
  },
)
