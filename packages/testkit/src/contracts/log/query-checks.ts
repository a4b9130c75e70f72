import { expect } from 'vitest'
import { range } from '../samples.ts'
import { appendOf, asHistory, ROOMY, row, rows, type LogChecks } from './log-client.ts'

export const queryChecks: LogChecks = {
  async 'an empty list gets an empty answer'({ log }) {
    expect([await log.append([]), await log.load([], ROOMY), await log.find([])]).toEqual([[], [], []])
  },

  async 'an unknown aggregate has no rows'({ log, client }) {
    const stream = client.stream('nobody')
    expect(await log.load([{ stream, afterPosition: 0 }], ROOMY)).toEqual([{ rows: [], more: false, previousToken: 0 }])
    expect(await log.find([{ stream, requestId: 'request-1' }])).toEqual([undefined])
    await client.expectRows(stream, [])
  },

  async 'a load starts after its position, and finds nothing after the newest row'({ log, client, stream }) {
    await client.append(stream, ...rows(12))
    expect(await client.history(stream, 8)).toEqual(rows(4, 9).map(asHistory))
    expect(await log.load([{ stream, afterPosition: 12 }], ROOMY)).toEqual([
      { rows: [], more: false, previousToken: 12 },
    ])
  },

  async 'a query sees every append that came before it'({ client, stream }) {
    for (const next of rows(5)) {
      const after = next.position - 1
      const query = () => Promise.all([client.history(stream, after), client.find(stream, next.requestId)])
      expect(await query()).toEqual([[], undefined])
      await client.expectOffsets(stream, after)
      await client.append(stream, next)
      const [found] = await Promise.all([query(), client.expectOffsets(stream, next.position)])
      expect(found).toMatchObject([[asHistory(next)], next])
    }
  },

  async 'pages keep to their row limit and add up to each history'({ log, client }) {
    const batch = [7, 3, 6, 1].map((count) => appendOf(client.stream(`of-${count}`), rows(count)))
    await log.append(batch)
    for (const maxRows of [1, 3, 7]) {
      const streams = batch.map(({ stream }) => stream)
      const histories = await client.histories(streams, { limits: { ...ROOMY, maxRows } })
      expect(histories).toEqual(batch.map((append) => append.rows.map(asHistory)))
    }
  },

  async 'the byte limit is for the whole call'({ log, client }) {
    const heavy = range(20, 1).map((position) => row(position, { events: `["${'e'.repeat(1000)}"]` }))
    const streams = ['a', 'b', 'c', 'd'].map((id) => client.stream(id))
    await log.append(streams.map((stream) => appendOf(stream, heavy)))
    const histories = await client.histories(streams, { limits: { ...ROOMY, maxBytes: 5000 } })
    expect(histories).toEqual(streams.map(() => heavy.map(asHistory)))
  },

  async "a row's timers count towards the bytes of a load"({ client, stream }) {
    const heavy = range(12, 1).map((position) => row(position, { timers: `["${'t'.repeat(1000)}"]` }))
    await client.append(stream, ...heavy)
    expect(await client.histories([stream], { limits: { ...ROOMY, maxBytes: 2500 } })).toEqual([heavy.map(asHistory)])
  },

  async 'a call that has rows gives one, even if that is past the byte limit'({ log, client }) {
    const [empty, full] = [client.stream('empty'), client.stream('full')]
    await client.append(full, ...rows(2))
    const requests = [empty, full].map((stream) => ({ stream, afterPosition: 0 }))
    expect(await log.load(requests, { ...ROOMY, maxBytes: 1 })).toMatchObject([
      { rows: [] },
      { rows: [asHistory(row(1))], more: true },
    ])
  },

  async 'each request gets its own answer in its own place, also for an aggregate named twice'({ log, client }) {
    const [a, b] = [client.stream('a'), client.stream('b', { partition: 1 })]
    await client.append(a, ...rows(2))
    await client.append(b, row(1, { events: null }))
    const pages = await log.load(
      [b, a, a].map((stream, index) => ({ stream, afterPosition: index === 1 ? 2 : 0 })),
      ROOMY,
    )
    expect(pages.map((page) => page.rows[0]?.events)).toEqual([null, undefined, row(1).events])
    const found = await log.find([
      { stream: b, requestId: 'request-2' },
      { stream: a, requestId: 'request-2' },
      { stream: b, requestId: 'request-1' },
      { stream: a, requestId: 'request-2' },
    ])
    const second = client.stored(row(2))
    expect(found).toEqual([undefined, second, client.stored(row(1, { events: null })), second])
  },

  async 'each call takes thousands of aggregates'({ log, client }) {
    const streams = range(4096).map((index) => client.stream(`id-${index}`, { partition: index % 256 }))
    const written = streams.map((_, index) => row(1, { events: `[${index}]` }))
    const outcomes = await log.append(streams.map((stream, index) => appendOf(stream, [written[index]!])))
    expect(outcomes).toEqual(streams.map(() => expect.any(Number)))
    expect(await client.histories(streams)).toEqual(written.map((only) => [asHistory(only)]))
    expect(await log.find(streams.map((stream) => ({ stream, requestId: 'request-1' })))).toEqual(
      written.map((only, index) => client.stored(only, outcomes[index] as number)),
    )
    if (!client.has('feed')) return
    const partitions = await client.partitions(
      streams[0]!,
      range(256).map((partition) => ({ partition, afterOffset: 0 })),
    )
    expect(partitions.map((read) => read.length)).toEqual(Array(256).fill(16))
  },
}
