import { Buffer } from 'node:buffer'
import { expect } from 'vitest'
import { AWKWARD_TEXTS, IN_BYTE_ORDER, range } from '../samples.ts'
import { heavyHistories, ROOMY, row, rows, type LogChecks } from './log-client.ts'

export const listingChecks: LogChecks<'history'> = {
  async 'ids are listed in the order of their UTF-8 bytes, from after any id'({ client }) {
    await client.create(IN_BYTE_ORDER.toReversed())
    expect(await client.ids()).toEqual(IN_BYTE_ORDER)
    for (const [index, id] of IN_BYTE_ORDER.entries()) {
      expect(await client.ids(id, 2)).toEqual(IN_BYTE_ORDER.slice(index + 1, index + 3))
    }
    expect(await client.ids('\uffff')).toEqual(['\u{10000}', '😀'])
  },

  async 'awkward ids are listed unchanged, and serve as the start of a page'({ client }) {
    const ids = AWKWARD_TEXTS.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    await client.create(AWKWARD_TEXTS)
    for (const [index, id] of ids.entries()) expect(await client.ids(ids[index - 1], 1)).toEqual([id])
  },

  async 'pages of ids are full until the last, and show what was added meanwhile'({ client }) {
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

  async 'the ids of services, contexts and aggregate types are listed apart'({ log, client }) {
    const streams = [client.stream('a'), ...client.neighboursOf('a').filter(({ id }) => id === 'a')].map(
      (stream, index) => ({ ...stream, id: `id-${index}` }),
    )
    for (const stream of streams) await client.append(stream, row(1))
    for (const { service, context, aggregate, id } of streams) {
      expect(await log.history.listIds({ service, context, aggregate }, { afterId: '', maxRows: 9 })).toEqual([id])
    }
  },

  async 'an id is listed once, and only if it has a row'({ client }) {
    await client.create(['kept'])
    expect(await client.append(client.stream('kept'), row(1))).toBe('conflict')
    await client.history(client.stream('only-loaded'))
    expect(await client.ids()).toEqual(['kept'])
  },
}

export const historyChecks: LogChecks<'history'> = {
  async "an aggregate's whole rows are read in pages from any position, with their offsets"({ client }) {
    const [stream, neighbour] = [client.stream('a'), client.stream('b')]
    for (const next of rows(5)) for (const each of [neighbour, stream]) await client.append(each, next)
    const all = rows(5).map((each) => client.stored(each, 2 * each.position))
    for (const maxRows of [1, 2, 5]) {
      for (const after of range(7)) {
        expect(await client.wholeHistory(stream, after, { ...ROOMY, maxRows })).toEqual(all.slice(after))
      }
    }
  },

  async 'events, timers, answer and meta count towards the bytes of a history'({ client }) {
    for (const [index, heavy] of heavyHistories().entries()) {
      const stream = client.stream(`id-${index}`)
      await client.append(stream, ...heavy)
      for (const maxBytes of [1, 2500])
        expect(await client.wholeHistory(stream, 0, { ...ROOMY, maxBytes })).toMatchObject(heavy)
    }
  },
}

export const erasedIdChecks: LogChecks<'history' | 'erasure'> = {
  async 'an erased id is listed, even if its only row is the tombstone'({ log, client }) {
    await client.create(['erased', 'kept'])
    for (const id of ['erased', 'only-erased']) await client.erase(client.stream(id))
    await log.erasure.blank(client.stream('a-blank'), { first: 1, last: 1 }, 1)
    expect(await client.ids('', 3)).toEqual(['erased', 'kept', 'only-erased'])
  },
}

export const snapshotIdChecks: LogChecks<'history' | 'snapshots'> = {
  async 'an id that has only a snapshot is not listed'({ log, client }) {
    await log.snapshots.save(client.stream('a'), { tag: 'tag', position: 1, version: 1, state: '{}' })
    expect(await client.ids()).toEqual([])
  },
}
