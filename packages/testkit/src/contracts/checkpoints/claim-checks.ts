import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { CARD, CheckpointClient, MAX_STAMP, named, parked, THREE_KINDS } from './checkpoint-client.ts'

export const claimChecks: LogChecks<'checkpoints'> = {
  async 'a claim takes and stamps the wanted checkpoints that are free, and leaves the others'({ log, service }) {
    const client = await new CheckpointClient(log, service).register('start', 4)
    await client.move({ 0: 5, 1: 5, 2: 5, 3: 5 }, { stamp: 1, setAside: [parked('a')] })
    await client.claim('a', named(0, 0), { stamp: 2 })
    await client.claim('b', named(0, 0, 1), { stamp: 3 })
    await client.claim('b', named(0, 0, 1, 2, 9), { stamp: 4 })
    expect(await client.each('worker')).toEqual(['a', 'b', 'b', null])
    expect(await client.each('stamp')).toEqual([2, 3, 4, 1])
    expect(await client.offsets()).toEqual([5, 5, 5, 5])
    expect(await client.setAside()).toEqual([parked('a')])
  },

  async 'a claim takes the wanted checkpoints of nodes that are gone'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    await client.claim('gone', named(0, 0, 1), { stamp: 1 })
    await client.claim('alive', named(0, 2), { stamp: 2 })
    await client.claim('new', named(0, 0, 2), { gone: ['unknown', 'gone'], stamp: 3 })
    expect(await client.each('worker')).toEqual(['new', 'gone', 'alive'])
    expect(await client.each('stamp')).toEqual([3, 1, 2])
  },

  async "a claim frees the node's unwanted checkpoints, of its own kinds alone"({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 2)
    await client.claim('a', [...named(0, 0, 1), ...named(1, 0), ...named(2, 1)])
    await client.claim('b', named(1, 1))
    await client.claim('a', [...named(0, 1), ...named(1, 0), ...named(2, 0)])
    expect(await client.each('worker')).toEqual([null, 'a', 'a', 'b', 'a', null])
    await new CheckpointClient(log, service, { kinds: [CARD] }).claim('a', [])
    expect(await client.each('worker')).toEqual([null, 'a', null, 'b', 'a', null])
  },

  async 'racing claims give each checkpoint to one node'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 64)
    const all = range(3).flatMap((kind) => named(kind, ...range(64)))
    const claims = range(4, 1).map(async (stamp) => {
      await client.claim(`node-${stamp}`, stamp % 2 ? all : all.toReversed(), { stamp })
      return (await client.read()).checkpoints.filter(({ worker }) => worker === `node-${stamp}`)
    })
    const taken = (await Promise.all(claims)).flat()
    expect(taken).toHaveLength(all.length)
    expect((await client.read()).checkpoints).toEqual(
      taken.toSorted((a, b) => a.kind - b.kind || a.partition - b.partition),
    )
    expect(taken.filter(({ worker, stamp }) => worker !== `node-${stamp}`)).toEqual([])
  },

  async 'a commit goes by stamps alone, and claims outlast commits and rewinds'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const early = await client.change({ 0: 1 })
    await client.claim('a', named(0, 0), { stamp: early.stamp })
    await client.claim('b', named(0, 1))
    expect(await client.commit(early)).toBe('stale')
    await client.move({ 0: 1, 1: 1, 2: 1 })
    expect(await client.each('worker')).toEqual(['a', 'b', null])
    await client.rewind()
    expect(await client.each('worker')).toEqual(['a', 'b', null])
  },

  async 'node names that look alike are different workers'({ log, service }) {
    const client = await new CheckpointClient(log, service).register('start', AWKWARD_TEXTS.length)
    for (const [partition, node] of AWKWARD_TEXTS.entries()) await client.claim(node, named(0, partition))
    expect(await client.each('worker')).toEqual(AWKWARD_TEXTS)
    await client.claim('heir', named(0, ...AWKWARD_TEXTS.keys()), { gone: AWKWARD_TEXTS.filter((_, at) => at % 2) })
    expect(await client.each('worker')).toEqual(AWKWARD_TEXTS.map((node, at) => (at % 2 ? 'heir' : node)))
  },

  async "a summary adds up a node's checkpoints by name, over all kinds"({ log, service }) {
    const summarize = async (node: string) =>
      (await log.checkpoints.summarize(service, node)).toSorted((a, b) => (a.name < b.name ? -1 : 1))
    const start = (changes: object) => new CheckpointClient(log, service, changes).register()
    const [balances, mails, elsewhere] = [
      await start(THREE_KINDS),
      await start({ name: 'mails' }),
      await start({ service: `${service}-2` }),
    ]
    await start({ name: 'unclaimed' })
    const setAside = [
      parked('own'),
      parked('own-too'),
      parked('own', { kind: 2, partition: 1 }),
      parked('retrying', { parked: false }),
      parked('of-b', { kind: 1 }),
      parked('of-nobody', { partition: 2 }),
    ]
    await balances.move([{ 0: 1, 2: 1 }, { 0: 1 }, { 1: 1 }], { setAside })
    await balances.claim('a', [...named(0, 0, 1), ...named(2, 1)], { stamp: MAX_STAMP })
    await balances.claim('b', named(1, 0), { stamp: 5 })
    for (const client of [mails, elsewhere]) await client.claim('a', named(0, 0), { stamp: 0 })
    expect(await summarize('a')).toEqual([
      { name: 'balances', checkpoints: 3, stampSum: 3 * MAX_STAMP, parked: 3 },
      { name: 'mails', checkpoints: 1, stampSum: 0, parked: 0 },
    ])
    expect(await summarize('b')).toEqual([{ name: 'balances', checkpoints: 1, stampSum: 5, parked: 1 }])
    expect(await summarize('nobody')).toEqual([])
  },
}
