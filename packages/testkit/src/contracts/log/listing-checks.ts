import { Buffer } from 'node:buffer'
import type { CompleteEventLog } from '@wow/kernel'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { AWKWARD_TEXTS, IN_BYTE_ORDER, range } from '../samples.ts'
import { LogClient, row, rows } from './log-client.ts'

export const listingChecks: Checks<CompleteEventLog> = {
  async 'ids are listed in the order of their UTF-8 bytes, from after any id'(log, service) {
    const client = new LogClient(log, service)
    await client.create(IN_BYTE_ORDER.toReversed())
    expect(await client.ids()).toEqual(IN_BYTE_ORDER)
    for (const [index, id] of IN_BYTE_ORDER.entries()) {
      expect(await client.ids(id, 2)).toEqual(IN_BYTE_ORDER.slice(index + 1, index + 3))
    }
    expect(await client.ids('\uffff')).toEqual(['\u{10000}', '😀'])
  },

  async 'awkward ids are listed to the letter, and serve as the start of a page'(log, service) {
    const client = new LogClient(log, service)
    const ids = AWKWARD_TEXTS.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    await client.create(AWKWARD_TEXTS)
    for (const [index, id] of ids.entries()) expect(await client.ids(ids[index - 1], 1)).toEqual([id])
  },

  async 'pages of ids are full until the last, and show what was added meanwhile'(log, service) {
    const client = new LogClient(log, service)
    expect(await client.ids()).toEqual([])
    const ids = range(30, 10).map(String)
    await client.create(ids.filter((id) => id !== '25'))
    await client.append(client.stream('10'), ...rows(9, 2))
    expect(await client.ids('', 12)).toEqual(ids.slice(0, 12))
    await client.create(['25', '0'])
    expect(await client.ids('21', 12)).toEqual(ids.slice(12, 24))
    expect(await client.ids('33', 12)).toEqual(ids.slice(24))
    expect(await client.ids('', 2)).toEqual(['0', '10'])
  },

  async 'the ids of services, contexts and aggregate types are listed apart'(log, service) {
    const client = new LogClient(log, service)
    const streams = [client.stream('a'), ...client.neighboursOf('a').filter(({ id }) => id === 'a')].map(
      (stream, index) => ({ ...stream, id: `id-${index}` }),
    )
    for (const stream of streams) await client.append(stream, row(1))
    for (const { service, context, aggregate, id } of streams) {
      expect(await log.history.listIds({ service, context, aggregate }, { afterId: '', maxRows: 9 })).toEqual([id])
    }
  },

  async 'an id is listed once it has a row, be it only a tombstone'(log, service) {
    const client = new LogClient(log, service)
    await client.create(['kept'])
    await client.append(client.stream('erased'), row(1))
    expect(await client.append(client.stream('kept'), row(1))).toBe('conflict')
    for (const id of ['erased', 'only-erased']) await client.erase(client.stream(id))
    await log.snapshots.save(client.stream('a-snapshot'), { tag: 'tag', position: 1, version: 1, state: '{}' })
    await log.erasure.blank(client.stream('a-blank'), { first: 1, last: 1 }, 1)
    await client.history(client.stream('a-load'))
    expect(await client.ids('', 3)).toEqual(['erased', 'kept', 'only-erased'])
  },
}
