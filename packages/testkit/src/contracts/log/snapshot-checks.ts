import type { EventLog, Snapshot } from '@wow/kernel'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { LogClient, rows } from './log-client.ts'

function snapshot(position: number, changes: Partial<Snapshot> = {}): Snapshot {
  return { tag: 'tag', position, version: position - 1, state: `{"at":${position}}`, ...changes }
}

export const snapshotChecks: Checks<EventLog> = {
  async 'a snapshot is found under its own aggregate and tag alone'(log, service) {
    const client = new LogClient(log, service)
    const [alice, bob] = [client.stream('alice'), client.stream('bob')]
    for (const stream of [alice, bob]) await client.append(stream, ...rows(3))
    await log.saveSnapshot(alice, snapshot(3))
    const others = [bob, client.stream('nobody'), { ...alice, context: 'other' }, { ...alice, service: `${service}-2` }]
    const found = await log.loadSnapshots([
      { stream: alice, tag: 'other' },
      { stream: alice, tag: 'tag' },
      ...others.map((stream) => ({ stream, tag: 'tag' })),
    ])
    expect(found).toEqual([undefined, snapshot(3), ...others.map(() => undefined)])
    expect(await log.loadSnapshots([])).toEqual([])
  },

  async 'a snapshot gives way to a later one, or to one of another tag'(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...rows(9))
    const load = async (tag: string) => (await log.loadSnapshots([{ stream, tag }]))[0]
    for (const position of [2, 7, 4]) await log.saveSnapshot(stream, snapshot(position))
    expect(await load('tag')).toEqual(snapshot(7))
    await log.saveSnapshot(stream, snapshot(1, { tag: 'new' }))
    expect([await load('tag'), await load('new')]).toEqual([undefined, snapshot(1, { tag: 'new' })])
  },

  async "a snapshot's state comes back to the letter, also a large one"(log, service) {
    const client = new LogClient(log, service)
    const stream = client.stream('alice')
    await client.append(stream, ...rows(1))
    const state = JSON.stringify({ z: AWKWARD_TEXTS, a: '\0\ud800', filler: 'é'.repeat(2 ** 20) })
    await log.saveSnapshot(stream, snapshot(1, { state }))
    expect((await log.loadSnapshots([{ stream, tag: 'tag' }]))[0]?.state === state).toBe(true)
  },

  async 'an erasure removes its own snapshot alone, and none is stored for it afterwards'(log, service) {
    const client = new LogClient(log, service)
    const [stream, others] = [client.stream('alice'), client.neighboursOf('alice')]
    const all = [stream, ...others]
    for (const each of all) {
      await client.append(each, ...rows(3))
      await log.saveSnapshot(each, snapshot(2))
    }
    await client.erase(stream)
    const load = (tag: string) => log.loadSnapshots(all.map((each) => ({ stream: each, tag })))
    expect(await load('tag')).toEqual([undefined, ...others.map(() => snapshot(2))])
    for (const late of [snapshot(3), snapshot(1, { tag: 'new' })]) {
      for (const each of all) await log.saveSnapshot(each, late)
      expect(await load(late.tag)).toEqual([undefined, ...others.map(() => late)])
    }
  },

  async 'a snapshot that races an erasure is gone when both have ended'(log, service) {
    const client = new LogClient(log, service)
    for (const round of range(24)) {
      const stream = client.stream(`id-${round}`)
      await client.append(stream, ...rows(2))
      if (round % 4 < 2) await log.saveSnapshot(stream, snapshot(1))
      const save = () => log.saveSnapshot(stream, snapshot(2))
      const early = round % 2 === 0 ? save() : undefined
      await Promise.all([client.erase(stream), early ?? save()])
      expect(await log.loadSnapshots([{ stream, tag: 'tag' }])).toEqual([undefined])
    }
  },
}
