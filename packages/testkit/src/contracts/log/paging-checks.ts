import type { CompleteEventLog, LogRow, PageLimits, PartitionRow } from '@wow/kernel'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { range } from '../samples.ts'
import { appendOf, LogClient, ROOMY, row, rows, stored } from './log-client.ts'

const PAYLOADS = ['events', 'answer', 'meta'] as const

function heavyRows(payload: (typeof PAYLOADS)[number]): LogRow[] {
  return range(12, 1).map((position) => row(position, { [payload]: `["${'e'.repeat(1000)}"]` }))
}

function places(read: readonly PartitionRow[]): string[] {
  return read.map(({ id, offset }) => `${id} ${offset}`)
}

export const pagingChecks: Checks<CompleteEventLog> = {
  async "an aggregate's whole rows are read in pages from any position, with their offsets"(log, service) {
    const client = new LogClient(log, service)
    const [stream, neighbour] = [client.stream('a'), client.stream('b')]
    for (const next of rows(5)) for (const each of [neighbour, stream]) await client.append(each, next)
    const all = rows(5).map((each) => stored(each, 2 * each.position))
    for (const maxRows of [1, 2, 5]) {
      for (const after of range(7)) {
        expect(await client.wholeHistory(stream, after, { ...ROOMY, maxRows })).toEqual(all.slice(after))
      }
    }
  },

  async "whole rows count towards a call's bytes with their events, answer and meta"(log, service) {
    for (const payload of PAYLOADS) {
      const client = new LogClient(log, `${service}-${payload}`)
      const streams = range(3).map((partition) => client.stream(`in-${partition}`, { partition }))
      const heavy = heavyRows(payload)
      await log.append(streams.map((stream) => appendOf(stream, heavy)))
      const requests = streams.map(({ partition }) => ({ partition, afterOffset: 0 }))
      for (const maxBytes of [1, 2500]) {
        const limits: PageLimits = { ...ROOMY, maxBytes }
        expect(await client.wholeHistory(streams[0]!, 0, limits)).toMatchObject(heavy)
        expect(await client.partitions(streams[0]!, requests, limits)).toMatchObject(streams.map(() => heavy))
      }
    }
  },

  async 'partitions share the row limit of a call, and each has its page in its own place'(log, service) {
    const client = new LogClient(log, service)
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

  async 'the pages of partitions are filled in the order of their requests'(log, service) {
    const client = new LogClient(log, service)
    await log.append(range(2).map((partition) => appendOf(client.stream(`in-${partition}`, { partition }), rows(4))))
    const requests = [1, 0].map((partition) => ({ partition, afterOffset: 0 }))
    const pages = await log.feed.read({ service, context: 'bank' }, requests, { ...ROOMY, maxRows: 3 })
    expect(pages).toMatchObject([{ more: true }, { rows: [], more: true }])
    expect(pages[0]!.rows[0]).toMatchObject({ id: 'in-1', offset: 1 })
  },
}
