import { expect } from 'vitest'
import { rows, type LogChecks } from '../log/log-client.ts'
import { range } from '../samples.ts'
import { CARD, CheckpointClient, CountedWrites, parked, SHOP_ACCOUNT, THREE_KINDS } from './checkpoint-client.ts'

// The checkpoints stay at 0, since without a feed the sum of the tokens that they would pass is unknown.
export const erasedErrorChecks: LogChecks<'checkpoints' | 'erasure'> = {
  async 'an erasure clears errors in every subscription, and changes no stamp'({ log, service, client: writer }) {
    await writer.append(writer.stream('a'), ...rows(2))
    const entries = { balances: parked('a'), mails: parked('a', { parked: false, attempts: 1 }) }
    const cases = []
    for (const [name, entry] of Object.entries(entries)) {
      const client = await new CheckpointClient(log, service, { name }).register()
      await client.move({ 0: 0 }, { setAside: [entry, parked('b')] })
      cases.push({ client, entry, stamps: await client.each('stamp') })
    }
    await writer.erase(writer.stream('a'))
    for (const { client, entry, stamps } of cases) {
      expect(await client.setAside()).toEqual([{ ...entry, error: null }, parked('b')])
      expect(await client.each('stamp')).toEqual(stamps)
    }
  },

  async 'a commit that relies on an erasure is stale without it'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register()
    for (const stream of [writer.stream('a'), writer.stream('a', CARD)]) await writer.append(stream, ...rows(2))
    await writer.erase(writer.stream('a', CARD))
    const commit = async (kind: number, id: string, writes?: CountedWrites) =>
      client.commit(await client.change([{ 0: 0 }, { 0: 0 }], { erased: [{ kind, id }] }), writes)
    const writes = new CountedWrites()
    expect([await commit(0, 'a'), await commit(0, 'a', writes), await commit(1, 'b')]).toEqual([
      'stale',
      'stale',
      'stale',
    ])
    expect([writes.calls, await commit(1, 'a')]).toEqual([0, 'committed'])
    const [page] =
      (await log.feed?.read(service, [{ context: 'bank', partition: 0, afterOffset: 0, maxRows: 9 }], 1e6)) ?? []
    expect(page?.rows.map(({ isBlanked }) => isBlanked === true)).toEqual(page && [false, false, true, true, false])
  },

  async 'an error that is written after an erasure is stored as null'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    await writer.append(writer.stream('a'), ...rows(2))
    await writer.erase(writer.stream('a'))
    // The first adds the entry, and the second replaces it.
    for (const writes of [undefined, new CountedWrites()]) {
      const change = await client.change({ 0: 0 }, { setAside: [parked('a'), parked('b')] })
      expect(await client.commit(change, writes)).toBe('committed')
      expect(await client.setAside()).toEqual([parked('a', { error: null }), parked('b')])
    }
  },

  async 'the same id keeps its errors in other services, contexts and kinds'({ log, service, client: writer }) {
    const differences = [{ service: `${service}-2` }, { kinds: [SHOP_ACCOUNT] }, { kinds: [CARD] }]
    const clients = differences.map((changes) => new CheckpointClient(log, service, changes))
    for (const client of clients) await (await client.register()).move({ 0: 0 }, { setAside: [parked('a')] })
    await writer.erase(writer.stream('a'))
    for (const client of clients) {
      expect(await client.setAside()).toEqual([parked('a')])
      await client.move({ 0: 0 }, { setAside: [parked('a', { error: 'Again' })] })
      expect(await client.setAside()).toEqual([parked('a', { error: 'Again' })])
    }
  },

  async 'of several kinds in one commit, only the erased one loses its error'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register()
    await writer.erase(writer.stream('a', CARD))
    await client.move([{ 0: 0 }, { 0: 0 }, { 0: 0 }], { setAside: range(3).map((kind) => parked('a', { kind })) })
    expect((await client.setAside()).map(({ error }) => error)).toEqual(['It broke', null, 'It broke'])
  },

  async 'an error that races an erasure is gone when both have ended'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    for (const round of range(24)) {
      const stream = writer.stream(`id-${round}`)
      await writer.append(stream, ...rows(2))
      const change = await client.change({ 0: 0 }, { setAside: [parked(stream.id)] })
      const commit = () => client.commit(change, round % 4 < 2 ? undefined : new CountedWrites())
      const early = round % 2 === 0 ? commit() : undefined
      expect((await Promise.all([writer.erase(stream), early ?? commit()]))[1]).toBe('committed')
      expect(await client.setAside([0], [stream.id])).toEqual([parked(stream.id, { error: null })])
    }
  },
}
