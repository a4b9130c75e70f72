import { Buffer } from 'node:buffer'
import type { CausedRow, CauseRange } from '@wow/kernel'
import { expect } from 'vitest'
import { AWKWARD_TEXTS, IN_BYTE_ORDER, range } from '../samples.ts'
import { appendOf, blanked, heavyHistories, ROOMY, row, rows, tombstone } from './log-client.ts'
import type { LogChecks, LogClient } from './log-client.ts'

/** One row for each cause, in one append. */
async function appendCaused(client: LogClient, causes: readonly string[]): Promise<void> {
  await client.append(client.stream('a'), ...causes.map((cause, index) => row(index + 1, { cause })))
}

function causesOf(listed: readonly CausedRow[]): string[] {
  return listed.map(({ cause }) => cause)
}

function justBefore(cause: string): CauseRange['after'] {
  return { cause, order: Number.MIN_SAFE_INTEGER, token: 0 }
}

export const causeChecks: LogChecks<'history'> = {
  async "a service's rows with a cause are listed whole, from every context and kind"({ service, client }) {
    const streams = [{}, { aggregate: 'card', partition: 1 }, { context: 'shop' }].map((at) => client.stream('a', at))
    const caused = row(2, { cause: 'cause', meta: '{}', trace: 'trace', timers: '{}' })
    for (const stream of [...streams, client.stream('a', { service: `${service}-2` })]) {
      await client.append(stream, row(1), caused)
    }
    const order = expect.any(Number)
    expect(await client.caused()).toMatchObject(
      streams.map(({ context, aggregate, id }) => ({ ...client.stored(caused), context, aggregate, id, order })),
    )
  },

  async 'causes are listed in the order of their UTF-8 bytes, within any range'({ client }) {
    await appendCaused(client, IN_BYTE_ORDER.toReversed())
    const all = await client.caused()
    expect(causesOf(all)).toEqual(IN_BYTE_ORDER)
    for (const [index, { cause, order, token }] of all.entries()) {
      expect(await client.caused({ after: justBefore(cause) })).toEqual(all.slice(index))
      expect(await client.caused({ after: { cause, order, token } })).toEqual(all.slice(index + 1))
      expect(await client.caused({ beforeCause: cause })).toEqual(all.slice(0, index))
    }
  },

  async 'awkward and long causes are listed unchanged, and serve as the start of a page'({ client }) {
    const causes = [...AWKWARD_TEXTS, `${'😀'.repeat(255)}end1`, `${'😀'.repeat(255)}end0`]
    await appendCaused(client, causes)
    expect(causesOf(await client.caused({}, { ...ROOMY, maxRows: 1 }))).toEqual(
      causes.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))),
    )
  },

  async 'the rows of one cause are paged by order and then token, and none is lost'({ log, client }) {
    // Later calls have lower tokens, and the rows of one call may share their order.
    for (const call of range(3)) {
      const tokens = [9, 2 ** 40, 10, 1].map((token) => token + 100 * (3 - call))
      await log.append(
        tokens.map((token) => appendOf(client.stream(`${call}-${token}`), [row(1, { cause: 'c', token })])),
      )
    }
    const all = await client.caused()
    expect(all.map(({ id }) => id[0]).join('')).toBe('000011112222')
    expect(all).toEqual(all.toSorted((a, b) => a.order - b.order || a.token - b.token))
    for (const maxRows of [1, 3, 12]) expect(await client.caused({}, { ...ROOMY, maxRows })).toEqual(all)
  },

  async 'events, timers, answer and meta count towards the bytes of a list by cause'({ client }) {
    for (const [index, heavy] of heavyHistories().entries()) {
      await client.append(client.stream(`id-${index}`), ...heavy.map((each) => ({ ...each, cause: `cause-${index}` })))
    }
    for (const maxBytes of [1, 2500]) expect(await client.caused({}, { ...ROOMY, maxBytes })).toHaveLength(48)
  },
}

export const erasedCauseChecks: LogChecks<'history' | 'erasure'> = {
  async 'blanked rows and tombstones are listed by their cause'({ log, client, stream }) {
    const caused = rows(2).map((each) => ({ ...each, cause: `cause-${each.position}` }))
    await client.append(stream, ...caused)
    const before = await client.caused()
    await log.erasure.erase(stream, tombstone({ cause: 'cause-3' }), 1)
    await log.erasure.blank(stream, { first: 1, last: 1 }, tombstone().token)
    expect(await client.caused()).toMatchObject([...before.map(blanked), { kind: 'erased', cause: 'cause-3' }])
  },
}

export const causeOrderChecks: LogChecks<'history' | 'feed'> = {
  async 'a row has the same order in the feed and in a list by cause'({ client, stream }) {
    for (const next of rows(3)) await client.append(stream, { ...next, cause: 'cause' })
    expect(await client.caused()).toMatchObject(
      (await client.partitionOf(stream)).map(({ token, order }) => ({ token, order })),
    )
  },
}
