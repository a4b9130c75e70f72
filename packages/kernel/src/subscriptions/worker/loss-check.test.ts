import { expect, test } from 'vitest'
import type { FeedRow } from '../../ports/partition-feed.ts'
import { LossCheck } from './loss-check.ts'

test('rows that are larger than a page are read again in turn, and every other read is left for new rows', () => {
  let now = 0
  const check = new LossCheck({ now: () => now }, () => 0)
  const row = { offset: 1, token: 7, events: 'x'.repeat(5000), meta: null } as FeedRow
  for (const slot of [0, 1]) check.noteLastRow(slot, row)
  const reads = Array.from({ length: 5 }, () => {
    now += 1000
    check.beginRead(1000)
    const slots = [0, 1].filter((slot) => check.overlapFor(slot) === 1)
    for (const slot of slots) expect(check.findLoss(slot, { rows: [row], afterOffset: 0 })).toBeUndefined()
    return slots
  })
  expect(reads).toEqual([[0], [], [1], [], [0]])
})
