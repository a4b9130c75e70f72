import { describe, expect, it } from 'vitest'
import { twoEnds } from './testing/two-ends.ts'

describe('a memory channel', () => {
  it('delivers a command with the time left, and the deadline on the receiver’s clock', async () => {
    const { clock, owner, sendAll } = await twoEnds()
    const deadline = clock.now() + 1000
    await sendAll(1)
    expect(owner.received).toEqual([{ timeoutMs: 1000, deadline, command: { requestId: '0' } }])
  })

  it('keeps only so many forwards open, and queues the rest in order', async () => {
    const { sendAll } = await twoEnds({}, { streams: 2 })
    expect(await sendAll(5)).toEqual(['OK after 2', 'OK after 2', 'OK after 4', 'OK after 4', 'OK after 6'])
  })

  it('refuses a forward that is too large', async () => {
    const { clock, owner, send } = await twoEnds()
    expect(await clock.run(send('x'.repeat(1000)))).toBe('TOO_LARGE after 2')
    expect(owner.received).toEqual([])
  })

  it('sends nothing to another service, or to an address where nothing listens', async () => {
    const { clock, a, owner, open, send } = await twoEnds()
    expect(await clock.run(send('r', open({}, 'other')))).toBe('unsent after 2')
    await expect(clock.run(a.connect('c'))).rejects.toMatchObject({ unsent: true })
    expect(owner.received).toEqual([])
  })

  it('shares one bounded attempt to connect', async () => {
    const { clock, network, a } = await twoEnds({}, { connectTimeoutMs: 300 })
    network.blackHole()
    const connecting = a.connect('c')
    expect(a.connect('c')).toBe(connecting)
    await expect(clock.run(connecting, 300)).rejects.toMatchObject({ unsent: true })
  })

  it.each([
    ['throws', () => Promise.reject(new Error('broke'))],
    ['answers with no reply', () => ({}) as never],
  ])('leaves a forward in doubt when the receiver %s', async (_name, receive) => {
    const { b, sendAll } = await twoEnds()
    await b.listen({ receive })
    expect(await sendAll(1)).toEqual(['in doubt after 2'])
  })

  it('takes an address once, until its holder has gone', async () => {
    const { network, b, open, sendAll } = await twoEnds()
    expect(() => open({ address: 'b' })).toThrow('in use')
    network.channel({ address: 'b' }).crash()
    expect(await sendAll(1)).toEqual(['OK after 2'])
    b.crash()
    expect(open({ address: 'b' }).address).toBe('b')
  })

  it('forgets a peer once its open forwards have ended', async () => {
    const { clock, a, send } = await twoEnds()
    const sent = send()
    a.forget('b')
    expect(await clock.run(sent)).toBe('OK after 2')
    expect(a.isConnected('b')).toBe(false)
  })
})

describe('closing', () => {
  it.each([
    ['answers what it has read', 500, 'OK after 52'],
    ['cuts what is still open after the timeout', 20, 'in doubt after 30'],
  ])('%s, and takes nothing new', async (_name, timeoutMs, end) => {
    const { clock, b, owner, send } = await twoEnds()
    owner.workMs = 50
    const first = send()
    await clock.advance(10)
    const [, ...ends] = await clock.run(Promise.all([b.close(timeoutMs), first, send()]))
    expect(ends).toEqual([end, 'unsent after 2'])
  })

  it('in a crash leaves open forwards in doubt, and later ones unsent', async () => {
    const { clock, b, owner, sendAll } = await twoEnds()
    owner.workMs = 50
    clock.setTimer(10, () => b.crash())
    expect([...(await sendAll(1)), ...(await sendAll(1))]).toEqual(['in doubt after 10', 'unsent after 2'])
  })

  it('fails its own forwards and connects, and leaves no timer or reservation', async () => {
    const { clock, network, a, sendAll } = await twoEnds({}, { streams: 1 })
    network.blackHole()
    const connected = a.connect('c').catch(() => 'failed')
    a.forget('c')
    clock.setTimer(10, () => void a.close(0))
    expect(await sendAll(2)).toEqual(['in doubt after 10', 'unsent after 10'])
    expect([clock.pendingTimers, a.reservations]).toEqual([0, 0])
    expect(await connected).toBe('failed')
  })
})
