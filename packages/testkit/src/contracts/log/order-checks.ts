import { expect } from 'vitest'
import { range } from '../samples.ts'
import { appendOf, ROOMY, row, rows, type LogChecks } from './log-client.ts'
import { expectOneMoment } from './one-moment.ts'

function expectRising(orders: readonly number[]): void {
  expect(orders.filter((order) => !Number.isSafeInteger(order))).toEqual([])
  expect(orders).toEqual([...new Set(orders)].sort((a, b) => a - b))
}

export const orderChecks: LogChecks<'feed'> = {
  async 'a later append has a greater order, across contexts, partitions and a close'({ log, client }) {
    const orders: number[] = []
    for (const index of range(12)) {
      const stream = client.stream(`id-${index}`, { context: index % 2 ? 'bank' : 'shop', partition: 2 - (index % 3) })
      // The writers' clocks play no part.
      await client.append(stream, row(1, { time: 1000 - index }))
      orders.push((await client.partitionOf(stream)).at(-1)!.order)
      if (index === 5) await log.close().then(() => log.open())
    }
    expectRising(orders)
  },

  async 'the order never falls within a partition, even when writers race'({ log, client }) {
    const writers = range(4).map(async (writer) => {
      const streams = range(2).map((partition) => client.stream(`${writer}-${partition}`, { partition }))
      const own = writer % 2 ? streams : streams.slice(1)
      for (const first of [1, 3, 5, 7, 9, 11]) await log.append(own.map((stream) => appendOf(stream, rows(2, first))))
    })
    await Promise.all(writers)
    for (const partition of range(2)) {
      const orders = (await client.partitionOf(client.stream('', { partition }))).map(({ order }) => order)
      expect(orders).toHaveLength(24 * (partition + 1))
      expect(orders).toEqual(orders.toSorted((a, b) => a - b))
    }
  },

  async 'with a shortcut, only a row that was appended alone follows a settled order directly'({ log, client }) {
    const { shortcut } = log.feed
    if (shortcut === undefined) return
    const stream = client.stream('a')
    await client.append(stream, row(1))
    let position = 1
    for (const count of [1, 2, 1]) {
      const settled = await shortcut.settledOrder()
      const before = (await client.partitionOf(stream)).at(-1)!
      await client.append(stream, ...rows(count, position + 1))
      position += count
      const { token, order } = (await client.partitionOf(stream)).at(-count)!
      expect(order).toBeGreaterThan((settled ?? before.order) + count - 1)
      expect(shortcut.lastAppend).toEqual({ token, order })
    }
  },

  async 'a read sees all its partitions as of one moment'({ log, service, client }) {
    await expectOneMoment(client, async (round) => {
      const requests = ['bank', 'shop'].map((context) => ({
        context,
        partition: 0,
        afterOffset: 0,
        maxRows: round % 3,
      }))
      const pages = await log.feed.read(service, requests, ROOMY.maxBytes)
      return [pages.map((page) => page.rest?.lastOffset ?? page.rows.length)]
    })
  },
}

export const erasedOrderChecks: LogChecks<'feed' | 'erasure'> = {
  async 'a tombstone has an order like any row, and blanked rows keep theirs'({ client, stream }) {
    const [before, after] = [client.stream('b', { context: 'shop' }), client.stream('c', { partition: 1 })]
    const ordersOf = async (each: typeof stream) => (await client.partitionOf(each)).map(({ order }) => order)
    await client.append(stream, row(1))
    const [first] = await ordersOf(stream)
    await client.append(before, row(1))
    await client.erase(stream)
    await client.append(after, row(1))
    const [blank, erased] = await ordersOf(stream)
    expect(blank).toBe(first)
    expectRising([blank!, ...(await ordersOf(before)), erased!, ...(await ordersOf(after))])
  },
}
