import { describe, expect, it } from 'vitest'
import { never, senderAndOwner } from '../testing/chat-cluster.ts'

const UNKNOWN = { status: 'unknown', code: 'UNKNOWN' }
const BUSY = { status: 'not-executed', code: 'BUSY' }
const WAIT_TIMEOUT = { status: 'not-executed', code: 'WAIT_TIMEOUT' } as const

describe('a forward', () => {
  it('starts its deadline only once it is connected', async () => {
    const { cluster, clock, network, sender, owner, link, command } = await senderAndOwner({ forwardTimeoutMs: 100 })
    network.cut(link)()
    network.delay(500, { ...link, times: 1 })
    const connectedAt = clock.now() + 502
    expect(await sender.send(command)).toMatchObject({ value: 'b' })
    expect(cluster.runs[0]!.deadline - owner.process.originMs).toBe(connectedAt + 100)
  })

  it.each([
    [1000, 900],
    [50_000, 48_000],
  ])('ends the wait of a %i ms timeout at %i ms: a tenth early, at most the grace', async (timeoutMs, waitMs) => {
    const { cluster, sender, owner, command } = await senderAndOwner()
    const now = owner.process.now()
    await sender.send(command, { timeoutMs })
    expect(cluster.runs[0]!.deadline).toBe(now + waitMs)
  })

  it('gets a stream in order of arrival', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner({ channel: { streams: 1 } })
    owner.execute = cluster.slow(10)
    const ids = ['1', '2', '3', '4', '5']
    await clock.run(Promise.all(ids.map((requestId) => sender.api.route({ ...command, requestId }))))
    expect(cluster.runs.map((run) => run.requestId)).toEqual(ids)
    expect(cluster.runs[4]!.at - cluster.runs[0]!.at).toBe(48)
  })
})

describe('a forward that is not sent by its deadline runs nowhere', () => {
  const cases = [
    ['WAIT_TIMEOUT when its wait has run out', {}, WAIT_TIMEOUT],
    ['BUSY when its wait has not', { forwardTimeoutMs: 100 }, BUSY],
  ] as const

  it.each(cases)('behind other forwards: %s', async (_name, options, expected) => {
    const { cluster, sender, owner, command } = await senderAndOwner({ ...options, channel: { streams: 1 } })
    owner.execute = cluster.slow(1500)
    const first = sender.api.route({ ...command, requestId: 'first' })
    expect(await sender.send(command, { timeoutMs: 1000 })).toMatchObject(expected)
    await cluster.advance(5000)
    expect(await first).toMatchObject({ status: 'committed' })
    expect(cluster.runs).toMatchObject([{ requestId: 'first' }])
    expect(sender.channel.reservations).toBe(0)
  })

  it.each(cases)('against the peer’s stream limit: %s', async (_name, options, expected) => {
    const { cluster, network, sender, command } = await senderAndOwner(options)
    network.capStreams(0)
    expect(await sender.send(command, { timeoutMs: 1000 })).toMatchObject(expected)
    expect(cluster.runs).toEqual([])
  })

  it.each([
    [...cases[0], 920],
    [...cases[1], 120],
  ] as const)('nor does one that is refused after it: %s', async (_name, options, expected, delayMs) => {
    const { cluster, network, sender, link, command } = await senderAndOwner(options)
    network.delay(delayMs, link)
    expect(await sender.send(command, { timeoutMs: 1000 })).toMatchObject(expected)
    expect(cluster.runs).toEqual([])
  })
})

