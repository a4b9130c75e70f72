import { describe, expect, test } from 'vitest'
import { fakePeer, roundTrip } from '../testing/fake-peer.ts'
import { http2Proxy } from '../testing/http2-proxy.ts'
import { committed, FORMS, gate, ids, listeningNode, MIB, openNode, outcome } from '../testing/nodes.ts'

async function ownerBehindProxy() {
  const owner = await listeningNode({}, gate().receive)
  return { owner, proxy: await http2Proxy(owner.address) }
}

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  test('while a proxy cannot reach the owner forwards are unsent, and then they go through again', async () => {
    const { owner, proxy } = await ownerBehindProxy()
    await owner.channel.close(0)
    const { channel, send } = openNode({ pipelineDepth })
    await expect(channel.connect(proxy.address)).rejects.toThrow('status 503')
    expect(await Promise.all(ids(3).map((id) => outcome(send(proxy.address, id))))).toEqual(Array(3).fill('unsent'))
    proxy.upstream = (await listeningNode()).address
    expect(await send(proxy.address, 'a')).toEqual(committed('a'))
  })

  test('a forward that the owner took before it died is unknown, and later ones are unsent', async () => {
    const { owner, proxy } = await ownerBehindProxy()
    const { channel, send } = openNode({ pipelineDepth })
    const taken = outcome(send(proxy.address, 'slow'))
    await expect.poll(() => owner.received.length).toBe(1)
    await owner.channel.close(0)
    expect([await taken, await outcome(send(proxy.address, 'later'))]).toEqual(['unknown', 'unsent'])
    expect(channel.isConnected(proxy.address)).toBe(false)
  })

  test.each([200, 301, 404, 429, 502])('status %i for the HEAD is no connection', async (status) => {
    const peer = await fakePeer({ onHead: (stream) => stream.respond({ ':status': status }) })
    expect([await outcome(openNode({ pipelineDepth }).send(peer.address, 'a')), peer.posts]).toEqual(['unsent', []])
  })
})

test('a 503 in place of a pipeline makes all forwards that wait for it unsent', async () => {
  const { owner, proxy } = await ownerBehindProxy()
  const { channel, send } = openNode()
  await channel.connect(proxy.address)
  await owner.channel.close(0)
  const unsent = { reason: { unsent: true, message: expect.stringContaining('status 503') } }
  expect(await Promise.allSettled(ids(3).map((id) => send(proxy.address, id)))).toMatchObject(Array(3).fill(unsent))
})

test('a pipeline that is not answered within connectTimeoutMs makes its forwards unsent', async () => {
  const peer = await fakePeer({ onPost() {} })
  const { clock, send } = openNode()
  const sent = outcome(send(peer.address, 'a'))
  await expect.poll(() => peer.posts.length).toBe(1)
  await roundTrip(peer.sessions[0]!)
  clock.skip(5000)
  expect(await sent).toBe('unsent')
})

test('a POST that gets a 503 before its body is complete is unsent, and the body stays incomplete', async () => {
  let bytes = 0
  const peer = await fakePeer({
    onPost(stream) {
      stream.respond({ ':status': 503 })
      stream.on('data', (chunk) => (bytes += chunk.length)).on('end', () => stream.end())
    },
  })
  expect(await outcome(openNode({ pipelineDepth: 0 }).send(peer.address, 'a', { body: 'x'.repeat(MIB) }))).toBe(
    'unsent',
  )
  expect(bytes).toBeLessThan(MIB)
})
