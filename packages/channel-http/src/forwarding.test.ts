import type { Reply } from '@wow/cluster-core'
import { describe, expect, test } from 'vitest'
import { committed, echo, FORMS, gate, ids, listeningNode, MIB, openNode, outcome } from './testing/nodes.ts'

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  test('each of many forwards arrives once and gets its own reply', async () => {
    const owner = await listeningNode({}, (forward) => Promise.resolve(echo(forward)))
    const { send } = openNode({ pipelineDepth })
    const body = 'é😀\n\u2028\0\ud800\uFFFD'
    const replies = await Promise.all(ids(2500).map((id) => send(owner.address, id, { body })))
    expect(replies).toEqual(ids(2500).map((id) => committed(id, body)))
    expect(owner.received).toHaveLength(2500)
  })

  test('a slow command holds up no other', async () => {
    const { receive, release } = gate()
    const owner = await listeningNode({}, receive)
    const { send } = openNode({ pipelineDepth })
    const slow = send(owner.address, 'slow')
    expect(await send(owner.address, 'quick')).toEqual(committed('quick'))
    release()
    expect(await slow).toEqual(committed('slow'))
  })

  test('a refusal of any name is a reply', async () => {
    const owner = await listeningNode({}, () => ({ refused: 'FROM_THE_FUTURE' }))
    expect(await openNode({ pipelineDepth }).send(owner.address, 'a')).toEqual({ refused: 'FROM_THE_FUTURE' })
  })

  test('an oversized forward is refused and harms no other', async () => {
    const owner = await listeningNode({ context: { maxForwardBytes: 1000 } })
    const { send } = openNode({ pipelineDepth })
    const replies = [send(owner.address, 'big', { body: 'x'.repeat(MIB) }), send(owner.address, 'small')]
    expect(await Promise.all(replies)).toEqual([
      { refused: 'TOO_LARGE', message: expect.stringContaining('1000 bytes') },
      committed('small'),
    ])
  })

  test('an oversized reply is unknown and harms no other', async () => {
    const owner = await listeningNode()
    const { send } = openNode({ pipelineDepth, context: { maxReplyBytes: 1000 } })
    const [big, small] = [send(owner.address, 'big', { body: 'x'.repeat(MIB) }), send(owner.address, 'small')]
    await expect(big).rejects.toMatchObject({ unsent: false, message: expect.stringContaining('1000 bytes') })
    expect(await small).toEqual(committed('small'))
  })

  test('many 1 MiB bodies and 16 MiB replies pass at once', async () => {
    const [body, state] = ['b'.repeat(MIB), 's'.repeat(16 * MIB)]
    const owner = await listeningNode({}, ({ command }) => committed(command.requestId, command.body ?? state))
    const { send } = openNode({ pipelineDepth })
    const holds = (value: string) => (reply: Reply) =>
      reply.result?.status === 'committed' && reply.result.value === value
    const intact = await Promise.all([
      ...ids(4, 'read').map((id) => send(owner.address, id).then(holds(state))),
      ...ids(90).map((id) => send(owner.address, id, { body }).then(holds(body))),
    ])
    expect(intact).toEqual(Array(94).fill(true))
  })

  test.each<[string, () => Reply | Promise<Reply>]>([
    ['throws', () => JSON.parse('{')],
    ['rejects', () => Promise.reject(new Error('no'))],
    ['answers what is not JSON', () => committed('a', 1n)],
  ])('a receiver that %s gives an unknown result', async (_, receive) => {
    const owner = await listeningNode({}, receive)
    const { result } = await openNode({ pipelineDepth }).send(owner.address, 'a')
    expect(result).toMatchObject({ status: 'unknown', requestId: 'a' })
  })

  test("the deadline is on the receiver's clock and never early, also after a restart on the same port", async () => {
    const sender = openNode({ pipelineDepth })
    let port = 0
    for (const clockAheadMs of [1e6, 9e9, -5e5]) {
      const owner = await listeningNode({ port, clockAheadMs })
      port = owner.port
      const before = owner.clock.now()
      await sender.send(owner.address, 'a', { timeoutMs: 60_000 })
      const { deadline, timeoutMs } = owner.received[0]!
      expect(deadline).toBeGreaterThanOrEqual(before + 60_000)
      expect(deadline).toBeLessThan(before + 120_000)
      expect(timeoutMs).toBeLessThanOrEqual(60_000)
      await owner.channel.close(0)
      await expect.poll(() => sender.channel.isConnected(owner.address)).toBe(false)
    }
  })

  test('the first secret is sent and every one is accepted', async () => {
    const owner = await listeningNode({ secret: ['new', 'old'] })
    const attempt = (secret: string[]) => outcome(openNode({ pipelineDepth, secret }).send(owner.address, 'a'))
    const outcomes = await Promise.all([['old', 'other'], ['new'], ['other', 'new']].map(attempt))
    expect(outcomes).toEqual(['answered', 'answered', 'unsent'])
  })

  test.each([
    { status: '401', options: { secret: 'hunter3' } },
    { status: '401', options: {} },
    { status: '403', options: { secret: 'hunter2', context: { service: 'shop' } } },
  ])('forwards that a real node denies with $status are unsent, whatever their size', async ({ status, options }) => {
    const owner = await listeningNode({ secret: 'hunter2' })
    const { send, notices } = openNode({ pipelineDepth, ...options })
    const sent = ids(300).map((id, index) =>
      send(owner.address, id, { body: 'x'.repeat(index % 2 ? 60_000 : 200_000) }),
    )
    expect(new Set(await Promise.all(sent.map(outcome)))).toEqual(new Set(['unsent']))
    expect(owner.received).toEqual([])
    expect(notices[0]).toMatchObject({
      level: 'warn',
      subject: owner.address,
      message: expect.stringContaining(status),
    })
    expect(JSON.stringify(notices)).not.toContain('hunter')
  })

  test('IPv6 works', async ({ skip }) => {
    const owner = await listeningNode({ host: '::1' }).catch((error) => {
      if (!/EADDRNOTAVAIL|EAFNOSUPPORT/.test(error.message)) throw error
      return skip('this machine has no IPv6 loopback address')
    })
    expect(owner.address).toBe(`[::1]:${owner.port}`)
    expect(await openNode({ pipelineDepth }).send(owner.address, 'a')).toEqual(committed('a'))
  })
})
