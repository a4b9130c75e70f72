import { expect } from 'vitest'
import { appendOf, row, rows, type LogChecks } from '../log/log-client.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { CheckpointClient, CountedWrites, parked } from './checkpoint-client.ts'

export const registrationChecks: LogChecks<'checkpoints'> = {
  async 'partitions that were never registered have no checkpoint'({ log, service }) {
    const client = new CheckpointClient(log, service)
    expect(await client.read()).toEqual({ checkpoints: [], setAside: [] })
    expect(await log.checkpoints.resume(client.key)).toBe(0)
    await client.register()
    expect((await client.read([7, 2, 0])).checkpoints).toMatchObject([{ partition: 0 }, { partition: 2 }])
    expect(await client.read([])).toEqual({ checkpoints: [], setAside: [] })
  },

  async 'nodes that register at once all succeed, and leave one checkpoint for each partition'({ log, service }) {
    const client = new CheckpointClient(log, service)
    await Promise.all(range(6).map(() => client.register('now', 256)))
    expect((await client.read()).checkpoints).toMatchObject(range(256).map((partition) => ({ partition, offset: 0 })))
  },

  async 'subscriptions that differ in any part of their key are fully apart'({ log, service }) {
    const differences = [
      { service: service.toUpperCase() },
      { context: 'Bank' },
      { aggregate: 'Account' },
      { name: 'Balances' },
    ]
    const others = differences.map((changes) => new CheckpointClient(log, service, changes))
    const client = new CheckpointClient(log, service)
    for (const [index, each] of [client, ...others].entries()) {
      await each.register()
      await each.move({ 0: index + 1 }, { setAside: [parked('a', { position: index + 1 }), parked('b')] })
    }
    const before = await Promise.all(others.map((other) => other.read()))
    expect(before.map(({ setAside }) => setAside[0]?.position)).toEqual([2, 3, 4, 5])
    await client.move({ 0: 9 }, { caughtUp: ['b'] })
    expect(await log.checkpoints.resume(client.key)).toBe(1)
    await log.checkpoints.rewind(client.key, new CountedWrites())
    expect(await Promise.all(others.map((other) => other.read()))).toEqual(before)
  },

  async 'names that look alike are different subscriptions'({ log, service }) {
    const keys = [
      ...AWKWARD_TEXTS.map((name) => ({ name })),
      { aggregate: 'a/b', name: 'c' },
      { aggregate: 'a', name: 'b/c' },
    ]
    const clients = keys.map((key) => new CheckpointClient(log, service, key))
    for (const [index, client] of clients.entries()) await (await client.register('start', 1)).move({ 0: index })
    for (const [index, client] of clients.entries()) expect(await client.offsets()).toEqual([index])
  },

  async 'checkpoints and what is set aside outlast a close'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    await client.move({ 0: 4 }, { setAside: [parked('a')] })
    const before = await client.read()
    await log.close()
    await log.open()
    expect(await client.read()).toEqual(before)
  },
}

export const startOffsetChecks: LogChecks<'checkpoints' | 'feed'> = {
  async 'a subscription starts at 0 or at the newest row, and sees the log grow'({ log, service, client: writer }) {
    await writer.append(writer.stream('a'), ...rows(2))
    await writer.append(writer.stream('b', { aggregate: 'card' }), row(1))
    await writer.append(writer.stream('c', { partition: 2 }), row(1))
    await writer.append(writer.stream('d', { partition: 1, context: 'other' }), row(1))
    await writer.append(writer.stream('e', { partition: 1, service: `${service}-2` }), row(1))
    const early = await new CheckpointClient(log, service, { name: 'early' }).register('start')
    const late = await new CheckpointClient(log, service, { name: 'late' }).register('now')
    await writer.append(writer.stream('a'), row(3))
    expect(await early.offsets()).toEqual([0, 0, 0])
    expect(await late.offsets()).toEqual([3, 0, 1])
    expect((await late.read()).checkpoints.map(({ lastOffset }) => lastOffset)).toEqual([4, 0, 1])
  },

  async 'registering again only adds the checkpoints that are missing'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register('start', 2)
    await log.append(range(3).map((partition) => appendOf(writer.stream(`in-${partition}`, { partition }), rows(4))))
    await client.move({ 0: 2 }, { setAside: [parked('a')] })
    const before = await client.read()
    await client.register('start', 2)
    await client.register('now', 3)
    expect(await client.read([0, 1])).toEqual(before)
    expect(await client.offsets()).toEqual([2, 0, 4])
  },
}
