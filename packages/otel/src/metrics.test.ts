import { metrics, trace } from '@opentelemetry/api'
import { AlwaysOffSampler } from '@opentelemetry/sdk-trace'
import { httpChannel } from '@wow/channel-http'
import { joinCluster, type Observer } from '@wow/cluster-core'
import { sqliteStore } from '@wow/store-sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { otelObserver } from './index.ts'
import { databaseFile, idOfPeer, PARTITIONS, startNode } from './testing/nodes.ts'
import { telemetry } from './testing/telemetry.ts'

const SENDS = 'rpc.client.call.duration'

/** On routing alone. It rejects a command that has a body, with that as the code. */
async function startRouter(observer: Observer) {
  const cluster = await joinCluster({
    service: 'chat',
    contexts: ['chat'],
    leases: sqliteStore(databaseFile()).leases,
    channel: httpChannel(),
    whenOwnerAway: 'busy',
    observer,
    execute: ({ body }) =>
      body ? { status: 'rejected', code: String(body), message: 'no' } : { status: 'committed', value: null },
  })
  onTestFinished(() => cluster.stop())
  return (fields: object) => cluster.route({ context: 'chat', aggregate: 'room', id: 'a', type: 'say', ...fields })
}

test('10,000 types make 500 methods, and the rest is _OTHER', async () => {
  const { providers, values } = telemetry(new AlwaysOffSampler())
  const send = await startRouter(otelObserver(providers))
  for (let index = 0; index < 10_000; index++) await send({ type: `type-${index}`, id: `id-${index}` })
  const counts = await values(SENDS, 'rpc.method')
  expect(Object.keys(counts)).toHaveLength(501)
  expect(counts['_OTHER']).toBe(9500)
})

test('10,000 domain codes make 100 labels, and the built-in codes keep theirs', async () => {
  const { providers, values } = telemetry(new AlwaysOffSampler())
  const send = await startRouter(otelObserver(providers))
  for (let index = 0; index < 10_000; index++) await send({ body: `code-${index}` })
  await send({})
  const counts = await values(SENDS, 'rpc.status_code')
  expect(Object.keys(counts)).toHaveLength(102)
  expect(counts).toMatchObject({ _OTHER: 9900, OK: 1 })
})

test('each collection has every call so far, and a series starts at its first call', async () => {
  const { providers, metrics: collect } = telemetry(new AlwaysOffSampler())
  const send = await startRouter(otelObserver(providers))
  const wallClock = vi.spyOn(Date, 'now')
  onTestFinished(() => wallClock.mockRestore())
  const sentAt = 1_800_000_000
  wallClock.mockReturnValue(1000 * sentAt)
  for (let count = 0; count < 3; count++) await send({})
  wallClock.mockReturnValue(1000 * (sentAt + 1))
  const { dataPoints } = (await collect()).find(({ descriptor }) => descriptor.name === SENDS)!
  expect(dataPoints).toMatchObject([{ startTime: [sentAt, 0], endTime: [sentAt + 1, 0], value: { count: 3 } }])
})

test('invalid commands do not crowd out a method that runs later', async () => {
  const { providers, values, spans } = telemetry()
  const send = await startRouter(otelObserver(providers))
  for (const type of [undefined, 7, '', { secret: 1 }, Symbol('type'), 'x'.repeat(129)]) await send({ type })
  expect(await values(SENDS, 'rpc.method', 'rpc.status_code')).toEqual({ '_OTHER INVALID': 6 })
  for (let index = 0; index < 600; index++) await send({ context: `junk-${index}` })
  await send({})
  const counts = await values(SENDS, 'rpc.method')
  expect(Object.keys(counts)).toHaveLength(102)
  expect(counts).toMatchObject({ _OTHER: 506, 'chat.room/say': 1 })
  expect(spans().slice(-2)).toMatchObject([
    { name: '_OTHER', attributes: { 'rpc.method_original': 'junk-599.room/say' } },
    { name: 'chat.room/say', attributes: { 'rpc.method': 'chat.room/say' } },
  ])
})

test.each(['before the observer', 'before the node', 'after the node'])(
  'a global SDK works when it is registered %s',
  async (when) => {
    const { providers, values, spans } = telemetry()
    onTestFinished(() => [trace, metrics].forEach((api) => api.disable()))
    const registerIf = (now: string) => {
      if (now !== when) return
      trace.setGlobalTracerProvider(providers.tracerProvider)
      metrics.setGlobalMeterProvider(providers.meterProvider)
    }
    registerIf('before the observer')
    const observer = otelObserver()
    registerIf('before the node')
    const send = await startRouter(observer)
    registerIf('after the node')
    await send({})
    expect(spans().map(({ name }) => name)).toEqual(['chat.room/say'])
    expect(await values(SENDS, 'rpc.method')).toEqual({ 'chat.room/say': 1 })
    expect(await values('wow.partition.held', 'wow.context')).toEqual({ chat: 256 })
  },
)

test('durations are in seconds, in the advised buckets', async () => {
  const sdk = telemetry()
  const observer = otelObserver(sdk.providers)
  const now = vi.spyOn(performance, 'now').mockReturnValue(1000)
  const spans = [
    observer.begin!({ name: 'send', command: {} }),
    observer.begin!({ name: 'receive', command: {} as never, parent: undefined }),
    observer.begin!({ name: 'handle', subscription: 's', events: 1, links: [] }),
  ]
  now.mockReturnValue(1250)
  for (const span of spans) span!.end({ status: 'committed', code: 'OK' })
  now.mockRestore()
  const boundaries = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10]
  const histogram = { descriptor: { unit: 's' }, dataPoints: [{ value: { sum: 0.25, buckets: { boundaries } } }] }
  expect(await sdk.metrics()).toMatchObject([histogram, histogram, histogram])
})

