import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { range } from '../samples.ts'
import { CheckpointClient, CountedWrites, parked } from './checkpoint-client.ts'

export const commitChecks: LogChecks<'checkpoints'> = {
  async 'a commit moves its checkpoints, raises their stamps by one, and runs its writes once'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const [before, writes] = [await client.read(), new CountedWrites()]
    const change = await client.change({ 0: 2 ** 40, 2: 0 }, { setAside: [parked('a'), parked('b')] })
    expect(await client.commit(change, writes)).toBe('committed')
    expect(await client.offsets()).toEqual([2 ** 40, 0, 0])
    expect(await client.risesSince(before)).toEqual([1, 0, 1])
    expect(writes.calls).toBe(1)
  },

  async 'one stale stamp changes nothing, and the writes do not run'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const writes = new CountedWrites()
    for (const partition of range(3)) {
      const change = await client.change({ 0: 7, 1: 7, 2: 7 }, { setAside: [parked('new')], caughtUp: ['old-0'] })
      await client.move({ [partition]: 0 }, { setAside: [parked(`old-${partition}`, { partition })] })
      const before = await client.read()
      expect([await client.commit(change), await client.commit(change, writes)]).toEqual(['stale', 'stale'])
      expect(await client.read()).toEqual(before)
    }
    expect(writes.calls).toBe(0)
  },

  async 'a commit for a partition without a checkpoint is stale'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const change = await client.change({ 0: 1 })
    const checkpoints = [...change.checkpoints, { ...change.checkpoints[0]!, partition: 3 }]
    expect(await client.commit({ ...change, checkpoints })).toBe('stale')
    expect(await new CheckpointClient(log, service, { name: 'unknown' }).commit(change)).toBe('stale')
    expect(await client.offsets()).toEqual([0, 0, 0])
  },

  async 'of racing commits one wins, in whatever order they name their partitions'({ log, service }) {
    const client = await new CheckpointClient(log, service).register('start', 256)
    // A store may have a path of its own for a single partition.
    for (const [count, isJoined] of [1, 256].flatMap((n) => [[n, true] as const, [n, false] as const])) {
      const change = await client.change(Object.fromEntries(range(count).map((partition) => [partition, 0])))
      const rivals = range(4, 1).map((offset) => {
        const checkpoints = change.checkpoints.map((checkpoint) => ({ ...checkpoint, offset }))
        const writes = isJoined ? new CountedWrites() : undefined
        return { offset, writes, checkpoints: offset % 2 ? checkpoints : checkpoints.toReversed() }
      })
      const outcomes = await Promise.all(
        rivals.map(({ checkpoints, writes }) => client.commit({ ...change, checkpoints }, writes)),
      )
      expect(outcomes.toSorted()).toEqual(['committed', 'stale', 'stale', 'stale'])
      const winner = rivals[outcomes.indexOf('committed')]!
      expect((await client.offsets()).slice(0, count)).toEqual(Array(count).fill(winner.offset))
      expect(rivals.filter(({ writes }) => writes?.calls)).toEqual(isJoined ? [winner] : [])
    }
  },

  async 'writes that throw change nothing, and the same error comes back'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    await client.move({ 0: 1 }, { setAside: [parked('old')] })
    const before = await client.read()
    const change = await client.change({ 0: 5, 1: 5 }, { setAside: [parked('new')], caughtUp: ['old'] })
    for (const error of [new RangeError('The read model is full'), 'a text', undefined]) {
      let calls = 0
      const run = (): never => {
        calls++
        throw error
      }
      const writes = { run, timeoutMs: 20_000 }
      for (const outcome of [await client.commit(change, writes), await log.checkpoints.rewind(client.key, writes)]) {
        expect(outcome).toHaveProperty('error')
        expect(typeof outcome === 'object' && outcome.error).toBe(error)
      }
      expect(calls).toBe(2)
      expect(await client.read()).toEqual(before)
    }
    expect(await client.commit(change)).toBe('committed')
  },

  async 'a rewind goes back to 0, forgets what is set aside, and makes every earlier stamp stale'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    await client.move({ 0: 4, 1: 2 }, { setAside: [parked('a'), parked('b', { partition: 1, parked: false })] })
    const [before, writes, late] = [await client.read(), new CountedWrites(), await client.change({ 2: 1 })]
    expect(await log.checkpoints.rewind(client.key, writes)).toBe('committed')
    expect(writes.calls).toBe(1)
    expect(await client.risesSince(before)).toEqual([1, 1, 1])
    expect(await client.commit(late)).toBe('stale')
    expect(await client.read()).toMatchObject({ checkpoints: range(3).map(() => ({ offset: 0 })), setAside: [] })
  },
}
