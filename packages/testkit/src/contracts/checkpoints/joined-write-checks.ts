import { setTimeout as delay } from 'node:timers/promises'
import { expect } from 'vitest'
import type { LogChecks } from '../log/log-client.ts'
import { range } from '../samples.ts'
import { caughtUp, CheckpointClient, named, parked, THREE_KINDS } from './checkpoint-client.ts'

export const joinedWriteChecks: LogChecks<'checkpoints'> = {
  async 'writes that throw change nothing, and the same error comes back'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const wider = new CheckpointClient(log, service, THREE_KINDS)
    await client.move({ 0: 1 }, { setAside: [parked('old')] })
    const before = await wider.read()
    const change = await client.change({ 0: 5, 1: 5 }, { setAside: [parked('new')], caughtUp: caughtUp('old') })
    for (const error of [new RangeError('The read model is full'), 'a text', undefined]) {
      let calls = 0
      const run = (): never => {
        calls++
        throw error
      }
      const writes = { run, timeoutMs: 20_000 }
      for (const outcome of [await client.commit(change, writes), await wider.rewind(writes)]) {
        expect(outcome).toHaveProperty('error')
        expect(typeof outcome === 'object' && outcome.error).toBe(error)
        expect(outcome).not.toHaveProperty('isContention', true)
      }
      expect(calls).toBe(2)
      expect(await wider.read()).toEqual(before)
    }
    expect(await client.commit(change)).toBe('committed')
  },

  async 'writes that never end fail, and change nothing'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    const [before, change] = [await client.read(), await client.change({ 0: 5 })]
    expect(await client.commit(change, { run: () => new Promise(() => {}), timeoutMs: 200 })).toHaveProperty('error')
    expect(await client.read()).toEqual(before)
    expect(await client.commit(change)).toBe('committed')
  },

  async 'exclusive writes overlap with no other writes of their subscription'({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    // Synchronous writes cannot overlap.
    if (!(await client.takesAsyncWrites())) return
    const running = new Set<number>()
    const overlaps: number[][] = []
    const changes = await Promise.all(range(3).map((partition) => client.change({ [partition]: 1 })))
    const commits = changes.map((change, partition) => {
      const run = async (): Promise<void> => {
        if (running.add(partition).size > 1) overlaps.push([...running])
        await delay(30)
        running.delete(partition)
      }
      return client.commit(change, { run, timeoutMs: 20_000, isExclusive: partition > 0 })
    })
    expect(await Promise.all(commits)).toEqual(['committed', 'committed', 'committed'])
    expect(overlaps).toEqual([])
  },

  async "a claim does not wait for the writes of another node's checkpoint"({ log, service }) {
    const client = await new CheckpointClient(log, service).register()
    if (!(await client.takesAsyncWrites())) return
    await client.claim('a', named(0, 0))
    let claimed: Promise<void> | undefined
    let hasReturned = false
    // The writes stay open until the claim has returned, or the wait for it has run out.
    const run = async (): Promise<void> => {
      claimed = client.claim('b', named(0, 0, 1))
      hasReturned = await Promise.race([claimed.then(() => true), delay(3000, false, { ref: false })])
    }
    expect(await client.commit(await client.change({ 0: 1 }), { run, timeoutMs: 20_000 })).toBe('committed')
    await claimed
    expect(hasReturned, 'the claim returned while the writes were open').toBe(true)
    expect(await client.each('worker')).toEqual(['a', 'b', null])
  },
}
