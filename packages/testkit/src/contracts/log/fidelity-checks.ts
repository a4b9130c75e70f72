import type { LogRow, Stream } from '@wow/kernel'
import { expect } from 'vitest'
import { AWKWARD_TEXTS } from '../samples.ts'
import { appendOf, ROOMY, row, type LogChecks, type LogClient } from './log-client.ts'

/** For a stream that has its partition to itself: every query gives exactly these rows. */
async function expectStored(client: LogClient, stream: Stream, stored: readonly LogRow[]): Promise<void> {
  await client.expectRows(stream, stored)
  await client.expectOffsets(stream, stored.length)
}

/** The streams take the same position and request id in one batch, and each keeps its own row. */
async function expectApart(client: LogClient, streams: readonly Stream[]): Promise<void> {
  const batch = streams.map((stream, index) => appendOf(stream, [row(1, { events: `[${index}]` })]))
  expect(await client.log.append(batch)).toEqual(streams.map(() => client.offset(1)))
  for (const { stream, rows } of batch) await expectStored(client, stream, rows)
}

export const fidelityChecks: LogChecks = {
  async 'every field of a row comes back unchanged'({ client }) {
    const stored = [
      row(1, { version: 0, kind: 'tombstone', revision: 7, meta: '{"who":"me"}', trace: '00-ab-cd-01' }),
      row(2, { events: null, fingerprint: null, meta: null, trace: null, answer: null, time: 0, timers: '{}' }),
      row(3, { cause: '\u{1f600}'.repeat(256), fingerprint: '', trace: '', time: 8_640_000_000_000_000 }),
      row(4, { events: `["${'\u{1f600}'.repeat(2 ** 18)}"]` }),
    ]
    await client.append(client.stream('a'), ...stored)
    await expectStored(client, client.stream('a'), stored)
  },

  async 'JSON is kept as text, with its order, spacing and escapes'({ client }) {
    const json = String.raw`[ {"b":1.0, "a":"\u0000\ud800", "a":1e400} ]`
    const stored = row(1, { events: json, meta: json, answer: json, timers: json })
    await client.append(client.stream('a'), stored)
    await expectStored(client, client.stream('a'), [stored])
  },

  async 'request ids and other texts stay exact'({ client }) {
    const stored = AWKWARD_TEXTS.map((text, index) =>
      row(index + 1, {
        requestId: text,
        type: text,
        kind: text,
        writer: text,
        cause: text,
        fingerprint: text,
        trace: text,
      }),
    )
    expect(await client.append(client.stream('a'), ...stored)).toEqual(client.offset(1))
    await expectStored(client, client.stream('a'), stored)
  },

  async 'ids that look alike are different aggregates'({ client }) {
    const streams = AWKWARD_TEXTS.map((id, partition) => client.stream(id, { partition }))
    await expectApart(client, streams)
  },

  async 'services, contexts and aggregate names are fully apart'({ service, client }) {
    await expectApart(client, [
      client.stream('a'),
      client.stream('a', { service: service.toUpperCase() }),
      client.stream('a', { context: 'Bank' }),
      client.stream('a', { aggregate: 'Account', partition: 1 }),
      client.stream('c', { aggregate: 'a/b', partition: 2 }),
      client.stream('b/c', { aggregate: 'a', partition: 3 }),
      client.stream('/c', { aggregate: 'a/b', partition: 4 }),
      client.stream('/b/c', { aggregate: 'a', partition: 5 }),
    ])
  },

  async 'the log shares no object with its callers'({ log, client }) {
    const [stream, given] = [client.stream('a'), row(1)]
    await client.append(stream, given)
    const [page] = await log.load([{ stream, afterPosition: 0 }], ROOMY)
    const returned = [
      page!.rows[0]!,
      (await client.find(stream, 'request-1'))!,
      ...(client.has('feed') ? await client.partitionOf(stream) : []),
      ...(client.has('history') ? await client.wholeHistory(stream) : []),
    ]
    for (const each of [given, ...returned]) Reflect.set(each, 'events', '["changed"]')
    Reflect.set(stream, 'id', 'changed')
    await expectStored(client, client.stream('a'), [row(1)])
  },
}
