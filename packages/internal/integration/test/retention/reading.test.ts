import { defineSubscription } from '@wow/kernel'
import type { TestCluster } from '@wow/testkit'
import { expect, test } from 'vitest'
import { collect } from '../kernel/testing/bank.ts'
import { bar, SWEPT_MS, tab } from './testing/tabs.ts'

const DELETED = { code: 'DELETED', message: expect.stringContaining('allowPartial') }

/** Versions 1 and 2 are deleted, 3 is the summary, and 4 follows. */
async function trimmed() {
  const made = await bar()
  await made.add('a', 1, 2)
  await made.run(made.ref().send('sum'))
  await made.add('a', 4)
  await made.cluster.advance(SWEPT_MS)
  return made
}

async function versionsOf(events: AsyncIterator<{ version: number }>, count: number) {
  const versions: number[] = []
  while (versions.length < count) versions.push((await events.next()).value.version)
  return versions
}

test('a past read needs its rows, or permission to give the oldest state that is left', async () => {
  const { ref, run } = await trimmed()
  await expect(run(ref().read({ version: 2 }))).rejects.toMatchObject(DELETED)
  const summed = { state: { total: 3 }, version: 3 }
  expect(await run(ref().read({ version: 2, allowPartial: true }))).toMatchObject(summed)
  expect(await run(ref().read({ version: 3 }))).toMatchObject(summed)
  await expect(run(ref().read({ version: 5 }))).rejects.toMatchObject({ code: 'VERSION_MISMATCH' })
})

test('a past read before a summary works while its rows are there', async () => {
  const { ref, run, add } = await bar()
  await add('a', 1, 2)
  await run(ref().send('sum'))
  expect(await run(ref().read({ version: 1 }))).toMatchObject({ state: { total: 1 } })
})

test('a history says that it lacks its start', async () => {
  const { ref, run } = await trimmed()
  for (const after of [0, 1]) await expect(run(collect(ref().history({ after })))).rejects.toMatchObject(DELETED)
  for (const options of [{ after: 2 }, { allowPartial: true }])
    expect(await run(collect(ref().history(options)))).toMatchObject([{ position: 3 }, { position: 4 }])
})

test('events say that they lack their start', async () => {
  const { ref, run } = await trimmed()
  for (const after of [0, 1]) await expect(run(ref().events({ after }).next())).rejects.toMatchObject(DELETED)
  for (const options of [{ after: 2 }, { allowPartial: true }])
    expect(await run(versionsOf(ref().events(options), 2))).toEqual([3, 4])
})

test.for([
  ['briefly, and has missed nothing', 3000, false, [3]],
  ['for so long that the id may have had another life', SWEPT_MS, false, 'DELETED'],
  ['and has missed an event', SWEPT_MS, true, 'DELETED'],
] as const)('a reader of events that loses its last row while it pauses %s', async ([, pauseMs, misses, expected]) => {
  const { cluster, ref, run, add, positions } = await bar()
  await add('a', 1, 2)
  await cluster.advance(SWEPT_MS)
  const events = ref().events()
  expect(await run(versionsOf(events, 2))).toEqual([1, 2])
  if (misses) await add('a', 3)
  await run(ref().send('sum'))
  await cluster.advance(pauseMs)
  expect(await positions()).toHaveLength(1)
  expect(await run(versionsOf(events, 1)).catch(({ code }) => code)).toEqual(expected)
})

test('a later page of a history says that the aggregate has been deleted', async () => {
  const { cluster, ref, run, add } = await bar()
  await add('a', 1, 2)
  await run(ref().send('close'))
  expect(await run(collect(ref().history({ after: 7 })))).toEqual([])
  await cluster.advance(SWEPT_MS)
  await expect(run(collect(ref().history({ after: 2 })))).rejects.toMatchObject(DELETED)
})

test('watchers learn of a deletion, and readers of events go on into the next life only if allowed', async () => {
  const { cluster, ref, run, add } = await bar()
  await run(ref().send('close'))
  const [states, strict, lenient] = [ref().watch(), ref().events(), ref().events({ allowPartial: true })]
  for (const reader of [states, strict, lenient]) expect(await run(versionsOf(reader, 1))).toEqual([1])
  await cluster.advance(SWEPT_MS)
  expect(await run(versionsOf(states, 1))).toEqual([0])
  await add('a', 7)
  await expect(run(strict.next())).rejects.toMatchObject(DELETED)
  expect((await run(lenient.next())).value).toMatchObject({ version: 1, data: 7 })
})

test('a reader of events that opens after a deletion gets the next life, also once the marker has gone', async () => {
  const listener = defineSubscription({ name: 'listener', aggregate: tab, from: 'start', handle() {} })
  const { cluster, ref, run, add, positions } = await bar({ subscriptions: [listener] })
  await run(ref().send('close'))
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([2])
  const first = ref().events().next()
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([])
  await add('a', 7)
  expect((await run(first)).value).toMatchObject({ version: 1, data: 7 })
})

/** Holds up the next reader of events once it has looked for a marker, until the returned function is called. */
function holdOpeningReader({ store: { log } }: TestCluster) {
  const { findStart } = log.retention
  const { promise: released, resolve } = Promise.withResolvers<void>()
  log.retention.findStart = async (stream, maxVersion) => {
    const start = await findStart(stream, maxVersion)
    if (maxVersion === 0) await released
    return start
  }
  return resolve
}

test.for([
  ['is shorter than the last', [7]],
  ["has reached the marker's position", [7, 8, 9]],
] as const)(
  'a reader of events whose marker goes while it opens gets all of a next life that %s',
  async ([, amounts]) => {
    const listener = defineSubscription({ name: 'listener', aggregate: tab, from: 'start', handle() {} })
    const { cluster, ref, run, add, positions } = await bar({ subscriptions: [listener], storeTimeoutMs: 3 * SWEPT_MS })
    await run(ref().send('close'))
    await cluster.advance(SWEPT_MS)
    expect(await positions()).toEqual([2])
    const release = holdOpeningReader(cluster)
    const first = ref().events().next()
    await cluster.advance(SWEPT_MS)
    expect(await positions()).toEqual([])
    await add('a', ...amounts)
    release()
    expect((await run(first)).value).toMatchObject({ version: 1, data: 7 })
  },
)

test('a reader of events says that its aggregate was deleted while it opened, unless it may go on', async () => {
  const { cluster, ref, run, add, positions } = await bar({ storeTimeoutMs: 3 * SWEPT_MS })
  await add('a', 1)
  await run(ref().send('close'))
  const release = holdOpeningReader(cluster)
  const [strict, lenient] = [false, true].map((allowPartial) => ref().events({ after: 1, allowPartial }).next())
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([])
  release()
  await expect(run(strict!)).rejects.toMatchObject(DELETED)
  await add('a', 7)
  expect((await run(lenient!)).value).toMatchObject({ version: 1, data: 7 })
})

test('a reader of events that opens after a deletion gets the life that a loss of commits brings back', async () => {
  const listener = defineSubscription({ name: 'listener', aggregate: tab, from: 'start', handle() {} })
  const { cluster, ref, run, positions } = await bar({ subscriptions: [listener] })
  await run(ref().send('close'))
  await cluster.advance(SWEPT_MS)
  await run(ref().send('close'))
  const restore = cluster.backUpLog()
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([4])
  const first = ref().events().next()
  await cluster.advance(100)
  // Or the sweep would delete it again at once.
  cluster.store.log.retention.sweep = async () => 'stale'
  restore()
  expect((await run(first)).value).toMatchObject({ position: 3, version: 1 })
})
