import { DatabaseSync } from 'node:sqlite'
import { SpanStatusCode } from '@opentelemetry/api'
import { AlwaysOffSampler } from '@opentelemetry/sdk-trace'
import type { Observer } from '@wow/cluster-core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { otelObserver } from './index.ts'
import { databaseFile, idOfPeer, startClient, startNode } from './testing/nodes.ts'
import { telemetry, treeOf } from './testing/telemetry.ts'

const RUN = ['wow.lane', 'wow.decide', 'wow.commit']
const traceparent = (index: number) => `00-${'a'.repeat(32)}-${index.toString(16).padStart(16, '0')}-01`

function tracesInLog(file: string) {
  const database = new DatabaseSync(file, { timeout: 3000 })
  const rows = database.prepare('SELECT trace FROM wow_log').all()
  database.close()
  return rows.map((row) => row.trace)
}

test("a send is a child of the caller's span, and a span in an io decide is a child of the decide", async () => {
  const { providers, tracer, spans } = telemetry()
  const { cart } = await startNode(databaseFile(), otelObserver(providers), { tracer })
  await tracer.startActiveSpan('request', (span) => cart('a').send('price', 'tea').finally(span.end.bind(span)))
  expect(treeOf(spans())).toEqual([
    { request: [{ 'shop.cart/price': ['wow.lane', { 'wow.decide': ['quote'] }, 'wow.commit'] }] },
  ])
})

test("a reaction has a span for each event, in the trace of that event's command", async () => {
  const { providers, tracer, spans } = telemetry()
  const { cart } = await startNode(databaseFile(), otelObserver(providers), { tracer, ship() {}, isReaction: true })
  await Promise.all(['a', 'a', 'b'].map((id) => cart(id).send('add', 'tea', { waitFor: ['shipping'] })))
  const tree = { 'shop.cart/add': ['wow.lane', 'wow.decide', { 'wow.commit': [{ 'process shipping': ['ship'] }] }] }
  expect(treeOf(spans())).toEqual([tree, tree, tree])
  const calls = spans().filter(({ name }) => name === 'process shipping')
  expect(calls.map(({ attributes }) => attributes['messaging.batch.message_count'])).toEqual([1, 1, 1])
})

test('rootRatio keeps calls and handlers from starting traces, but not from joining one or being counted', async () => {
  const { providers, tracer, spans, values } = telemetry()
  const { cart } = await startNode(databaseFile(), otelObserver({ ...providers, rootRatio: 0 }), { tracer, ship() {} })
  const add = () => cart('a').send('add', 'tea', { waitFor: ['shipping'] })
  expect([await add(), spans()]).toMatchObject([{ handled: true }, []])
  await tracer.startActiveSpan('request', (span) => add().finally(span.end.bind(span)))
  expect(treeOf(spans())).toEqual([
    {
      request: [{ 'shop.cart/add': ['wow.lane', 'wow.decide', { 'wow.commit': [{ 'process shipping': ['ship'] }] }] }],
    },
  ])
  expect(await values('rpc.client.call.duration', 'rpc.method')).toEqual({ 'shop.cart/add': 2 })
  expect(await values('messaging.process.duration')).toEqual({ '': 2 })
})

test('a call starts a trace when its draw is below rootRatio', async () => {
  const { providers, spans } = telemetry()
  const { cart } = await startNode(databaseFile(), otelObserver({ ...providers, rootRatio: 0.25 }))
  const random = vi.spyOn(Math, 'random')
  onTestFinished(() => random.mockRestore())
  for (const draw of [0.24, 0.25, 0.9]) {
    random.mockReturnValueOnce(draw)
    await cart('a').send('add', 'tea', { requestId: String(draw) })
  }
  expect(spans().flatMap(({ attributes }) => attributes['wow.request.id'] ?? [])).toEqual(['0.24'])
})

