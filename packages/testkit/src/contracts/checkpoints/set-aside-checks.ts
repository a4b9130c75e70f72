import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { byId, caughtUp, CheckpointClient, parked, THREE_KINDS } from './checkpoint-client.ts'

const RESUMED = { parked: false, attempts: 0 }

export const setAsideChecks: LogChecks<'checkpoints'> = {
  async 'an aggregate is set aside, replaced, and forgotten once it has caught up'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const first = [parked('a', { parked: false, attempts: 0, error: null }), parked('b'), parked('c', { partition: 1 })]
    await client.move({ 0: 3, 1: 3 }, { setAside: first })
    expect(await client.setAside()).toEqual(first)
    const replaced = [parked('a', { position: 9, index: 0 }), parked('b', { ...RESUMED, error: null })]
    await client.move({ 0: 3 }, { setAside: replaced })
    expect(await client.setAside()).toEqual([...replaced, first[2]])
    await client.move({ 0: 3, 1: 3 }, { setAside: [parked('d')], caughtUp: caughtUp('a', 'c', 'never-set-aside') })
    expect(await client.setAside()).toEqual([replaced[1], parked('d')])
  },

  async 'a read gives what is set aside in its partitions, or only the ids that it names'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const [a, b, c] = [parked('a'), parked('b'), parked('c', { partition: 1 })]
    await client.move({ 0: 1, 1: 1 }, { setAside: [a, b, c] })
    expect(await client.setAside([0, 2])).toEqual([a, b])
    expect(await client.setAside([0, 1], ['c', 'b', 'nobody'])).toEqual([b, c])
    expect(await client.setAside([0], ['a', 'c', 'a'])).toEqual([a])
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
    expect(byId(setAside)).toMatchObject([a, b])
    expect((await log.checkpoints.read(client.key, { ids: ['b'] })).setAside).toMatchObject([b])
  },

  async 'ids and errors of what is set aside stay exact'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const entries = AWKWARD_TEXTS.map((text) => parked(text, { error: text }))
    await client.move({ 0: 1 }, { setAside: entries })
    expect(await client.setAside()).toEqual(byId(entries))
    for (const entry of entries) {
      expect(await log.checkpoints.resume(client.key, entry.id)).toBe(1)
      expect(await client.setAside([0], [entry.id])).toEqual([{ ...entry, ...RESUMED }])
      await client.move({ 0: 1 }, { caughtUp: caughtUp(entry.id) })
    }
    expect(await client.setAside()).toEqual([])
  },

  async 'a resume frees what is parked, and changes no checkpoint'({ log, service }) {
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
    expect(await client.setAside()).toEqual([{ ...a, ...RESUMED }, b, c, d, retrying])

    expect(await log.checkpoints.resume(client.key)).toBe(3)
    expect(await client.setAside()).toEqual([...[a, b, c, d].map((each) => ({ ...each, ...RESUMED })), retrying])
    expect((await client.read()).checkpoints).toEqual(before.checkpoints)
  },

  async 'a resume of one id covers every kind of its key'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register()
    const setAside = [...range(3).map((kind) => parked('a', { kind })), parked('b', { kind: 2 })]
    await client.move([{ 0: 1 }, { 0: 1 }, { 0: 1 }], { setAside })
    expect(await log.checkpoints.resume({ ...client.key, kinds: client.key.kinds.slice(1) }, 'a')).toBe(2)
    expect((await client.setAside()).map((entry) => entry.parked)).toEqual([true, false, false, true])
  },

  async 'a skip resumes one aggregate at the next place, with no error, and changes no checkpoint'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register()
    const [a, skipped, b] = [parked('a'), parked('a', { kind: 1 }), parked('b', { kind: 1 })]
    await client.move([{ 0: 4 }, { 0: 4 }], { setAside: [a, skipped, b] })
    const [before, next] = [await client.read(), { position: 3, index: 0 }]
    const outcomes = await Promise.all(range(3).map(() => log.checkpoints.skip(client.key, skipped, next)))
    expect(outcomes.filter(Boolean)).toEqual([true])
    expect(await client.setAside()).toEqual([a, { ...skipped, ...next, ...RESUMED, error: null }, b])
    expect((await client.read()).checkpoints).toEqual(before.checkpoints)
  },

  async 'a skip does nothing unless the aggregate is parked at that position and index'({ log, service }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register()
    await client.move({ 0: 4 }, { setAside: [parked('a'), parked('retrying', { parked: false })] })
    const before = await client.read()
    for (const changes of [{ position: 1 }, { index: 0 }, { kind: 1 }, { id: 'retrying' }, { id: 'nobody' }]) {
      expect(await log.checkpoints.skip(client.key, parked('a', changes), { position: 3, index: 0 })).toBe(false)
    }
    expect(await client.read()).toEqual(before)
  },
}
