// Checkpoints against the rows of the log. These checks need a feed, since only a feed makes offsets exact.
import { expect } from 'vitest'
import { appendOf, row, rows, type LogChecks } from '../log/log-client.ts'
import { expectOneMoment } from '../log/one-moment.ts'
import { range } from '../samples.ts'
import { ACCOUNT, CheckpointClient, CountedWrites, parked, SHOP_ACCOUNT, THREE_KINDS } from './checkpoint-client.ts'

export const logPositionChecks: LogChecks<'checkpoints' | 'feed'> = {
  async 'a subscription starts at 0 or at the newest row, and sees the log grow'({ log, service, client: writer }) {
    await writer.append(writer.stream('a'), ...rows(2))
    await writer.append(writer.stream('b', { aggregate: 'card' }), row(1))
    await writer.append(writer.stream('c', { partition: 1, context: 'shop' }), row(1))
    await writer.append(writer.stream('d', { partition: 1, context: 'other' }), row(1))
    await writer.append(writer.stream('e', { partition: 1, service: `${service}-2` }), row(1))
    const early = await new CheckpointClient(log, service, { ...THREE_KINDS, name: 'early' }).register('start', 2)
    const late = await new CheckpointClient(log, service, { ...THREE_KINDS, name: 'late' }).register('now', 2)
    await writer.append(writer.stream('a'), row(3))
    expect(await early.offsets()).toEqual([0, 0, 0, 0, 0, 0])
    expect(await late.offsets()).toEqual([3, 0, 3, 0, 0, 1])
    expect(await late.each('lastOffset')).toEqual([4, 0, 4, 0, 0, 1])
  },

  async 'a registration and a read each see the log as of one moment'({ log, service, client: writer }) {
    const kinds = [ACCOUNT, SHOP_ACCOUNT]
    await expectOneMoment(writer, async (round) => {
      const client = await new CheckpointClient(log, service, { kinds, name: `name-${round}` }).register('now', 1)
      return [await client.offsets(), await client.each('lastOffset')]
    })
  },

  async 'a checkpoint comes with the time of the next row in its partition'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    await writer.append(writer.stream('a'), row(1, { time: 50 }))
    await writer.append(writer.stream('b', { aggregate: 'card' }), row(1), row(2, { time: 0 }))
    await writer.append(writer.stream('c', { partition: 1, context: 'shop' }), row(1))
    for (const [offset, time] of [50, row(1).time, 0, null].entries()) {
      await client.move({ 0: offset })
      expect(await client.each('nextTime')).toEqual([time, null, null])
    }
  },

  async 'what is set aside comes with its time and its last passed position'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    const [card, account] = [writer.stream('a', { aggregate: 'card' }), writer.stream('a')]
    for (const next of rows(3)) {
      await writer.append(card, { ...next, time: 0 })
      await writer.append(account, next)
    }
    const setAside = [parked('a', { position: 2 }), parked('without-rows')]
    for (const [offset, lastPosition] of [0, 0, 1, 1, 2, 2, 3].entries()) {
      await client.move({ 0: offset }, { setAside })
      expect((await client.read()).setAside).toEqual([
        { ...setAside[0], lastPosition, time: row(2).time },
        { ...setAside[1], lastPosition: 0, time: null },
      ])
    }
  },

  async 'a commit needs the sum of the tokens that it passes, over all kinds'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    const tokens = [100, Number.MAX_SAFE_INTEGER, 2 ** 40 - 2, -(2 ** 32) - 5, 2 ** 32, 1000]
    for (const [index, token] of tokens.entries()) {
      await writer.append(
        writer.stream(`id-${index}`, { aggregate: index % 2 ? 'card' : 'account' }),
        row(1, { token }),
      )
    }
    for (const changes of [{ partition: 1 }, { context: 'shop' }, { service: `${service}-2` }]) {
      await writer.append(writer.stream('elsewhere', changes), ...rows(6))
    }
    const writes = new CountedWrites()
    const steps = [
      { offset: 1, sum: 100 },
      { offset: 1, sum: 0 },
      { offset: 3, sum: 2 ** 33 - 3 },
      { offset: 5, sum: -5 },
    ]
    for (const { offset, sum } of steps) {
      const [before, change] = [await client.read(), await client.change({ 0: offset })]
      const withSum = (tokenSum: number) => ({ ...change, checkpoints: [{ ...change.checkpoints[0]!, tokenSum }] })
      for (const wrong of [sum + 1, sum + 2 ** 32].map(withSum)) {
        expect([await client.commit(wrong), await client.commit(wrong, writes)]).toEqual(['stale', 'stale'])
      }
      expect(await client.read()).toEqual(before)
      expect(await client.commit(withSum(sum))).toBe('committed')
    }
    expect(writes.calls).toBe(0)
  },

  async 'each checkpoint of a commit needs its own sum of tokens'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service, THREE_KINDS).register('start', 1)
    await log.append([appendOf(writer.stream('a'), rows(2)), appendOf(writer.stream('a', SHOP_ACCOUNT), rows(3))])
    const [before, change] = [await client.read(), await client.change([{ 0: 2 }, { 0: 1 }, { 0: 3 }])]
    const withSums = (sums: number[]) => ({
      ...change,
      checkpoints: range(3).map((kind) => ({ ...change.checkpoints[kind]!, tokenSum: sums[kind]! })),
    })
    expect(await client.commit(withSums([3, 1, 3]))).toBe('stale')
    expect(await client.commit(withSums([3, 6, 1]))).toBe('stale')
    expect(await client.read()).toEqual(before)
    expect(await client.commit(withSums([3, 1, 6]))).toBe('committed')
  },

  async 'a commit that passes rows which the log lacks is stale'({ log, service, client: writer }) {
    const client = await new CheckpointClient(log, service).register()
    await writer.append(writer.stream('a'), row(1))
    const change = await client.change({ 0: 2, 1: 2 })
    for (const move of change.checkpoints) {
      expect(await client.commit({ ...change, checkpoints: [{ ...move, tokenSum: 3 }] })).toBe('stale')
    }
  },
}