test('a retry is one send with both attempts', async () => {
  const { providers, spans } = telemetry()
  const file = databaseFile()
  await startNode(file, otelObserver(providers))
  const { cart } = await startClient(file, otelObserver(providers))
  expect((await cart('a').send('hesitate', 'tea', { retry: true })).status).toBe('committed')
  const attempt = (stages: string[]) => ({ 'wow.forward': [{ 'shop.cart/hesitate': stages }] })
  expect(treeOf(spans())).toEqual([
    { 'shop.cart/hesitate': [attempt(['wow.lane', 'wow.decide', 'wow.lane']), attempt(RUN)] },
  ])
  const errors = spans().filter(({ status }) => status.code === SpanStatusCode.ERROR)
  expect(errors.map(({ attributes }) => attributes['error.type'])).toEqual(['RETRY_LATER', 'RETRY_LATER'])
})

test('a degraded command shows its failed forward, and the command that it overtakes decides twice', async () => {
  const [owning, degrading] = [telemetry(), telemetry()]
  const file = databaseFile()
  const priced = Promise.withResolvers<void>()
  const quote = vi.fn(() => priced.promise)
  const owner = await startNode(file, otelObserver(owning.providers), { quote })
  const other = await startNode(file, otelObserver(degrading.providers))
  const id = await idOfPeer(other.node)
  await idOfPeer(owner.node)

  const overtaken = owner.cart(id).send('price', 'tea')
  await expect.poll(() => quote.mock.calls.length).toBe(1)
  other.cutOff()
  expect((await other.cart(id).send('add', 'milk')).status).toBe('committed')
  priced.resolve()
  expect((await overtaken).status).toBe('committed')

  expect(treeOf(degrading.spans())).toEqual([{ 'shop.cart/add': ['wow.forward', ...RUN] }])
  expect(degrading.spans()[0]!.attributes['error.type']).toBe('unsent')
  expect(degrading.spans().at(-1)!.status.code).toBe(SpanStatusCode.UNSET)
  expect(await degrading.values('wow.command.routed', 'wow.route')).toEqual({ held: 0, forwarded: 0, degraded: 1 })
  expect(await degrading.values('wow.command.degraded', 'wow.degrade.reason')).toMatchObject({ unsent: 1, refused: 0 })
  expect(treeOf(owning.spans())).toEqual([{ 'shop.cart/price': [...RUN, ...RUN] }])
})

test.each([
  { sampled: true, sampler: undefined },
  { sampled: false, sampler: new AlwaysOffSampler() },
])("the sender decides whether a command's forward and row hold a trace: $sampled", async ({ sampled, sampler }) => {
  const owning = telemetry()
  const file = databaseFile()
  await startNode(file, otelObserver(owning.providers))
  const { cart, channel } = await startClient(file, otelObserver(telemetry(sampler).providers))
  const forwards: string[] = []
  const reserve = channel.reserve.bind(channel)
  channel.reserve = (address) => {
    const reservation = reserve(address)
    const send = reservation.send.bind(reservation)
    return Object.assign(reservation, { send: (sent: never) => (forwards.push(JSON.stringify(sent)), send(sent)) })
  }
  await cart('a').send('add', 'tea')

  const commit = owning.spans().find(({ name }) => name === 'wow.commit')
  expect(forwards.map((forward) => forward.includes('trace'))).toEqual([sampled])
  expect(tracesInLog(file)).toEqual([sampled ? `00-${commit!.traceId}-${commit!.id}-01` : null])
  expect(owning.spans()).toHaveLength(sampled ? 4 : 0)
  expect(await owning.values('rpc.server.call.duration', 'rpc.method')).toEqual({ 'shop.cart/add': 1 })
})

test('a node without an SDK passes a trace on to its row', async () => {
  const { providers, spans } = telemetry()
  const file = databaseFile()
  const { cart } = await startNode(file, otelObserver())
  expect((await cart('a').send('add', 'tea')).status).toBe('committed')
  await (await startClient(file, otelObserver(providers))).cart('a').send('add', 'milk')
  const [forward] = spans()
  expect(tracesInLog(file)).toEqual([null, `00-${forward!.traceId}-${forward!.id}-01`])
})

