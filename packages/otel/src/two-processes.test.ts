import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { context, createTraceState, ROOT_CONTEXT, SpanKind, trace } from '@opentelemetry/api'
import { expect, onTestFinished, test } from 'vitest'
import { otelObserver } from './index.ts'
import { databaseFile, idOfPeer, PARTITIONS, startNode } from './testing/nodes.ts'
import { telemetry, treeOf, type ExportedSpan } from './testing/telemetry.ts'

test('one trace follows a command into another process, up to its handler', async () => {
  const file = databaseFile()
  const own = telemetry()
  const { node, cart } = await startNode(file, otelObserver(own.providers))
  const peer = fork(join(import.meta.dirname, 'testing/peer-process.ts'), [file, `${PARTITIONS}`], { execArgv: [] })
  const exited = once(peer, 'exit')
  onTestFinished(async () => void (peer.kill(), await exited))
  await once(peer, 'message')
  const id = await idOfPeer(node)

  const incoming = { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16), traceFlags: 1 }
  const request = trace.setSpanContext(ROOT_CONTEXT, { ...incoming, traceState: createTraceState('one=a b,two=2') })
  const result = await context.with(request, () => cart(id).send('price', 'tea', { requestId: 'order-1' }))
  expect(result.status).toBe('committed')

  let spans: ExportedSpan[] = []
  const gather = async () => {
    peer.send('spans')
    spans = [...own.spans(), ...(await once(peer, 'message'))[0]]
    return treeOf(spans, incoming.spanId)
  }
  const onOwner = ['wow.lane', { 'wow.decide': ['quote'] }, { 'wow.commit': [{ 'process shipping': ['ship'] }] }]
  await expect.poll(gather).toEqual([{ 'shop.cart/price': [{ 'wow.forward': [{ 'shop.cart/price': onOwner }] }] }])

  const [forward, send, ...remote] = spans
  expect(spans.map(({ pid }) => pid)).toEqual([process.pid, process.pid, ...Array(7).fill(peer.pid)])
  for (const span of spans) expect(span).toMatchObject({ traceId: incoming.traceId, traceState: 'one=a b,two=2' })
  const attributes = {
    'rpc.system.name': 'wow',
    'rpc.method': 'shop.cart/price',
    'rpc.status_code': 'OK',
    'wow.status': 'committed',
    'wow.aggregate.id': id,
    'wow.request.id': 'order-1',
  }
  expect([send!.kind, send!.attributes]).toEqual([SpanKind.CLIENT, attributes])
  expect(remote.find(({ kind }) => kind === SpanKind.SERVER)!.attributes).toEqual(attributes)
  const { address } = node.status().members.find((member) => member.node !== node.id)!
  expect(`${forward!.attributes['server.address']}:${forward!.attributes['server.port']}`).toBe(address)
  expect(remote.find(({ kind }) => kind === SpanKind.CONSUMER)).toMatchObject({
    links: [remote.find(({ name }) => name === 'wow.commit')!.id],
    attributes: { 'messaging.destination.subscription.name': 'shipping', 'messaging.batch.message_count': 1 },
  })
})
