import { expect } from 'vitest'
import { range } from '../samples.ts'
import { appendOf, asHistory, row, rows, type LogChecks } from './log-client.ts'

export const appendChecks: LogChecks = {
  async 'the log takes a batch as large as its batching asks for'({ log, client }) {
    const { inFlight, maxRows } = log.batching ?? { inFlight: 1, maxRows: 256 }
    expect([inFlight, maxRows].every((count) => Number.isInteger(count) && count >= 1)).toBe(true)
    expect(await client.append(client.stream('a'), ...rows(maxRows))).toEqual(client.offset(1))
    expect(await client.history(client.stream('a'))).toEqual(rows(maxRows).map(asHistory))
  },

  async 'a taken position is a conflict, and its row stays as it was'({ client, stream }) {
    await client.append(stream, row(1))
    expect(await client.append(stream, row(1, { requestId: 'rival', events: null }))).toBe('conflict')
    expect(await client.history(stream)).toEqual([asHistory(row(1))])
    expect(await client.find(stream, 'rival')).toBeUndefined()
  },

  async 'a taken request id is a conflict, and leaves the position free'({ client, stream }) {
    await client.append(stream, row(1))
    expect(await client.append(stream, row(2, { requestId: 'request-1' }))).toBe('conflict')
    expect(await client.append(stream, row(2))).toEqual(client.offset(2))
    expect(await client.find(stream, 'request-1')).toEqual(client.stored(row(1)))
  },

  async 'the same append again is a conflict, and writes nothing twice'({ client, stream }) {
    await client.append(stream, ...rows(2))
    expect(await client.append(stream, ...rows(2))).toBe('conflict')
    await client.expectRows(stream, rows(2))
  },

  async 'a conflict at any row leaves none of the rows, before or after it'({ client, stream }) {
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
    expect(await client.append(stream, ...rows(3, 2))).toEqual(client.offset(2))
  },

  async "one aggregate's conflict fails no other in its batch"({ log, client }) {
    const streams = ['e', 'd', 'c', 'b', 'a'].map((id, index) => client.stream(id, { partition: 2 - (index % 3) }))
    await client.append(streams[0]!, row(1))
    await client.append(streams[3]!, row(1, { requestId: 'rival' }))
    const outcomes = await log.append(streams.map((stream) => appendOf(stream, rows(2))))
    expect(outcomes).toEqual(['conflict', expect.any(Number), client.offset(1), 'conflict', expect.any(Number)])
    expect((await client.histories(streams)).map((history) => history.length)).toEqual([1, 2, 2, 1, 2])
  },

  async 'of racing appends for one position, one wins'({ client, stream }) {
    // The first race is for an aggregate that does not exist yet.
    for (const position of [1, 3]) {
      const rivals = range(6).map((rival) =>
        range(2, position).map((at) => row(at, { requestId: `${rival}-${at}`, events: `[${rival}]` })),
      )
      const outcomes = await Promise.all(rivals.map((rival) => client.append(stream, ...rival)))
      expect(outcomes.toSorted()).toEqual([client.offset(position), ...Array(5).fill('conflict')])
      const winner = rivals[outcomes.findIndex((outcome) => outcome !== 'conflict')]!
      expect(await client.history(stream, position - 1)).toEqual(winner.map(asHistory))
    }
  },

  async 'racing batches over the same aggregates, in opposite orders, win each one once'({ log, client }) {
    const streams = range(40).map((index) => client.stream(`id-${index}`, { partition: index % 8 }))
    const race = (requestId: string, order: typeof streams) =>
      log.append(order.map((stream) => appendOf(stream, [row(1, { requestId })])))
    const [up, down] = await Promise.all([race('up', streams), race('down', streams.toReversed())])
    expect(down.toReversed()).toEqual(up.map((outcome) => (outcome === 'conflict' ? expect.any(Number) : 'conflict')))
    const found = await log.find(streams.map((stream) => ({ stream, requestId: 'up' })))
    expect(found.map((each) => each?.offset ?? 'conflict')).toEqual(
      up.map((outcome) => (outcome === 'conflict' ? outcome : client.offset(outcome))),
    )
  },

  async 'the log stays open until the last of its nodes closes it'({ log, client }) {
    await Promise.all([log.open(), log.open()])
    await Promise.all([log.close(), log.close()])
    expect(await client.append(client.stream('a'), row(1))).toEqual(client.offset(1))
  },

  async 'rows, keys and offsets outlast a close'({ log, client, stream }) {
    await client.append(stream, row(1))
    await log.close()
    await log.open()
    expect(await client.append(stream, row(1))).toBe('conflict')
    await client.append(stream, row(2))
    await client.expectRows(stream, rows(2))
  },
}
