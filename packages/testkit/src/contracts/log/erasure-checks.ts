import type { CompleteEventLog, StoredRow } from '@wow/kernel'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { range } from '../samples.ts'
import { appendOf, asHistory, LogClient, row, rows, stored, tombstone } from './log-client.ts'

/** Every field of their payload is set, and their versions lag behind their positions. */
function fullRows(count: number): StoredRow[] {
  const extras = { meta: '{"user":"alice"}', trace: 'trace', revision: 3 }
  return range(count, 1).map((position) => stored(row(position, { ...extras, version: position - 1 })))
}

function blanked<Row extends StoredRow>(given: Row): Row {
  return { ...given, events: null, fingerprint: null, meta: null, trace: null, answer: null }
}

function blankedAt(given: readonly StoredRow[], positions: readonly number[]): StoredRow[] {
  return given.map((each) => (positions.includes(each.position) ? blanked(each) : each))
}

export const erasureChecks: Checks<CompleteEventLog> = {
  async 'an erasure blanks the payload, keeps the other fields and adds a tombstone, for every query'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...fullRows(3))
    await client.append(client.stream('bob'), row(1))
    const last = { ...tombstone(), position: 4, version: 2, offset: 5 }
    expect(await client.erase(stream)).toEqual(last)
    const expected = [...fullRows(3).map(blanked), last]
    expect(await client.wholeHistory(stream)).toEqual(expected)
    expect(await client.history(stream)).toEqual(expected.map(asHistory))
    expect(await log.find(expected.map(({ requestId }) => ({ stream, requestId })))).toEqual(expected)
    expect((await client.partitionOf(stream)).filter(({ id }) => id === 'alice')).toEqual(
      expected.map((each) => ({ ...each, aggregate: 'account', id: 'alice' })),
    )
  },

  async 'an aggregate that never existed is erased at position 1 and version 0'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('nobody', { partition: 7 })
    const only = { ...tombstone(), position: 1, version: 0, offset: 1 }
    expect(await client.erase(stream)).toEqual(only)
    expect(await client.append(stream, row(1))).toBe('conflict')
    expect(await client.wholeHistory(stream)).toEqual([only])
  },

  async 'a second erasure gives the first tombstone, and spends no offset'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...fullRows(2))
    const first = await client.erase(stream)
    expect(await client.erase(stream)).toEqual(first)
    expect(await log.erasure.erase(stream, tombstone({ requestId: 'again', writer: 'b', meta: null }), 9)).toEqual(
      first,
    )
    expect(await client.wholeHistory(stream)).toEqual([...fullRows(2).map(blanked), first])
    expect(await client.append(client.stream('bob'), row(1))).toBe(4)
  },

  async 'after an erasure a late append conflicts, and old request ids stay taken'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...fullRows(2))
    const last = await client.erase(stream)
    const attempts = [[row(1, { requestId: 'new' })], rows(2, 3), [row(4, { requestId: 'request-1' })]]
    for (const attempt of attempts) expect(await client.append(stream, ...attempt)).toBe('conflict')
    expect(await client.wholeHistory(stream)).toEqual([...fullRows(2).map(blanked), last])
  },

  async 'an erasure blanks only the newest maxRows rows, also when it is repeated'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...fullRows(6))
    const last = await log.erasure.erase(stream, tombstone(), 2)
    expect(await client.wholeHistory(stream)).toEqual([...blankedAt(fullRows(6), [5, 6]), last])
    await log.erasure.erase(stream, tombstone(), 3)
    expect(await client.wholeHistory(stream)).toEqual([...blankedAt(fullRows(6), [4, 5, 6]), last])
  },

  async 'a blank covers its first and last position, and no other'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...fullRows(7))
    const last = await log.erasure.erase(stream, tombstone(), 1)
    for (const _ of range(2)) await log.erasure.blank(stream, { first: 3, last: 5 }, tombstone().token)
    await log.erasure.blank(stream, { first: 1, last: 1 }, tombstone().token)
    await log.erasure.blank(client.stream('nobody'), { first: 1, last: 7 }, tombstone().token)
    expect(await client.wholeHistory(stream)).toEqual([...blankedAt(fullRows(7), [1, 3, 4, 5, 7]), last])
  },

  async 'an erasure and a blank leave the rows of every other aggregate as they were'(log, service) {
    const client = new LogClient(log, service)
    const [stream, others] = [client.stream('alice'), client.neighboursOf('alice')]
    for (const each of fullRows(3)) await log.append([stream, ...others].map((to) => appendOf(to, [each])))
    const read = () => Promise.all(others.map((other) => client.wholeHistory(other)))
    const before = await read()
    await log.erasure.erase(stream, tombstone(), 2)
    await log.erasure.blank(stream, { first: 1, last: 1 }, tombstone().token)
    expect(await read()).toEqual(before)
    for (const other of others) expect(await client.append(other, row(4))).not.toBe('conflict')
  },

  async 'erasures that race appends leave one tombstone, last, with only blank rows before it'(log, service) {
    const client = new LogClient(log, service)
    // In the first round the aggregate does not exist yet.
    for (const round of range(8)) {
      const stream = client.stream(`alice-${round}`, { partition: round })
      const neighbour = { ...stream, id: `bob-${round}` }
      if (round > 0) await client.append(stream, ...rows(round))
      const write = async (to: typeof stream, after: number) => {
        let head = after
        while (head < after + 6 && (await client.append(to, ...rows(2, head + 1))) !== 'conflict') head += 2
        return head
      }
      const erase = () =>
        Promise.all(['a', 'b'].map((requestId) => log.erasure.erase(stream, tombstone({ requestId }), 99)))
      const early = round % 2 === 0 ? erase() : undefined
      const [head, , [last, other]] = await Promise.all([write(stream, round), write(neighbour, 0), early ?? erase()])
      expect(other).toEqual(last)
      expect(last).toMatchObject({ kind: 'erased', position: head + 1, version: head })
      const blanks = rows(head).map((each) => blanked(stored(each, expect.any(Number))))
      expect(await client.wholeHistory(stream)).toEqual([...blanks, last])
      expect((await client.partitionOf(stream)).map(({ offset }) => offset)).toEqual(range(head + 7, 1))
    }
  },
}
