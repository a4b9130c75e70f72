import { Buffer } from 'node:buffer'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SortedIds } from './sorted-ids.ts'

/** Distinct, and in no order. */
const IDS = Array.from({ length: 5000 }, (_, index) => `id-${(index * 7919) % 5000}`)

test('pages add up to all ids in order, also when ids were added between listings', () => {
  const ids = new SortedIds()
  for (const [index, id] of IDS.entries()) {
    ids.add(id)
    if (index % 700 === 0) ids.after('', 1)
  }
  const listed: string[] = []
  while (listed.length < IDS.length) {
    const page = ids.after(listed.at(-1) ?? '', 625)
    expect(page).toHaveLength(625)
    listed.push(...page)
  }
  expect(listed).toEqual(IDS.toSorted())
  expect(ids.after(listed.at(-1)!, 625)).toEqual([])
})

test('a page after one new id compares only a few of the ids', () => {
  const ids = new SortedIds()
  for (const id of IDS) ids.add(id)
  ids.after('', 1)
  const compare = vi.spyOn(Buffer.prototype, 'compare')
  onTestFinished(() => compare.mockRestore())
  ids.add('id-25!')
  expect(ids.after('id-25', 2)).toEqual(['id-25!', 'id-250'])
  expect(compare.mock.calls.length).toBeGreaterThan(0)
  expect(compare.mock.calls.length).toBeLessThan(40)
})
