import type { CompleteEventLog } from '@wow/kernel'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { range } from '../samples.ts'
import { appendOf, asHistory, LogClient, row, rows, stored } from './log-client.ts'

export const appendChecks: Checks<CompleteEventLog> = {
  async 'it takes a batch as large as it asks for'(log, service) {
    const client = new LogClient(log, service)
    const { inFlight, maxRows } = log.batching
    expect([inFlight, maxRows].every((count) => Number.isInteger(count) && count >= 1)).toBe(true)
    expect(await client.append(client.stream('a'), ...rows(maxRows))).toBe(1)
    expect(await client.history(client.stream('a'))).toEqual(rows(maxRows).map(asHistory))
  },

  async 'a taken position is a conflict, and its row stays as it was'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('a')
    await client.append(stream, row(1))
    expect(await client.append(stream, row(1, { requestId: 'rival', events: null }))).toBe('conflict')
    expect(await client.history(stream)).toEqual([asHistory(row(1))])
    expect(await client.find(stream, 'rival')).toBeUndefined()
  },

  async 'a taken request id is a conflict, and leaves the position free'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('a')
    await client.append(stream, row(1))
    expect(await client.append(stream, row(2, { requestId: 'request-1' }))).toBe('conflict')
    expect(await client.append(stream, row(2))).toBe(2)
    expect(await client.find(stream, 'request-1')).toEqual(stored(row(1)))
  },

  async 'the same append again is a conflict, and writes nothing twice'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('a')
    await client.append(stream, ...rows(2))
    expect(await client.append(stream, ...rows(2))).toBe('conflict')
    expect(await client.partitionOf(stream)).toHaveLength(2)
  },

  async 'a conflict at any row leaves none of the rows, before or after it'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('a')
    await client.append(stream, row(1))
    const attempts = [
      [row(1, { requestId: 'rival' }), row(2), row(3)],
      [row(2), row(3, { requestId: 'request-1' }), row(4)],
      [row(2), row(3), row(4, { requestId: 'request-1' })],
    ]
    for (const attempt of attempts) {
      expect(await client.append(stream, ...attempt)).toBe('conflict')
      expect(await client.history(stream)).toHaveLength(1)
      expect(await client.find(stream, 'request-2')).toBeUndefined()
    }
    expect(await client.append(stream, ...rows(3, 2))).toBe(2)
  },

  async "one aggregate's conflict fails no other in its batch"(log, service) {
    const client = new LogClient(log, service)
    const streams = ['e', 'd', 'c', 'b', 'a'].map((id, index) => client.stream(id, { partition: 2 - (index % 3) }))
    await client.append(streams[0]!, row(1))
    await client.append(streams[3]!, row(1, { requestId: 'rival' }))
    const outcomes = await log.append(streams.map((stream) => appendOf(stream, rows(2))))
    expect(outcomes).toEqual(['conflict', expect.any(Number), 1, 'conflict', expect.any(Number)])
    expect((await client.histories(streams)).map((history) => history.length)).toEqual([1, 2, 2, 1, 2])
  },

  async 'of racing appends for one position, one wins'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('a')
    // The first race is for an aggregate that does not exist yet.
    for (const position of [1, 3]) {
      const rivals = range(6).map((rival) =>
        range(2, position).map((at) => row(at, { requestId: `${rival}-${at}`, events: `[${rival}]` })),
      )
      const outcomes = await Promise.all(rivals.map((rival) => client.append(stream, ...rival)))
      expect(outcomes.toSorted()).toEqual([position, ...Array(5).fill('conflict')])
      expect(await client.history(stream, position - 1)).toEqual(rivals[outcomes.indexOf(position)]!.map(asHistory))
    }
  },

  async 'racing batches over the same aggregates, in opposite orders, win each one once'(log, service) {
    const client = new LogClient(log, service)
    const streams = range(40).map((index) => client.stream(`id-${index}`, { partition: index % 8 }))
    const race = (requestId: string, order: typeof streams) =>
      log.append(order.map((stream) => appendOf(stream, [row(1, { requestId })])))
    const [up, down] = await Promise.all([race('up', streams), race('down', streams.toReversed())])
    expect(down.toReversed()).toEqual(up.map((outcome) => (outcome === 'conflict' ? expect.any(Number) : 'conflict')))
    const found = await log.find(streams.map((stream) => ({ stream, requestId: 'up' })))
    expect(found.map((each) => each?.offset ?? 'conflict')).toEqual(up)
  },

  async 'the log stays open until the last of its nodes closes it'(log, service) {
    const client = new LogClient(log, service)
    await Promise.all([log.open(), log.open()])
    await Promise.all([log.close(), log.close()])
    expect(await client.append(client.stream('a'), row(1))).toBe(1)
  },

  async 'rows, keys and offsets outlast a close'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('a')
    await client.append(stream, row(1))
    await log.close()
    await log.open()
    expect(await client.append(stream, row(1))).toBe('conflict')
    await client.append(stream, row(2))
    expect(await client.partitionOf(stream)).toMatchObject([{ offset: 1 }, { offset: 2 }])
  },
}