test('what is under way, cached and not yet handled is read from the node', async () => {
  const { providers, values } = telemetry()
  const file = databaseFile()
  const gate = Promise.withResolvers<void>()
  const hooks = { quote: () => gate.promise, ship: () => gate.promise }
  const { node, cart } = await startNode(file, otelObserver(providers), hooks)
  const peer = await startNode(file, otelObserver(providers), hooks)
  const id = await idOfPeer(node)
  await idOfPeer(peer.node)
  await cart(id).send('add', 'tea')
  const pricing = cart(id).send('price', 'tea')

  await expect.poll(() => values('wow.command.active', 'wow.direction')).toEqual({ sent: 1, received: 1 })
  await expect.poll(() => values('wow.subscription.lag')).toEqual({ '': 1 })
  expect(await values('wow.peer.queue.size')).toEqual({ '': 1 })
  expect(await values('wow.peer.unreachable')).toEqual({ '': 0 })
  gate.resolve()
  await pricing
  await expect.poll(() => values('wow.subscription.lag')).toEqual({ '': 0 })
  expect(await values('wow.cache.count')).toEqual({ '': 1 })
  expect(await values('wow.cache.usage')).toEqual({ '': peer.node.status().cache.bytes })
})

test('the commands behind a parked aggregate count as lag, and their age is in seconds', async () => {
  const { providers, values } = telemetry()
  const ship = () => Promise.reject(new Error('no courier'))
  const { cart } = await startNode(databaseFile(), otelObserver(providers), { ship })
  expect(await values('wow.subscription.age')).toEqual({ '': 0 })
  for (const item of ['tea', 'milk', 'jam']) await cart('a').send('add', item)
  await expect.poll(() => values('wow.subscription.parked')).toEqual({ '': 1 })
  await expect.poll(() => values('wow.subscription.lag')).toEqual({ '': 3 })

  const first = await cart('a').history()[Symbol.asyncIterator]().next()
  const wallClock = vi.spyOn(Date, 'now').mockReturnValue(first.value.time + 90_500)
  onTestFinished(() => wallClock.mockRestore())
  expect(await values('wow.subscription.age', 'messaging.destination.subscription.name')).toEqual({ shipping: 90.5 })
})

test('a timer that fires records its lateness, and one that fails counts as overdue', async () => {
  const { providers, values } = telemetry()
  const { cart } = await startNode(databaseFile(), otelObserver(providers))
  expect([await values('wow.timer.overdue'), await values('wow.timer.age')]).toEqual([{ '': 0 }, { '': 0 }])
  for (const type of ['crash', 'add'] as const) await cart('a').send('remind', type)
  await expect.poll(() => values('wow.timer.failing')).toEqual({ '': 1 })
  await expect.poll(() => values('wow.timer.lateness', 'rpc.method')).toEqual({ 'shop.cart/add': 1 })
  await expect.poll(() => values('wow.timer.overdue')).toEqual({ '': 1 })
  expect(Math.floor((await values('wow.timer.age'))['']! / 90)).toBe(1)
})

test.each(['one observer', 'an observer each'])(
  'nodes with %s add up, totals outlast a node, and the callback goes with the last',
  async (sharing) => {
    const { providers, values } = telemetry()
    const meter = providers.meterProvider.getMeter('@wow/otel')
    const added = vi.spyOn(meter, 'addBatchObservableCallback')
    const removed = vi.spyOn(meter, 'removeBatchObservableCallback')
    const file = databaseFile()
    const observer = otelObserver(providers)
    const staying = await startNode(file, observer)
    const leaving = await startNode(file, sharing === 'one observer' ? observer : otelObserver(providers))
    await staying.cart(await idOfPeer(staying.node)).send('add', 'tea')
    const routed = { held: 1, forwarded: 1, degraded: 0 }
    expect(await values('wow.command.routed', 'wow.route')).toEqual(routed)
    expect(await values('wow.partition.held', 'wow.context')).toEqual({ shop: PARTITIONS })
    expect(await values('wow.member.count')).toEqual({ '': 2 })

    await leaving.node.stop()
    await expect.poll(() => values('wow.member.count')).toEqual({ '': 1 })
    expect(await values('wow.command.routed', 'wow.route')).toEqual(routed)
    expect(removed).not.toHaveBeenCalled()
    await staying.node.stop()
    // The first is that of the histograms, which holds no node.
    expect(added).toHaveBeenCalledTimes(2)
    expect(removed.mock.calls).toEqual(added.mock.calls.slice(1))
  },
)

test.each([
  [{ tracer: {} }, 'unknown option "tracer"'],
  [{ tracerProvider: {} }, 'options.tracerProvider must be a provider with getTracer()'],
  [{ meterProvider: null }, 'options.meterProvider must be a provider with getMeter()'],
  [{ rootRatio: '0.01' }, 'options.rootRatio must be a number from 0 to 1, not "0.01"'],
  [{ rootRatio: 5 }, 'options.rootRatio must be a number from 0 to 1'],
])('the options %j are refused', (options, message) => {
  expect(() => otelObserver(options as never)).toThrow(message)
})
