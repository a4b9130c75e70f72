// A database that goes back in time leaves writers that know of rows which it no longer has.
import type { EventLog, LogRow, Stream } from '@wow/kernel'
import { expect } from 'vitest'
import { range } from '../samples.ts'
import { blanked, ROOMY, row, tombstone, withAnyOffset, type LogChecks, type LogClient } from './log-client.ts'

/** Large, and unlike any position. */
function tokenAt(position: number): number {
  return 2 ** 52 - 1000 * position
}

function rowsWithTokens(count: number, firstPosition = 1): LogRow[] {
  return range(count, firstPosition).map((position) => row(position, { token: tokenAt(position) }))
}

async function startHistories(log: EventLog, streams: readonly Stream[], count: number): Promise<void> {
  const outcomes = await log.append(
    streams.map((stream) => ({ stream, previousToken: 0, rows: rowsWithTokens(count) })),
  )
  expect(outcomes).not.toContain('conflict')
}

interface Attempt {
  /** How many rows the aggregate has. */
  readonly logged: number
  readonly previousToken: number
  readonly position: number
}

/** Each attempt has fresh request ids. It is made alone, and then in a batch between two valid appends. */
async function expectConflicts(client: LogClient, attempts: readonly Attempt[]): Promise<void> {
  const { log } = client
  for (const [partition, { logged, previousToken, position }] of attempts.entries()) {
    const named = (id: string): Stream => client.stream(`${id}-${partition}`, { partition })
    const [first, stream, last] = [named('a'), named('b'), named('c')]
    await startHistories(log, logged > 0 ? [stream, first] : [first], logged || 1)
    const rowsBefore = logged + (logged || 1)
    const rows = range(2, position).map((at) => row(at, { requestId: `late-${at}` }))
    const attempt = { stream, previousToken, rows }
    expect(await log.append([attempt])).toEqual(['conflict'])
    expect(await log.append([{ ...attempt, rows: rows.slice(0, 1) }])).toEqual(['conflict'])
    const outcomes = await log.append([
      { stream: first, previousToken: tokenAt(logged || 1), rows: rowsWithTokens(1, (logged || 1) + 1) },
      attempt,
      { stream: last, previousToken: 0, rows: rowsWithTokens(1) },
    ])
    expect(outcomes).toEqual([expect.any(Number), 'conflict', expect.any(Number)])
    await client.expectRows(stream, rowsWithTokens(logged).map(withAnyOffset))
    await client.expectOffsets(stream, rowsBefore + 2)
    const next = { stream, previousToken: logged && tokenAt(logged), rows: rowsWithTokens(1, logged + 1) }
    expect(await log.append([next])).toEqual([client.offset(rowsBefore + 3)])
  }
}

export const tokenChecks: LogChecks = {
  'an append ahead of the end is a conflict, and leaves no hole': ({ client }) =>
    expectConflicts(client, [
      { logged: 2, previousToken: tokenAt(3), position: 4 },
      { logged: 2, previousToken: tokenAt(9), position: 10 },
      { logged: 0, previousToken: tokenAt(1), position: 2 },
    ]),

  'an append after a row with the same position and request id, but another token, is a conflict': ({ client }) =>
    expectConflicts(
      client,
      [tokenAt(2) + 1, tokenAt(2) - 2 ** 32, -tokenAt(2)].map((previousToken) => ({
        logged: 2,
        previousToken,
        position: 3,
      })),
    ),

  'an append after no row is a conflict if the aggregate has rows': ({ client }) =>
    expectConflicts(client, [
      { logged: 2, previousToken: 0, position: 1 },
      { logged: 2, previousToken: 0, position: 3 },
    ]),

  'an append after a row that is not the newest is a conflict': ({ client }) =>
    expectConflicts(client, [
      { logged: 3, previousToken: tokenAt(2), position: 3 },
      { logged: 3, previousToken: tokenAt(2), position: 4 },
    ]),

  async 'each page of a load gives the token of the row that it follows, or 0 if there is none'({ log, client }) {
    const [stream, nobody] = [client.stream('a'), client.stream('nobody')]
    await startHistories(log, [stream], 4)
    const requests = [
      ...range(7).map((afterPosition) => ({ stream, afterPosition })),
      { stream: nobody, afterPosition: 2 },
    ]
    const expected = [0, ...range(4, 1).map(tokenAt), 0, 0, 0]
    for (const limits of [ROOMY, { ...ROOMY, maxRows: 1 }, { ...ROOMY, maxBytes: 1 }]) {
      const alone = await Promise.all(requests.map((request) => log.load([request], limits)))
      expect(alone.map(([page]) => page!.previousToken)).toEqual(expected)
      const together = await log.load(requests, limits)
      expect(together.map(({ previousToken }) => previousToken)).toEqual(
        together.map(({ rows, more }, index) => (more && rows.length === 0 ? expect.any(Number) : expected[index])),
      )
    }
  },
}

export const erasedTokenChecks: LogChecks<'erasure'> = {
  async 'tokens survive an erasure and a blank'({ log, client, stream }) {
    await startHistories(log, [stream], 3)
    const { token } = await log.erasure.erase(stream, tombstone(), 1)
    await log.erasure.blank(stream, { first: 1, last: 2 }, token)
    const tokens = [...range(3, 1).map(tokenAt), tombstone().token]
    const finds = ['request-1', 'request-2', 'request-3', 'erasure'].map((requestId) => ({ stream, requestId }))
    const found = (await log.find(finds)).filter((each) => each !== undefined)
    expect(found.map((each) => each.token)).toEqual(tokens)
    await client.expectRows(stream, found)
    const requests = range(4, 1).map((afterPosition) => ({ stream, afterPosition }))
    expect((await log.load(requests, ROOMY)).map(({ previousToken }) => previousToken)).toEqual(tokens)
  },

  async 'a blank changes nothing, and returns false, unless its tombstone is the newest row'({ log, client }) {
    const [living, erased] = [client.stream('living'), client.stream('erased', { partition: 1 })]
    await startHistories(log, [living, erased], 3)
    const last = await log.erasure.erase(erased, tombstone(), 1)
    const { token } = last
    const positions = { first: 1, last: 2 }
    expect(await log.erasure.blank(living, positions, token)).toBe(false)
    expect(await log.erasure.blank(client.stream('nobody'), positions, token)).toBe(false)
    // As if the tombstone had been lost, and another erasure had taken its position.
    expect(await log.erasure.blank(erased, positions, token + 1)).toBe(false)
    expect(await log.erasure.blank(erased, positions, tokenAt(3))).toBe(false)
    const untouched = rowsWithTokens(3)
    await client.expectRows(living, untouched)
    await client.expectRows(erased, [...untouched.slice(0, 2), blanked(untouched[2]!), last])
    expect(await log.erasure.blank(erased, positions, token)).toBe(true)
    expect((await client.history(erased)).map(({ events }) => events)).toEqual(Array(4).fill(null))
  },
}
