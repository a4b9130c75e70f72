import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { byId, CheckpointClient, parked } from './checkpoint-client.ts'

const RESUMED = { parked: false, attempts: 0 }

export const setAsideChecks: LogChecks<'checkpoints'> = {
  async 'an aggregate is set aside, replaced, and forgotten once it has caught up'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const first = [parked('a', { parked: false, attempts: 0, error: null }), parked('b'), parked('c', { partition: 1 })]
    await client.move({ 0: 3, 1: 3 }, { setAside: first })
    expect((await client.read()).setAside).toEqual(first)
    const replaced = [parked('a', { position: 9 }), parked('b', { ...RESUMED, error: null })]
    await client.move({ 0: 3 }, { setAside: replaced })
    expect((await client.read()).setAside).toEqual([...replaced, first[2]])
    await client.move({ 0: 3, 1: 3 }, { setAside: [parked('d')], caughtUp: ['a', 'c', 'never-set-aside'] })
    expect((await client.read()).setAside).toEqual([replaced[1], parked('d')])
  },

  async 'a read gives what is set aside in its partitions, or only the ids that it names'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const [a, b, c] = [parked('a'), parked('b'), parked('c', { partition: 1 })]
    await client.move({ 0: 1, 1: 1 }, { setAside: [a, b, c] })
    expect((await client.read([0, 2])).setAside).toEqual([a, b])
    expect((await client.read([0, 1], ['c', 'b', 'nobody'])).setAside).toEqual([b, c])
    expect((await client.read([0], ['a', 'c', 'a'])).setAside).toEqual([a])
    expect(await client.read([0], [])).toMatchObject({ checkpoints: [{ offset: 1 }], setAside: [] })
  },

  async 'a read that names no partitions covers them all'({ log, service }) {
    const client = new CheckpointClient(log, service)
    expect(await log.checkpoints.read(client.key, {})).toEqual({ checkpoints: [], setAside: [] })
    await client.register('start', 300)
    await new CheckpointClient(log, service, { name: 'other' }).register()
    const [a, b] = [parked('a'), parked('b', { partition: 299 })]
    await client.move({ 0: 1, 299: 2 }, { setAside: [a, b] })
    const { checkpoints, setAside } = await log.checkpoints.read(client.key, {})
    expect(checkpoints.toSorted((x, y) => x.partition - y.partition)).toEqual(
      (await client.read(range(300))).checkpoints,
    )
    expect(byId(setAside)).toEqual([a, b])
    expect((await log.checkpoints.read(client.key, { ids: ['b'] })).setAside).toEqual([b])
  },

  async 'ids and errors of what is set aside stay exact'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const entries = AWKWARD_TEXTS.map((text) => parked(text, { error: text }))
    await client.move({ 0: 1 }, { setAside: entries })
    expect((await client.read()).setAside).toEqual(byId(entries))
    for (const entry of entries) {
      expect(await log.checkpoints.resume(client.key, entry.id)).toBe(1)
      expect((await client.read([0], [entry.id])).setAside).toEqual([{ ...entry, ...RESUMED }])
      await client.move({ 0: 1 }, { caughtUp: [entry.id] })
    }
    expect((await client.read()).setAside).toEqual([])
  },

  async 'a resume frees what is parked, and raises the stamps of those partitions alone'({ log, service }) {
    const client = await new CheckpointClient(log, service).register('start', 4)
    const [a, b, c, d] = [
      parked('a'),
      parked('b', { partition: 1 }),
      parked('c', { partition: 1 }),
      parked('d', { partition: 2 }),
    ]
    const retrying = parked('e', { partition: 3, parked: false })
    await client.move({ 0: 4, 1: 4, 2: 4, 3: 4 }, { setAside: [a, b, c, d, retrying] })
    const before = await client.read()
    for (const id of ['e', 'nobody', '']) expect(await log.checkpoints.resume(client.key, id)).toBe(0)
    expect(await client.read()).toEqual(before)

    expect(await log.checkpoints.resume(client.key, 'a')).toBe(1)
    expect((await client.read()).setAside).toEqual([{ ...a, ...RESUMED }, b, c, d, retrying])
    expect(await client.risesSince(before)).toEqual([1, 0, 0, 0])

    expect(await log.checkpoints.resume(client.key)).toBe(3)
    expect((await client.read()).setAside).toEqual([...[a, b, c, d].map((each) => ({ ...each, ...RESUMED })), retrying])
    expect(await client.risesSince(before)).toEqual([1, 1, 1, 0])
    expect(await client.offsets()).toEqual([4, 4, 4, 4])
  },
}
