import type { FeedRow } from '@wow/kernel'
import { expect } from 'vitest'
import { range } from '../samples.ts'
import { appendOf, asFed, asEventRow, ROOMY, row, rows, type LogChecks } from './log-client.ts'

function offsets(read: readonly FeedRow[]): number[] {
  return read.map(({ offset }) => offset)
}

function places(read: readonly FeedRow[]): string[] {
  return read.map(({ id, offset }) => `${id} ${offset}`)
}

export const feedChecks: LogChecks<'feed'> = {
  async 'a partition lists the rows of its aggregates in commit order'({ client }) {
    const [z, a] = [client.stream('z'), client.stream('a', { aggregate: 'card' })]
    await client.append(z, row(1))
    await client.append(a, ...rows(2))
    await client.append(z, row(2, { time: 0 }))
    expect((await client.partitionOf(z)).map(asFed)).toEqual(
      [
        { ...row(1), aggregate: 'account', id: 'z', offset: 1 },
        { ...row(1), aggregate: 'card', id: 'a', offset: 2 },
        { ...row(2), aggregate: 'card', id: 'a', offset: 3 },
        { ...row(2, { time: 0 }), aggregate: 'account', id: 'z', offset: 4 },
      ].map(asFed),
    )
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

  async 'a partition is read in pages from any offset, each with the rest that follows it'({ log, service, client }) {
    const [stream, elsewhere] = [client.stream('a'), client.stream('b', { partition: 1 })]
    for (const round of range(7)) {
      await log.append([stream, elsewhere].map((each) => appendOf(each, rows(5, 5 * round + 1))))
    }
    const all = await client.partitionOf(stream)
    expect(offsets(all)).toEqual(range(35, 1))
    for (const maxRows of [0, 1, 17]) {
      for (const afterOffset of range(37)) {
        const request = { context: 'bank', partition: 0, afterOffset, maxRows }
        const next = all[afterOffset + maxRows]
        expect(await log.feed.read(service, [request], ROOMY.maxBytes)).toEqual([
          {
            rows: all.slice(afterOffset, afterOffset + maxRows),
            rest: next && { order: next.order, time: next.time, lastOffset: 35 },
          },
        ])
      }
    }
  },

  async 'a reader that follows racing writers misses no row'({ client }) {
    const streams = ['a', 'b', 'c', 'd'].map((id) => client.stream(id))
    const followed: FeedRow[] = []
    const follow = async () => followed.push(...(await client.partitionOf(streams[0]!, followed.at(-1)?.offset)))
    for (const next of rows(10)) {
      const appends = streams.map((stream) => client.append(stream, next))
      await Promise.all([Promise.race(appends).then(follow), ...appends])
    }
    await follow()
    expect(offsets(followed)).toEqual(range(40, 1))
    for (const { id } of streams)
      expect(followed.filter((each) => each.id === id)).toMatchObject(rows(10).map(asEventRow))
  },

  async 'a read of no partitions gives no pages'({ log, service }) {
    expect(await log.feed.read(service, [], ROOMY.maxBytes)).toEqual([])
  },

  async 'each request has its own context and row limit, and its page in its own place'({ log, service, client }) {
    for (const context of ['bank', 'shop']) {
      const streams = range(3).map((partition) => client.stream(`${context}-${partition}`, { context, partition }))
      await log.append(streams.map((stream) => appendOf(stream, rows(4))))
    }
    const requests = [
      { context: 'bank', partition: 9, afterOffset: 0, maxRows: 9 },
      { context: 'shop', partition: 2, afterOffset: 1, maxRows: 2 },
      { context: 'bank', partition: 1, afterOffset: 4, maxRows: 9 },
      { context: 'shop', partition: 0, afterOffset: 0, maxRows: 0 },
      { context: 'bank', partition: 2, afterOffset: 2, maxRows: 2 },
      { context: 'other', partition: 0, afterOffset: 0, maxRows: 9 },
    ]
    const pages = await log.feed.read(service, requests, ROOMY.maxBytes)
    const expected = [[], ['shop-2 2', 'shop-2 3'], [], [], ['bank-2 3', 'bank-2 4'], []]
    expect(pages.map((page) => places(page.rows))).toEqual(expected)
    expect(pages.map(({ rest }) => rest?.lastOffset)).toEqual([undefined, 4, undefined, 4, undefined, undefined])
  },

  async 'pages are filled in turn until events and meta reach the bytes, and each keeps its rest'({
    log,
    service,
    client,
  }) {
    const text = (bytes: number) => `"${'e'.repeat(bytes - 2)}"`
    const heavy = rows(2).map((each) => ({ ...each, events: text(600), meta: text(400), answer: text(5000) }))
    await log.append(range(3).map((partition) => appendOf(client.stream(`in-${partition}`, { partition }), heavy)))
    const requests = [2, 0, 1].map((partition) => ({ context: 'bank', partition, afterOffset: 0, maxRows: 9 }))
    const countsByBytes = { 1: [1, 0, 0], 2000: [2, 0, 0], 2001: [2, 1, 0], 5500: [2, 2, 2] }
    for (const [maxBytes, counts] of Object.entries(countsByBytes)) {
      const pages = await log.feed.read(service, requests, Number(maxBytes))
      expect(pages.map((page) => page.rows.length)).toEqual(counts)
      expect(pages.map(({ rest }) => rest?.time)).toEqual(counts.map((count) => heavy[count]?.time))
    }
  },
}
