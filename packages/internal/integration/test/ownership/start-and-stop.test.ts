import { describe, expect, it } from 'vitest'
import { commandIn, never, senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'

const NOTHING = { members: [], leases: [] }

describe('a start that fails names the cause and leaves nothing behind', () => {
  it('with another partition count', async () => {
    const cluster = new ChatCluster()
    await cluster.clock.run((await cluster.start()).stop())
    const node = cluster.create({ partitions: 32 })
    await expect(cluster.start(node)).rejects.toThrow(/has 16 partitions in this store.*partitions: 32/)
    expect([node.leases.count('renew'), node.leases.count('close'), cluster.clock.pendingTimers]).toEqual([0, 1, 0])
    await cluster.start({ channel: { address: node.address } })
  })

  const steps = ['open', 'fixPartitions', 'renew', 'routes', 'acquire'] as const
  it.each(steps.flatMap((only) => [['fail', only] as const, ['hang', only] as const]))(
    'when the store is made to %s at %s',
    async (how, only) => {
      const cluster = new ChatCluster()
      const node = cluster.create()
      node.leases[how]({ only })
      await expect(cluster.start(node)).rejects.toThrow(how === 'fail' ? 'the database is down' : 'no answer within')
      expect(cluster.clock.pendingTimers).toBe(0)
      expect(node.leases.count('close')).toBe(only === 'open' ? 0 : 1)
      expect(await cluster.store.leases.routes('chat')).toEqual(NOTHING)
      await cluster.start({ channel: { address: node.address } })
    },
  )

  it('when the store opens only after the node has given up', async () => {
    const cluster = new ChatCluster()
    const node = cluster.create()
    node.leases.delay(70_000, { only: 'open' })
    await expect(cluster.start(node)).rejects.toThrow('no answer within')
    await cluster.advance(20_000)
    expect(node.leases.count('close')).toBe(1)
  })

  it('when the address is in use', async () => {
    const { cluster, sender, owner, command } = await senderAndOwner()
    await expect(cluster.start({ channel: { address: owner.address } })).rejects.toThrow('b:1 is in use')
    expect(await sender.send(command)).toMatchObject({ value: 'b' })
  })
})

describe('a stop', () => {
  it('answers the open commands, local, sent and received, and new ones with CLOSING', async () => {
    const { cluster, clock, sender, owner, command, ownCommand } = await senderAndOwner()
    sender.execute = owner.execute = cluster.slow(3000)
    const open = [sender.api.route(command), sender.api.route(ownCommand), owner.api.route(ownCommand)]
    await cluster.until(() => cluster.runs.length === 3)
    const stopped = sender.stop()
    expect(await sender.send(ownCommand)).toMatchObject({ status: 'not-executed', code: 'CLOSING' })
    expect(sender.status().ready).toBe(false)
    await clock.run(stopped)
    expect((await clock.run(Promise.all(open))).map((result) => result.code)).toEqual(['OK', 'OK', 'OK'])
  })

  it('listens until its peers have read the routes again', async () => {
    const { cluster, clock, sender, owner } = await senderAndOwner()
    const stopped = owner.stop()
    await cluster.until(() => owner.leases.count('leave') === 1)
    const leftAt = clock.now()
    await clock.run(stopped)
    expect(sender.leases.count('routes', leftAt)).toBeGreaterThan(0)
    expect(sender.status().members).toHaveLength(1)
  })

  it('leaves no row, timer or reservation, and may be called twice', async () => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner()
    await sender.send(command)
    await clock.run(Promise.all([sender.stop(), sender.stop(), owner.stop()]))
    expect(await cluster.store.leases.routes('chat')).toEqual(NOTHING)
    expect([clock.pendingTimers, sender.channel.reservations, sender.leases.count('close')]).toEqual([0, 0, 1])
    expect([...sender.log, ...owner.log]).toEqual([])
  })

  it('tells exactly what became of commands that outlast drainTimeoutMs', async () => {
    const options = { execute: never, timeoutMs: 600_000, channel: { streams: 1 } }
    const { cluster, clock, sender, owner, command, ownCommand } = await senderAndOwner(options, options)
    const open = [ownCommand, command, command].map((each) => sender.api.route(each))
    await clock.run(sender.stop(), 12_000)
    expect((await Promise.all(open)).map((result) => result.code)).toEqual(['UNKNOWN', 'UNKNOWN', 'CLOSING'])
    await clock.run(owner.stop(), 12_000)
    await cluster.advance(10)
    expect([clock.pendingTimers, sender.channel.reservations]).toEqual([0, 0])
  })

  it('leaves no timer of a retry that was pausing', async () => {
    const cluster = new ChatCluster({ execute: () => ({ status: 'not-executed', code: 'BUSY' }) })
    const node = await cluster.start()
    const result = node.api.route(commandIn(0), { retry: true })
    await cluster.advance(2000)
    await cluster.clock.run(node.stop())
    expect(cluster.clock.pendingTimers).toBe(0)
    expect(await result).toMatchObject({ code: 'CLOSING' })
  })

  it.each(['fail', 'hang'] as const)('ends, and leaves no timer, although all store calls %s', async (how) => {
    const cluster = new ChatCluster()
    const node = await cluster.start()
    node.leases[how]()
    await cluster.clock.run(node.stop(), 20_000)
    expect(cluster.clock.pendingTimers).toBe(0)
    expect(node.log.map((line) => line.kind)).toContain('stop-failed')
  })

  it('is not undone by a slow renewal that was under way', async () => {
    const { cluster, clock, sender, owner } = await senderAndOwner()
    owner.leases.delay(500, { only: 'renew', times: 1 })
    await cluster.until(() => owner.leases.count('renew', clock.now()) === 1)
    await clock.run(owner.stop())
    expect((await cluster.store.leases.routes('chat')).members).toMatchObject([{ node: sender.api.id }])
    expect(sender.held()).toHaveLength(16)
  })

  it.each([
    ['throws', () => Promise.reject(new Error('no flush'))],
    ['never returns', never],
  ])('closes the store although onStop %s', async (_name, onStop) => {
    const cluster = new ChatCluster({ onStop })
    const node = await cluster.start()
    await cluster.clock.run(node.stop(), 11_000)
    expect([node.leases.count('close'), cluster.clock.pendingTimers]).toEqual([1, 0])
  })
})
