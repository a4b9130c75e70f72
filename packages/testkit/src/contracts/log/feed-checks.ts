import type { PartitionRow } from '@wow/kernel'
import { expect } from 'vitest'
import { range } from '../samples.ts'
import { appendOf, heavyHistories, ROOMY, row, rows, type LogChecks } from './log-client.ts'

function offsets(read: readonly PartitionRow[]): number[] {
  return read.map(({ offset }) => offset)
}

function places(read: readonly PartitionRow[]): string[] {
  return read.map(({ id, offset }) => `${id} ${offset}`)
}

export const feedChecks: LogChecks<'feed'> = {
  async 'a partition lists the rows of its aggregates in commit order'({ client }) {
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

  async "an append gives the offset of each aggregate's first row, which the others follow"({ log, client }) {
    const streams = range(6).map((index) => client.stream(`id-${5 - index}`, { partition: index % 2 }))
    await client.append(streams[2]!, row(1))
    const outcomes = await log.append(streams.map((stream) => appendOf(stream, rows(3))))
    expect(outcomes[2]).toBe('conflict')
    for (const index of [0, 1, 3, 4, 5]) {
      const stream = streams[index]!
      const own = (await client.partitionOf(stream)).filter(({ id }) => id === stream.id)
      expect(offsets(own)).toEqual(range(3, outcomes[index] as number))
      expect(await client.find(stream, 'request-3')).toMatchObject({ offset: own[2]!.offset })
    }
  },

  async 'each partition counts its own offsets'({ log, client }) {
    const streams = [0, 4095, 1].map((partition) => client.stream(`in-${partition}`, { partition }))
    for (const first of [1, 3]) await log.append(streams.map((stream) => appendOf(stream, rows(2, first))))
    for (const stream of streams) {
      expect(await client.partitionOf(stream)).toMatchObject(range(4, 1).map((offset) => ({ id: stream.id, offset })))
    }
  },

  async 'a conflict leaves no gap in the offsets'({ log, client }) {
    const loser = client.stream('loser')
    await client.append(loser, row(1))
    const losing = appendOf(loser, [row(2), row(3, { requestId: 'request-1' })])
    await log.append([appendOf(client.stream('before'), rows(2)), losing, appendOf(client.stream('next'), rows(2))])
    await log.append([losing])
    await client.append(loser, row(2))
    const read = await client.partitionOf(loser)
    expect(offsets(read)).toEqual(range(6, 1))
    expect(read.map(({ id }) => id).sort()).toEqual(['before', 'before', 'loser', 'loser', 'next', 'next'])
  },

  async 'a partition is read in pages from any offset'({ log, client }) {
    const [stream, elsewhere] = [client.stream('a'), client.stream('b', { partition: 1 })]
    for (const round of range(7)) {
      await log.append([stream, elsewhere].map((each) => appendOf(each, rows(10, 10 * round + 1))))
    }
    const all = rows(70).map((each) => ({ id: 'a', position: each.position, offset: each.position }))
    for (const maxRows of [1, 33]) {
      for (const after of range(72)) {
        const [page] = await log.feed.read(stream, [{ partition: 0, afterOffset: after }], { ...ROOMY, maxRows })
        // A store may end a page early, but not before its first row.
        const count = Math.min(Math.max(page!.rows.length, 1), maxRows)
        expect(page!.rows).toMatchObject(all.slice(after, after + count))
        expect(page!.more || after + count >= all.length, 'only the last page says that there is no more').toBe(true)
      }
    }
  },

  async 'a reader that follows racing writers misses no row'({ client }) {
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

  async 'a read of no partitions gives no pages'({ log, service }) {
    expect(await log.feed.read({ service, context: 'bank' }, [], ROOMY)).toEqual([])
  },

  async 'events, answer and meta count towards the bytes of the feed'({ log, client }) {
    for (const [index, heavy] of heavyHistories().entries()) {
      const streams = range(3, 3 * index).map((partition) => client.stream(`in-${partition}`, { partition }))
      await log.append(streams.map((stream) => appendOf(stream, heavy)))
      const requests = streams.map(({ partition }) => ({ partition, afterOffset: 0 }))
      for (const maxBytes of [1, 2500]) {
        const read = await client.partitions(streams[0]!, requests, { ...ROOMY, maxBytes })
        expect(read).toMatchObject(streams.map(() => heavy))
      }
    }
  },

  async 'partitions share the row limit of a call, and each has its page in its own place'({ log, client }) {
    const streams = range(3).map((partition) => client.stream(`in-${partition}`, { partition }))
    await log.append(streams.map((stream) => appendOf(stream, rows(4))))
    const requests = [
      { partition: 9, afterOffset: 0 },
      { partition: 2, afterOffset: 1 },
      { partition: 1, afterOffset: 4 },
      { partition: 0, afterOffset: 2 },
    ]
    for (const maxRows of [1, 3, 4, 100]) {
      const read = await client.partitions(streams[0]!, requests, { ...ROOMY, maxRows })
      expect(read.map(places)).toEqual([[], ['in-2 2', 'in-2 3', 'in-2 4'], [], ['in-0 3', 'in-0 4']])
    }
  },

  async 'the pages of partitions are filled in the order of their requests'({ log, service, client }) {
    await log.append(range(2).map((partition) => appendOf(client.stream(`in-${partition}`, { partition }), rows(4))))
    const requests = [1, 0].map((partition) => ({ partition, afterOffset: 0 }))
    const pages = await log.feed.read({ service, context: 'bank' }, requests, { ...ROOMY, maxRows: 3 })
    expect(pages).toMatchObject([{ more: true }, { rows: [], more: true }])
    expect(pages[0]!.rows[0]).toMatchObject({ id: 'in-1', offset: 1 })
  },
}
