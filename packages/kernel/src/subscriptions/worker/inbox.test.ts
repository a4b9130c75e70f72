import { expect, test } from 'vitest'
import type { FeedRow } from '../../ports/partition-feed.ts'
import { Inbox } from './inbox.ts'
import { LossCheck } from './loss-check.ts'

function rowAt(offset: number, id: string): FeedRow {
  const place = { aggregate: 'account', id, offset, order: offset, position: offset, token: offset, version: offset }
  const payload = { events: '[{"type":"opened"}]', meta: null, trace: null }
  return { ...place, ...payload, kind: 'command', revision: 1, requestId: `r${offset}`, time: 0 }
}

test('rows that arrive after the news of their erasure are blanked too', () => {
  const inbox = new Inbox(false, () => 2 ** 20, new LossCheck({ now: () => 0 }, () => 0))
  inbox.add(0, 'bank', { kind: 0, partition: 0, offset: 0, stamp: 1, worker: null, lastOffset: 0, nextTime: null })
  inbox.push(0, [rowAt(1, 'erased')])
  inbox.blank(0, 'erased')
  inbox.push(0, [rowAt(2, 'erased'), rowAt(3, 'other')])
  expect([1, 2, 3].map(() => inbox.shift().row.events !== null)).toEqual([false, false, true])
})
