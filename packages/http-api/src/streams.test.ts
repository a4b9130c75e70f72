import { once } from 'node:events'
import { createServer, get as httpGet } from 'node:http'
import type { AddressInfo } from 'node:net'
import { describe, expect, test, vi } from 'vitest'
import { expose, httpApi } from './index.ts'
import { follow, openShop, order } from './testing/shop.ts'

const notes = (stream: ReturnType<typeof follow>) => stream.dataOf().map(({ note }) => note)

describe.for(['listener', 'fetch'] as const)('through %s', (via) => {
  test('a stream gives the view now and after each change, has heartbeats, and frees its watcher when it is closed', async () => {
    const { node, post, watch } = await openShop({ heartbeatMs: 20 }, {}, via)
    const stream = await watch('1')
    const { headers } = await post('/order/1/place', { note: 'two\nlines' })
    await expect.poll(() => notes(stream)).toEqual(['', 'two\nlines'])
    expect(stream.events()).toContainEqual({
      id: expect.stringContaining(JSON.parse(headers.etag!)),
      data: '{"status":"placed","note":"two\\nlines"}',
    })
    await expect.poll(() => stream.dataOf('heartbeat').length).toBeGreaterThan(1)
    await stream.cancel()
    await expect.poll(() => node.status().watchers).toBe(0)
  })

  test('a reader that never reads is cut off, and holds up no other', async () => {
    const { node, url, call, watch } = await openShop({ heartbeatMs: 400 }, {}, via)
    const idle =
      via === 'fetch' ? await call('/order/1/watch') : await once(httpGet(`${url}/order/1/watch`), 'response')
    const reading = await watch('1', {})
    const place = (note: string) => node.ref(order, '1').send('place', { note })
    await expect.poll(() => place('x'.repeat(500_000)).then(() => node.status().watchers)).toBe(1)
    await place('last')
    await expect.poll(() => [reading.text().includes('"last"}\n\n'), idle]).toEqual([true, idle])
  })
})

test('Last-Event-ID spares the view that the reader has, and no other', async () => {
  const { node, store, post, watch } = await openShop()
  const restore = store.log.backUp()
  await post('/order/1/place', { note: 'a' })
  const first = await watch('1')
  await expect.poll(() => notes(first)).toEqual(['a'])
  const lastEventId = { 'last-event-id': first.events().at(-1).id }
  const deployed = httpApi(node, {
    aggregates: [expose(order, { view: () => ({ note: 'new view' }) })],
    authorize: () => ({ user: '' }),
  })
  const afterDeploy = follow(await deployed.fetch(new Request('http://shop/order/1/watch', { headers: lastEventId })))
  await expect.poll(() => notes(afterDeploy)).toEqual(['new view'])
  const resumed = await watch('1', lastEventId)
  await post('/order/1/place', { note: 'b' })
  await expect.poll(() => notes(resumed)).toEqual(['b'])
  restore()
  await post('/order/1/place', { note: 'the same version' })
  const afterLoss = await watch('1', lastEventId)
  await expect.poll(() => notes(afterLoss)).toEqual(['the same version'])
})

test.for<[string, () => unknown, object[]]>([
  ['refuses', () => false, [{ code: 'FORBIDDEN' }]],
  ['throws', () => Promise.reject(new Error('down')), [{ code: 'FAILED' }]],
  ['gives another id', () => ({ user: 'ann', id: 'other' }), []],
  ['hangs', () => new Promise(() => {}), []],
])('a stream ends when a later authorize %s', async ([, later, problems]) => {
  const authorize = vi.fn(later as never as () => { user: string })
  for (const _ of [1, 2]) authorize.mockReturnValueOnce({ user: 'ann' })
  const { node, watch } = await openShop({ authorize, reauthorizeMs: 20 })
  const stream = await watch('1')
  await expect.poll(() => stream.hasEnded).toBe(true)
  expect([authorize.mock.calls.length, stream.dataOf('problem'), node.status().watchers]).toMatchObject([
    3,
    problems,
    0,
  ])
})

test('an erasure ends a stream with a problem', async () => {
  const { node, watch } = await openShop()
  const stream = await watch('1')
  await node.ref(order, '1').erase()
  await expect
    .poll(() => [stream.hasEnded, notes(stream), stream.dataOf('problem')])
    .toMatchObject([true, [''], [{ code: 'ERASED' }]])
})

test('a fault that passes does not make a browser give up', async () => {
  const { node, watch } = await openShop({}, { maxWatchers: 1 })
  const open = await watch('1')
  const [first, reconnected] = [await watch('2'), await watch('2', { 'last-event-id': '0.0' })]
  await node.stop()
  const afterStop = await watch('1')
  expect([first, reconnected, afterStop].map(({ http }) => http)).toEqual([503, 200, 200])
  await expect.poll(() => [open, reconnected, afterStop].every(({ hasEnded }) => hasEnded)).toBe(true)
  expect([reconnected, afterStop].map((stream) => stream.dataOf('problem')[0].code)).toEqual(['BUSY', 'CLOSING'])
})

test('a stream starts while the database is away, and gives its view afterwards', async () => {
  const { store, watch } = await openShop()
  const load = vi.spyOn(store.log, 'load').mockRejectedValue(new Error('down'))
  const stream = await watch('1')
  load.mockRestore()
  await expect.poll(() => notes(stream)).toEqual([''])
})

test('the streams of one aggregate share one call of the view for each change', async () => {
  const view = vi.fn(({ note }: { note: string }) => ({ note }))
  const { node, watch } = await openShop({ aggregates: [expose(order, { view })] })
  const streams = await Promise.all([1, 2, 3].map(() => watch('1')))
  view.mockClear()
  await node.ref(order, '1').send('place', { note: 'a' })
  await expect.poll(() => streams.map((stream) => notes(stream).at(-1))).toEqual(['a', 'a', 'a'])
  expect(view).toHaveBeenCalledOnce()
})

test('after endStreams the server can close', async () => {
  const { api } = await openShop()
  const server = createServer({ keepAliveTimeout: 60_000 }, api.listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const stream = follow(await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/order/1/watch`))
  const closed = once(server.close(), 'close')
  api.endStreams()
  await closed
  await expect.poll(() => stream.hasEnded).toBe(true)
})
