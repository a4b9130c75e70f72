import { describe, expect, it } from 'vitest'
import { partitionOf } from './partition.ts'

const KEYS = 65_536
const inCase = (index: number) =>
  [...'abcdefghijklmnop'].map((c, bit) => ((index >> bit) & 1 ? c.toUpperCase() : c)).join('')

describe('partitionOf', () => {
  // Stored rows depend on these. A failure here is never fixed by changing them.
  it.each([
    ['bank', 'account', 'alice', 45, 36653, 5],
    ['bank', 'account', 'Alice', 232, 42984, 6],
    ['bank', 'account', '1', 114, 57458, 6],
    ['bank', 'account', '2', 184, 37560, 1],
    ['ban', 'kaccount', '1', 225, 59361, 2],
    ['rooms', 'room', 'lobby', 193, 49857, 5],
    ['rooms', 'room', 'é世🙂', 207, 13519, 4],
  ])('puts %s/%s/%s where it always has', (context, aggregate, id, ...expected) => {
    expect([256, 65_536, 7].map((count) => partitionOf({ context, aggregate, id }, count))).toEqual(expected)
  })

  it.each([
    ['sequential ids', String],
    ['sequential ids with a prefix and padding', (index: number) => 'order-' + String(index).padStart(9, '0')],
    ['ids that differ only in letter case', inCase],
  ])('spreads %s evenly', (_name, idOf) => {
    const counts = Array.from({ length: 256 }, () => 0)
    for (let index = 0; index < KEYS; index++)
      counts[partitionOf({ context: 'c', aggregate: 'a', id: idOf(index) }, 256)]!++
    const even = KEYS / 256
    const chiSquared = counts.reduce((sum, count) => sum + (count - even) ** 2 / even, 0)
    // A uniform hash gives 255, with a standard deviation of 23.
    expect(chiSquared).toBeLessThan(345)
  })
})
