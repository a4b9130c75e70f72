import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import {
  ACCOUNT,
  CARD,
  caughtUp,
  CheckpointClient,
  MAX_STAMP,
  named,
  parked,
  SHOP_ACCOUNT,
  THREE_KINDS,
} from './checkpoint-client.ts'

export const registrationChecks: LogChecks<'checkpoints'> = {
  async 'partitions that were never registered have no checkpoint'({ log, service }) {
    const client = new CheckpointClient(log, service)
    expect(await client.read()).toEqual({ checkpoints: [], setAside: [] })
    expect(await log.checkpoints.resume(client.key)).toBe(0)
    await client.claim('a', named(0, 0))
    expect(await client.read()).toEqual({ checkpoints: [], setAside: [] })
    await client.register()
    expect((await client.read([7, 2, 0])).checkpoints).toMatchObject([{ partition: 0 }, { partition: 2 }])
    expect(await client.read([])).toEqual({ checkpoints: [], setAside: [] })
  },

  async 'each kind gets a checkpoint for each partition, with a stamp and no worker'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 2)
    const empty = { offset: 0, stamp: expect.any(Number), worker: null, lastOffset: 0, nextTime: null }
    const names = range(3).flatMap((kind) => named(kind, 0, 1))
    expect((await client.read()).checkpoints).toEqual(names.map((name) => ({ ...name, ...empty })))
    expect((await client.each('stamp')).filter((stamp) => !Number.isInteger(stamp) || stamp > MAX_STAMP)).toEqual([])
  },

  async 'a registration does nothing if any of its kinds is registered'({ log, service }) {
    const client = await new CheckpointClient(log, service).register('start', 2)
    await client.move({ 0: 2 }, { setAside: [parked('a')] })
    const before = await client.read()
    await client.register('now', 3)
    const wider = await new CheckpointClient(log, service, THREE_KINDS).register()
    expect(await wider.read()).toEqual(before)
    const other = await new CheckpointClient(log, service, { kinds: [CARD] }).register()
    expect(await other.offsets()).toEqual([0, 0, 0])
  },

  async 'progress belongs to the kind, wherever a key lists it'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 1)
    await client.move([{ 0: 1 }, { 0: 2 }, { 0: 3 }], { setAside: [parked('a'), parked('b', { kind: 1 })] })
    const kinds = [SHOP_ACCOUNT, { context: 'shop', aggregate: 'card' }, ACCOUNT]
    expect(await new CheckpointClient(log, service, { kinds }).read()).toMatchObject({
      checkpoints: [
        { kind: 0, offset: 3 },
        { kind: 2, offset: 1 },
      ],
      setAside: [parked('a', { kind: 2 })],
    })
  },

  async 'a drop removes all that one name has stored, for every kind'({ log, service }) {
    const keys = [{}, { name: 'Balances' }, { service: `${service}-2` }]
    const clients = keys.map((key) => new CheckpointClient(log, service, { ...THREE_KINDS, ...key }))
    for (const client of clients) {
      await client.register('start', 1)
      await client.move([{ 0: 1 }, {}, { 0: 1 }], { setAside: [parked('a'), parked('a', { kind: 2 })] })
      await client.claim('a', named(2, 0))
    }
    const [, ...others] = await Promise.all(clients.map((client) => client.read()))
    expect(await log.checkpoints.drop(service, 'balances')).toBe(true)
    expect(await log.checkpoints.drop(service, 'balances')).toBe(false)
    expect(await Promise.all(clients.map((client) => client.read()))).toEqual([
      { checkpoints: [], setAside: [] },
      ...others,
    ])
    const checkpoints = range(3).map(() => ({ offset: 0, worker: null }))
    expect(await (await clients[0]!.register('start', 1)).read()).toMatchObject({ checkpoints, setAside: [] })
  },

  async 'a limit on open calls is a positive integer'({ log }) {
    expect(log.checkpoints.maxOpenCalls ?? 4).toSatisfy((limit: number) => Number.isInteger(limit) && limit > 0)
  },

  async 'nodes that register at once all succeed, and leave one checkpoint for each partition'({ log, service }) {
    const client = new CheckpointClient(log, service)
    await Promise.all(range(6).map(() => client.register('now', 256)))
    expect((await client.read()).checkpoints).toMatchObject(range(256).map((partition) => ({ partition, offset: 0 })))
  },

  async 'subscriptions that differ in any part of their key are fully apart'({ log, service }) {
    const differences = [
      { service: service.toUpperCase() },
      { kinds: [{ ...ACCOUNT, context: 'Bank' }] },
      { kinds: [{ ...ACCOUNT, aggregate: 'Account' }] },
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
    await client.move({ 0: 9 }, { caughtUp: caughtUp('b') })
    await client.claim('a', named(0, 0))
    await log.checkpoints.skip(client.key, parked('a', { position: 2 }), { position: 9, index: 0 })
    expect(await log.checkpoints.resume(client.key)).toBe(1)
    await client.rewind()
    expect(await Promise.all(others.map((other) => other.read()))).toEqual(before)
  },

  async 'names that look alike are different subscriptions'({ log, service }) {
    const keys = [
      ...AWKWARD_TEXTS.map((name) => ({ name })),
      { kinds: [{ ...ACCOUNT, aggregate: 'a/b' }], name: 'c' },
      { kinds: [{ ...ACCOUNT, aggregate: 'a' }], name: 'b/c' },
    ]
    const clients = keys.map((key) => new CheckpointClient(log, service, key))
    for (const [index, client] of clients.entries()) await (await client.register('start', 1)).move({ 0: index })
    for (const [index, client] of clients.entries()) expect(await client.offsets()).toEqual([index])
  },

  async 'checkpoints, claims and what is set aside outlast a close'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    await client.move({ 0: 4 }, { setAside: [parked('a')] })
    await client.claim('a', named(0, 0))
    const before = await client.read()
    await log.close()
    await log.open()
    expect(await client.read()).toEqual(before)
  },
}
