import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { range } from '../samples.ts'
import { caughtUp, CheckpointClient, CountedWrites, MAX_STAMP, parked, THREE_KINDS } from './checkpoint-client.ts'

export const commitChecks: LogChecks<'checkpoints'> = {
  async 'a commit moves its checkpoints, gives them its stamp, and runs its writes once'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const [before, writes] = [await client.each('stamp'), new CountedWrites()]
    const change = await client.change({ 0: 2 ** 40, 2: 0 }, { stamp: MAX_STAMP, setAside: [parked('a'), parked('b')] })
    expect(await client.commit(change, writes)).toBe('committed')
    expect(await client.offsets()).toEqual([2 ** 40, 0, 0])
    expect(await client.each('stamp')).toEqual([MAX_STAMP, before[1], MAX_STAMP])
    expect(writes.calls).toBe(1)
    await client.move({ 2: 0 }, { stamp: 0 })
    expect(await client.each('stamp')).toEqual([MAX_STAMP, before[1], 0])
  },

  async 'one commit moves checkpoints of several kinds and contexts'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 2)
    const setAside = [parked('a'), parked('a', { kind: 1, partition: 1 }), parked('a', { kind: 2, position: 9 })]
    await client.move([{ 0: 1 }, { 1: 2 }, { 0: 3, 1: 4 }], { setAside })
    expect(await client.offsets()).toEqual([1, 0, 0, 2, 3, 4])
    expect(await client.setAside()).toEqual(setAside)
    await client.move([{ 0: 1 }, { 1: 2 }, { 0: 3 }], { caughtUp: [{ kind: 2, id: 'a' }] })
    expect(await client.setAside()).toEqual(setAside.slice(0, 2))
  },

  async 'one stale stamp changes nothing, and the writes do not run'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 2)
    const writes = new CountedWrites()
    const everywhere = range(3).map(() => ({ 0: 7, 1: 7 }))
    for (const { kind, partition } of (await client.read()).checkpoints) {
      const change = await client.change(everywhere, { setAside: [parked('new')], caughtUp: caughtUp('old-0') })
      const offsets = range(3).map((each) => (each === kind ? { [partition]: 0 } : {}))
      await client.move(offsets, { setAside: [parked(`old-${partition}`, { kind, partition })] })
      const before = await client.read()
      expect([await client.commit(change), await client.commit(change, writes)]).toEqual(['stale', 'stale'])
      expect(await client.read()).toEqual(before)
    }
    expect(writes.calls).toBe(0)
  },

  async 'a commit for a partition or kind without a checkpoint is stale'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const change = await client.change({ 0: 1 })
    const wider = new CheckpointClient(log, service, THREE_KINDS)
    for (const missing of [{ partition: 3 }, { kind: 1 }]) {
      const checkpoints = [...change.checkpoints, { ...change.checkpoints[0]!, ...missing }]
      expect(await wider.commit({ ...change, checkpoints })).toBe('stale')
    }
    expect(await new CheckpointClient(log, service, { name: 'unknown' }).commit(change)).toBe('stale')
    expect(await wider.offsets()).toEqual([0, 0, 0])
  },

  async 'of racing commits one wins, in whatever order they name their checkpoints'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 64)
    // A store may have a path of its own for a single checkpoint.
    for (const [count, isJoined] of [1, 192].flatMap((n) => [[n, true] as const, [n, false] as const])) {
      const stored = (await client.read()).checkpoints.slice(0, count)
      const rivals = range(4, stored[0]!.offset + 1).map((offset) => {
        const moves = stored.map(({ kind, partition, stamp }) => ({ kind, partition, stamp, offset, tokenSum: 0 }))
        const checkpoints = offset % 2 ? moves : moves.toReversed()
        const change = { checkpoints, stamp: 1000 + offset, setAside: [], caughtUp: [] }
        return { offset, change, writes: isJoined ? new CountedWrites() : undefined }
      })
      const outcomes = await Promise.all(rivals.map(({ change, writes }) => client.commit(change, writes)))
      expect(outcomes.toSorted()).toEqual(['committed', 'stale', 'stale', 'stale'])
      const winner = rivals[outcomes.indexOf('committed')]!
      expect((await client.offsets()).slice(0, count)).toEqual(Array(count).fill(winner.offset))
      expect(rivals.filter(({ writes }) => writes?.calls)).toEqual(isJoined ? [winner] : [])
    }
  },

  async 'a rewind goes back to 0, forgets what is set aside, and gives every checkpoint its stamp'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register()
    const setAside = [parked('a'), parked('b', { kind: 2, partition: 1, parked: false })]
    await client.move([{ 0: 4 }, {}, { 1: 2 }], { setAside })
    const [writes, late] = [new CountedWrites(), await client.change({ 2: 1 })]
    expect(await client.rewind(writes)).toBe('committed')
    expect(writes.calls).toBe(1)
    expect(await client.commit(late)).toBe('stale')
    const checkpoints = range(9).map(() => ({ offset: 0, stamp: MAX_STAMP }))
    expect(await client.read()).toMatchObject({ checkpoints, setAside: [] })
  },

  async 'a rewind registers the kinds that are missing'({ log, service }) {
    await (await new CheckpointClient(log, service).register()).move({ 0: 4 })
    for (const name of ['balances', 'never-registered']) {
      const client = new CheckpointClient(log, service, { ...THREE_KINDS, name })
      expect(await client.rewind()).toBe('committed')
      expect((await client.read()).checkpoints).toMatchObject(
        range(9).map((index) => ({ kind: Math.floor(index / 3), partition: index % 3, offset: 0, stamp: MAX_STAMP })),
      )
    }
  },
}