describe('a forward that was sent', () => {
  it('takes an answer that comes after its deadline and within the grace', async () => {
    const { cluster, sender, owner, command } = await senderAndOwner({ forwardTimeoutMs: 100 })
    owner.execute = cluster.slow(2050)
    expect(await sender.send(command)).toMatchObject({ status: 'committed' })
  })

  it.each([
    ['WAIT_TIMEOUT at the end of its wait', {}, WAIT_TIMEOUT],
    ['BUSY at an earlier forwardTimeoutMs', { forwardTimeoutMs: 100 }, BUSY],
  ])('reports the owner’s withdrawal as %s, and does not run it', async (_name, options, expected) => {
    const { cluster, sender, owner, command } = await senderAndOwner(options)
    owner.execute = (_command, { deadline }) => cluster.sleep(deadline - owner.process.now()).then(() => WAIT_TIMEOUT)
    expect(await sender.send(command, { timeoutMs: 1000 })).toMatchObject(expected)
    expect(cluster.places()).toEqual(['b held'])
  })

  it.each([
    ['drop', 'before-delivery', []],
    ['drop', 'after-delivery', ['b held']],
    ['reset', 'before-delivery', []],
    ['reset', 'after-delivery', ['b held']],
  ] as const)('is UNKNOWN after a %s %s, and never runs on the sender', async (fault, moment, places) => {
    const { cluster, network, sender, owner, command } = await senderAndOwner({ forwardTimeoutMs: 100 })
    network[fault](moment)
    expect(await sender.send(command)).toMatchObject({ ...UNKNOWN, message: expect.stringContaining(owner.address) })
    await cluster.advance(15_000)
    expect(cluster.places()).toEqual(places)
  })

  it('ends at its deadline plus the grace when no reply comes', async () => {
    const { clock, network, sender, command } = await senderAndOwner({ forwardTimeoutMs: 100 })
    network.drop('after-delivery')
    const start = clock.now()
    await sender.send(command)
    expect(clock.now() - start).toBe(2100)
    expect(sender.status().inFlight.sent).toBe(0)
  })

  it('is UNKNOWN when its owner is killed, and later commands commit with no error', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner()
    owner.execute = never
    const result = sender.api.route(command)
    await cluster.until(() => cluster.runs.length === 1)
    owner.kill()
    expect(await clock.run(result)).toMatchObject(UNKNOWN)
    await sender.send(command)
    await cluster.settle()
    await sender.send(command)
    expect(cluster.places()).toEqual(['b held', 'a not-held', 'a held'])
  })
})

describe('a call’s timeout', () => {
  it.each(['command', 'ownCommand'] as const)('gives UNKNOWN for a %s that is still running', async (which) => {
    const pair = await senderAndOwner({ execute: never, timeoutMs: 700 }, { execute: never })
    const start = pair.clock.now()
    expect(await pair.sender.send(pair[which])).toMatchObject(UNKNOWN)
    expect(pair.clock.now() - start).toBe(700)
  })
})

describe('the routes', () => {
  it('are read again after a failed forward, once for many failures', async () => {
    const { cluster, clock, network, sender, command } = await senderAndOwner()
    await cluster.until(() => sender.leases.count('routes', clock.now()) === 1)
    await cluster.advance(100)
    const since = clock.now()
    await sender.send(command)
    await cluster.advance(100)
    expect(sender.leases.count('routes', since)).toBe(0)
    network.reset('before-delivery')
    await clock.run(Promise.all(Array.from({ length: 200 }, () => sender.api.route(command))))
    await cluster.advance(100)
    // Those that fail while the first read is under way share a second.
    expect(sender.leases.count('routes', since)).toBeOneOf([1, 2])
  })

  it('are read again after a forward that got no stream', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner({ channel: { streams: 1 } })
    owner.execute = never
    void sender.api.route(command)
    await cluster.until(() => sender.leases.count('routes', clock.now()) === 1)
    const since = clock.now() + 1
    await sender.send(command, { timeoutMs: 100 })
    await cluster.advance(100)
    expect(sender.leases.count('routes', since)).toBe(1)
  })
})

describe('a read', () => {
  it('runs on the owner, and needs no type', async () => {
    const { cluster, sender, command } = await senderAndOwner()
    await sender.send({ ...command, type: undefined as never, kind: 'read' })
    expect(cluster.places()).toEqual(['b held'])
  })

  it.each(['drop', 'reset'] as const)('runs here, within its timeout, after a %s of its reply', async (fault) => {
    const { cluster, network, sender, command } = await senderAndOwner()
    network[fault]('after-delivery')
    expect(await sender.send({ ...command, kind: 'read' }, { timeoutMs: 1000 })).toMatchObject({ value: 'a' })
    expect(cluster.places()).toEqual(['b held', 'a not-held'])
    expect(sender.degraded).toEqual(['read-unanswered'])
  })

  it('runs nowhere when it gets no stream', async () => {
    const { cluster, sender, command } = await senderAndOwner({ channel: { streams: 1 } }, { execute: never })
    void sender.api.route({ ...command, requestId: 'first' })
    expect(await sender.send({ ...command, kind: 'read' }, { timeoutMs: 1000 })).toMatchObject(WAIT_TIMEOUT)
    expect(cluster.runs).toMatchObject([{ requestId: 'first' }])
  })
})
