import type { EventLog, PartitionRow } from '@wow/kernel'
import { expect } from 'vitest'
import type { Checks } from '../contract.ts'
import { range } from '../samples.ts'
import { LogClient, row, rows } from './log-client.ts'

function offsets(read: readonly PartitionRow[]): number[] {
  return read.map(({ offset }) => offset)
}

export const partitionChecks: Checks<EventLog> = {
  async 'a partition lists the rows of its aggregates in commit order'(log, service) {
    const client = new LogClient(log, service)
    const [z, a] = [client.stream('z'), client.stream('a', { aggregate: 'card' })]
    await client.append(z, row(1))
    await client.append(a, ...rows(2))
    await client.append(z, row(2, { time: 0 }))
    expect(await client.partitionOf(z)).toEqual([
      { ...row(1), aggregate: 'account', id: 'z', offset: 1 },
      { ...row(1), aggregate: 'card', id: 'a', offset: 2 },
      { ...row(2), aggregate: 'card', id: 'a', offset: 3 },
      { ...row(2, { time: 0 }), aggregate: 'account', id: 'z', offset: 4 },
    ])
  },

  async 'each partition counts its own offsets'(log, service) {
    const client = new LogClient(log, service)
    const streams = [0, 4095, 1].map((partition) => client.stream(`in-${partition}`, { partition }))
    for (const first of [1, 3]) await log.append(streams.map((stream) => ({ stream, rows: rows(2, first) })))
    for (const stream of streams) {
      expect(await client.partitionOf(stream)).toMatchObject(range(4, 1).map((offset) => ({ id: stream.id, offset })))
    }
  },

  async 'a conflict leaves no gap in the offsets'(log, service) {
    const client = new LogClient(log, service)
    const loser = client.stream('loser')
    await client.append(loser, row(1))
    const losing = { stream: loser, rows: [row(2), row(3, { requestId: 'request-1' })] }
    await log.append([
      { stream: client.stream('before'), rows: rows(2) },
      losing,
      { stream: client.stream('next'), rows: rows(2) },
    ])
    await log.append([losing])
    await client.append(loser, row(2))
    const read = await client.partitionOf(loser)
    expect(offsets(read)).toEqual(range(6, 1))
    expect(read.map(({ id }) => id).sort()).toEqual(['before', 'before', 'loser', 'loser', 'next', 'next'])
  },

  async 'a partition is read in pages from any offset'(log, service) {
    const client = new LogClient(log, service)
    const [stream, elsewhere] = [client.stream('a'), client.stream('b', { partition: 1 })]
    for (const round of range(7)) {
      await log.append([stream, elsewhere].map((each) => ({ stream: each, rows: rows(10, 10 * round + 1) })))
    }
    const all = rows(70).map((each) => ({ id: 'a', position: each.position, offset: each.position }))
    for (const maxRows of [1, 33]) {
      for (const after of range(72)) {
        expect(await client.partitionOf(stream, after, maxRows)).toMatchObject(all.slice(after, after + maxRows))
      }
    }
  },

  async 'a reader that follows racing writers misses no row'(log, service) {
    const client = new LogClient(log, service)
    const streams = ['a', 'b', 'c', 'd'].map((id) => client.stream(id))
    const followed: PartitionRow[] = []
    const follow = async () => followed.push(...(await client.partitionOf(streams[0]!, followed.at(-1)?.offset)))
    for (const next of rows(10)) {
      const appends = streams.map((stream) => client.append(stream, next))
      await Promise.all([Promise.race(appends).then(follow), ...appends])
    }
    await follow()
    expect(offsets(followed)).toEqual(range(40, 1))
    for (const { id } of streams) expect(followed.filter((each) => each.id === id)).toMatchObject(rows(10))
  },
}
