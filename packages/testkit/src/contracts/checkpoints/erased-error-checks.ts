import { expect } from 'vitest'
import { rows, type LogChecks } from '../log/log-client.ts'
import { range } from '../samples.ts'
import { CheckpointClient, CountedWrites, parked } from './checkpoint-client.ts'

export const erasedErrorChecks: LogChecks<'checkpoints' | 'erasure'> = {
  async 'an erasure clears errors in every subscription, and changes no stamp'({ log, service, client: writer }) {
    await writer.append(writer.stream('a'), ...rows(2))
    const entries = { balances: parked('a'), mails: parked('a', { parked: false, attempts: 1 }) }
    const cases = []
    for (const [name, entry] of Object.entries(entries)) {
      const client = await new CheckpointClient(log, service, { name }).register()
      await client.move({ 0: 2 }, { setAside: [entry, parked('b')] })
      cases.push({ client, entry, before: await client.read() })
    }
    await writer.erase(writer.stream('a'))
    for (const { client, entry, before } of cases) {
      expect((await client.read()).setAside).toEqual([{ ...entry, error: null }, parked('b')])
      expect(await client.risesSince(before)).toEqual([0, 0, 0])
      expect(await client.offsets()).toEqual([2, 0, 0])
    }
  },

  async 'an error that is written after an erasure is stored as null'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    await writer.append(writer.stream('a'), ...rows(2))
    await writer.erase(writer.stream('a'))
    // The first adds the entry, and the second replaces it.
    for (const writes of [undefined, new CountedWrites()]) {
      const change = await client.change({ 0: 2 }, { setAside: [parked('a'), parked('b')] })
      expect(await client.commit(change, writes)).toBe('committed')
      expect((await client.read()).setAside).toEqual([parked('a', { error: null }), parked('b')])
    }
  },

  async 'the same id keeps its errors in other services, contexts and kinds'({ log, service, client: writer }) {
    const differences = [{ service: `${service}-2` }, { context: 'other' }, { aggregate: 'card' }]
    const clients = differences.map((changes) => new CheckpointClient(log, service, changes))
    for (const client of clients) await (await client.register()).move({ 0: 1 }, { setAside: [parked('a')] })
    await writer.erase(writer.stream('a'))
    for (const client of clients) {
      expect((await client.read()).setAside).toEqual([parked('a')])
      await client.move({ 0: 1 }, { setAside: [parked('a', { error: 'Again' })] })
      expect((await client.read()).setAside).toEqual([parked('a', { error: 'Again' })])
    }
  },

  async 'an error that races an erasure is gone when both have ended'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    for (const round of range(24)) {
      const stream = writer.stream(`id-${round}`)
      await writer.append(stream, ...rows(2))
      const change = await client.change({ 0: round }, { setAside: [parked(stream.id)] })
      const commit = () => client.commit(change, round % 4 < 2 ? undefined : new CountedWrites())
      const early = round % 2 === 0 ? commit() : undefined
      expect((await Promise.all([writer.erase(stream), early ?? commit()]))[1]).toBe('committed')
      expect((await client.read([0], [stream.id])).setAside).toEqual([parked(stream.id, { error: null })])
    }
  },
}