test('a rejection is no error, and no body, meta, value, event or message is exported', async () => {
  const { providers, spans, metrics, values } = telemetry()
  const file = databaseFile()
  const ship = () => Promise.reject(new Error('secret'))
  await startNode(file, otelObserver(providers), { ship })
  const { cart } = await startClient(file, otelObserver(providers))
  const options = { meta: { secret: 'secret' } }
  const results = []
  for (const type of ['add', 'refuse', 'crash', 'hesitate'] as const)
    results.push(await cart('a').send(type, 'secret', options))
  for (const result of results) expect(JSON.stringify(result)).toContain('secret')
  await expect.poll(() => values('wow.subscription.parked')).toEqual({ '': 1 })

  expect(await values('messaging.process.duration', 'error.type')).toEqual({ FAILED: 1 })
  for (const metric of ['rpc.client.call.duration', 'rpc.server.call.duration'])
    expect(await values(metric, 'rpc.status_code', 'error.type')).toEqual({
      OK: 1,
      'sold-out': 1,
      'FAILED FAILED': 1,
      'RETRY_LATER RETRY_LATER': 1,
    })
  const sends = spans().filter(({ name, parentId }) => name.startsWith('shop') && parentId === undefined)
  const { UNSET, ERROR } = SpanStatusCode
  expect(sends.map(({ status }) => status.code)).toEqual([UNSET, UNSET, ERROR, ERROR])
  expect(JSON.stringify([spans(), await metrics()])).not.toContain('secret')
})

test("a handler's span links to its first 128 commands, and without any it starts a trace of its own", () => {
  const { providers, tracer, spans } = telemetry()
  const observer = otelObserver(providers)
  const handle = (links: string[]) => observer.begin!({ name: 'handle', subscription: 's', events: 1, links })!.end()
  handle(Array.from({ length: 1000 }, (_, index) => traceparent(index + 1)))
  tracer.startActiveSpan('whoever woke the handler', () => handle([]))
  const [linked, alone] = spans()
  expect(linked!.links).toHaveLength(128)
  expect(linked!.parentId).toBe(linked!.links[0])
  expect(alone).toMatchObject({ parentId: undefined, links: [] })
})

test.each(['junk', traceparent(0), `${traceparent(1)}x`, traceparent(1).toUpperCase()])(
  'a forward with the malformed trace %s starts no span',
  (parent) => {
    const { providers, spans } = telemetry()
    const command = { context: 'c', aggregate: 'a', id: 'i', type: 't', requestId: 'r' }
    const observer = otelObserver(providers)
    observer.begin!({ name: 'receive', command, parent })?.end({ status: 'committed', code: 'OK' })
    observer.begin!({ name: 'lane', command, parent })?.end()
    expect(spans()).toEqual([])
  },
)

const broken = (): never => {
  throw new Error('broken')
}

test.each<[string, () => Observer]>([
  ['everywhere', () => ({ begin: broken, watch: broken, notice: broken, degraded: broken })],
  [
    'in its spans',
    () => ({ begin: () => ({ trace: traceparent(1), within: broken, end: broken }), watch: () => broken }),
  ],
  [
    'in its SDK',
    () =>
      otelObserver({
        tracerProvider: { getTracer: () => ({ startSpan: broken, startActiveSpan: broken }) },
        meterProvider: telemetry().providers.meterProvider,
      }),
  ],
])('an observer that throws %s changes nothing', async (_where, observer) => {
  const file = databaseFile()
  const [quote, ship] = [vi.fn(), vi.fn()]
  const { node } = await startNode(file, observer(), { quote, ship })
  const { cart } = await startClient(file, observer())
  expect(await cart('a').send('price', 'tea')).toMatchObject({ status: 'committed', version: 1 })
  await expect.poll(() => node.status().subscriptions[0]!.handledEvents).toBe(1)
  await node.stop()
  expect([quote.mock.calls.length, ship.mock.calls.length]).toEqual([1, 1])
})
