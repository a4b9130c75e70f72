import { defineAggregate, verifyLog } from '@wow/kernel'
import { expect, test } from 'vitest'
import { collect } from '../kernel/testing/bank.ts'
import { bar, KEEP_MS, RETENTION, SECOND, SWEPT_MS, tab, tabWith } from './testing/tabs.ts'

const DAY = 86_400_000

test('without retention nothing is deleted', async () => {
  const { cluster, ref, run, positions } = await bar({ aggregates: [tabWith(undefined)] })
  await run(ref().send('close'))
  await cluster.advance(400 * DAY)
  expect(await positions()).toEqual([1])
})

test('a finished aggregate goes keepMs after its last command, and its id can be used anew', async () => {
  const { cluster, node, ref, run, add, positions, status, notices } = await bar()
  await add('open', 1)
  await run(ref().send('add', 5, { requestId: 'first' }))
  await run(ref().send('close'))
  await cluster.advance(KEEP_MS - SECOND)
  await run(ref().send('refuse'))
  await cluster.advance(KEEP_MS - SECOND)
  expect(await run(ref().send('add', 5, { requestId: 'first' }))).toMatchObject({ duplicate: true })
  await cluster.advance(5 * SECOND)
  expect([await positions(), await positions('open')]).toEqual([[], [1]])
  expect(status().retention).toMatchObject([{ aggregate: 'tab', deletedRows: 3, deletedAggregates: 1, error: null }])
  expect(await run(collect(node.ids(tab)))).toEqual(['open'])
  expect(await run(ref().read())).toEqual({ state: { total: 0, isClosed: false }, version: 0 })
  expect(await run(ref().send('add', 2, { requestId: 'first' }))).toMatchObject({ value: 2, version: 1 })
  expect(notices).toEqual([])
})

test('a month passes quickly in a test cluster', async () => {
  const { cluster, ref, run, positions } = await bar({ aggregates: [tabWith({ ...RETENTION, keepMs: 30 * DAY })] })
  await run(ref().send('close'))
  await cluster.advance(29 * DAY)
  expect(await positions()).toEqual([1])
  await cluster.advance(2 * DAY)
  expect(await positions()).toEqual([])
  expect(await run(ref().send('add', 1))).toMatchObject({ status: 'committed', version: 1 })
})

test('a pending timer keeps a finished aggregate', async () => {
  const { cluster, ref, run, positions } = await bar()
  await run(ref().send('addLater', 3 * KEEP_MS))
  await run(ref().send('close'))
  await cluster.advance(3 * KEEP_MS + SECOND)
  expect(await positions()).toEqual([1, 2, 3])
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([])
})

test('the rows before a summary go, and state, timers, positions and versions go on', async () => {
  const { cluster, ref, run, add, positions } = await bar()
  await add('a', 10, 20)
  await run(ref().send('addLater', 4 * KEEP_MS))
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([1, 2, 3])
  // From the initial state, `evolve` would fail on the event before the summary.
  await run(ref().send('sum', { adding: -25 }))
  await cluster.advance(4 * SECOND)
  expect(await positions()).toEqual([4])
  expect(await verifyLog({ service: 'pub', store: cluster.store, aggregates: [tab] })).toMatchObject({ ok: true })
  const other = cluster.nodes.find((node) => node !== cluster.ownerOf(tab, 'a'))!
  cluster.ownerOf(tab, 'a').kill()
  await cluster.advance(4 * KEEP_MS)
  expect(await run(other.ref(tab, 'a').read())).toMatchObject({ state: { total: 105 }, version: 4 })
  expect(await positions()).toEqual([4, 5])
})

test('a summary that does not rebuild the whole state fails, and stores nothing', async () => {
  const { ref, run, positions } = await bar()
  await run(ref().send('close'))
  expect(await run(ref().send('sum'))).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(/summary event "summed" does not rebuild.*"isClosed" differs/),
  })
  expect(await positions()).toEqual([1])
})

test('events from before the setting are no summaries', async () => {
  const { cluster, ref, run, add, positions } = await bar({ aggregates: [tabWith(undefined)], nodes: 1 })
  await add('a', 1)
  await run(ref().send('sum'))
  await run(ref('b').send('close'))
  await run(cluster.join({ aggregates: [tab] }))
  await run(cluster.nodes[0]!.stop())
  await cluster.advance(SWEPT_MS)
  expect([await positions(), await positions('b')]).toEqual([[1, 2], []])
})

test('a changed setting looks again at what was kept', async () => {
  const { cluster, run, add, positions } = await bar({ nodes: 1 })
  await add('a', 1)
  await cluster.advance(SWEPT_MS)
  await run(cluster.join({ aggregates: [tabWith({ ...RETENTION, isFinished: ({ total }) => total > 0 })] }))
  await run(cluster.nodes[0]!.stop())
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([])
})

test('an erased aggregate keeps only its tombstone', async () => {
  const { cluster, ref, run, add, positions } = await bar()
  await add('a', 1, 2)
  await run(ref().erase())
  await cluster.advance(3 * SWEPT_MS)
  expect(await positions()).toEqual([3])
  expect(await run(ref().send('add', 1))).toMatchObject({ code: 'ERASED' })
})

test('a long history goes in several steps, and each row is looked at once', async () => {
  const { cluster, ref, run, positions, status } = await bar()
  for (let round = 0; round < 25; round++)
    await run(Promise.all(Array.from({ length: 1000 }, () => ref().send('add', 1))))
  await cluster.advance(SWEPT_MS)
  await run(ref().send('close'))
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([25_002])
  expect(await run(collect(ref().history()))).toEqual([])
  await cluster.advance(3 * SWEPT_MS)
  expect(await positions()).toEqual([])
  expect(status().retention).toMatchObject([{ checkedRows: 25_002, deletedRows: 25_002, deletedAggregates: 1 }])
})

test.for([
  ['throws', (): unknown => JSON.parse('{'), /isFinished failed on bar.tab "a"/],
  ['is async', async (): Promise<boolean> => true, /must be synchronous/],
  ['gives a string', (): string => 'no', /returned "no", not true or false/],
] as const)('an isFinished that %s deletes nothing, and shows in the status', async ([, isFinished, message]) => {
  const aggregates = [tabWith({ keepMs: KEEP_MS, isFinished: isFinished as never })]
  const { cluster, add, positions, status } = await bar({ aggregates })
  await add('a', 1)
  await cluster.advance(SWEPT_MS)
  expect(await positions()).toEqual([1])
  expect(status().problems).toEqual([expect.stringMatching(message)])
})

test.for([
  [{ keepMs: 30 }, /keepMs.*at least 1000/],
  [{ keepMs: '30d' }, /keepMs.*whole number of milliseconds/],
  [{ keepMs: Infinity }, /keepMs/],
  [{ isFinished: () => true }, /keepMs/],
  [{ keepMs: 1000, summaryEvents: ['sumed'] }, /"sumed" is not among the events/],
  [{ keepMs: 1000, summaryEvents: 'summed' }, /array of event types/],
  [{ keepMs: 1000, finished: () => true }, /finished/],
] as const)('the setting %j is refused', ([retention, message]) => {
  expect(() => defineAggregate({ ...tab, retention } as never)).toThrow(message)
})

test('the dry run counts what the sweep then deletes, and deletes nothing', async () => {
  const marking = tabWith({ ...RETENTION, keepMs: DAY })
  const { cluster, ref, run, add, positions } = await bar({ aggregates: [marking], nodes: 1 })
  for (let round = 0; round < 3; round++) {
    await run(Promise.all(Array.from({ length: 900 }, () => ref('long').send('add', 1))))
    await run(ref('long').send('sum'))
  }
  await add('long', 1)
  await add('trimmed', 1, 2)
  await run(ref('trimmed').send('sum'))
  await add('open', 1)
  for (const id of ['long', 'short']) await run(ref(id).send('close'))
  await cluster.advance(SWEPT_MS)
  const client = await run(cluster.connect())
  expect(await run(client.previewRetention(marking))).toMatchObject({ aggregates: 0, rows: 0 })
  const preview = await run(client.previewRetention(marking, RETENTION))
  expect({ ...preview, sampleIds: preview.sampleIds.sort() }).toEqual({
    aggregates: 2,
    sampleIds: ['long', 'short'],
    rows: 2705 + 2 + 1,
    heldBy: [],
    errors: [],
  })
  expect(await positions('short')).toEqual([1])
  const next = await run(cluster.join({ aggregates: [tab] }))
  await run(cluster.nodes[0]!.stop())
  await cluster.advance(KEEP_MS / 2)
  expect(next.status().retention).toMatchObject([{ deletedAggregates: 2, deletedRows: preview.rows }])
})

test('a command whose answer was lost for longer than keepMs is unknown, and does not run again', async () => {
  const finishedAtOnce = tabWith({ keepMs: SECOND, isFinished: () => true })
  const { cluster, run, positions } = await bar({ aggregates: [finishedAtOnce], nodes: 1 })
  const { log } = cluster.store
  const append = log.append.bind(log)
  let commits = 0
  log.append = async (appends) => {
    const outcomes = await append(appends)
    if (outcomes[0] !== 'conflict' && ++commits === 1) return new Promise(() => {})
    return outcomes
  }
  const result = await run(cluster.nodes[0]!.ref(finishedAtOnce, 'a').send('add', 1, { timeoutMs: 20 * SECOND }))
  expect([result.status, commits, await positions()]).toEqual(['unknown', 1, []])
})

test('a repeat whose append is still on its way is unknown, since it commits once its request id is forgotten', async () => {
  const { cluster, ref, run, positions } = await bar({ nodes: 1 })
  await run(ref().send('add', 1, { requestId: 'first' }))
  await run(ref().send('sum'))
  const { log } = cluster.store
  const append = log.append.bind(log)
  let arrive!: () => Promise<unknown>
  log.append = (appends) => {
    log.append = append
    arrive = () => append(appends)
    return Promise.reject(new Error('connection lost'))
  }
  const repeat = await run(ref().send('add', 1, { requestId: 'first' }))
  await cluster.advance(SWEPT_MS)
  await run(arrive())
  expect([repeat.status, await positions()]).toEqual(['unknown', [2, 3]])
})

test('an aggregate that cannot be judged is tried less and less often', async () => {
  let calls = 0
  const isFinished = () => JSON.parse(`{${++calls}`)
  const { cluster, add } = await bar({ aggregates: [tabWith({ keepMs: SECOND, isFinished })] })
  await add('a', 1)
  for (let round = 0; round < 4; round++) await cluster.advance(30 * SECOND)
  expect(calls).toBeGreaterThan(3)
  expect(calls).toBeLessThan(10)
})

test('verifyLog finds no hole where a sweep has deleted between two pages', async () => {
  const { cluster, ref, run } = await bar()
  for (let round = 0; round < 3; round++)
    await run(Promise.all(Array.from({ length: 900 }, () => ref().send('add', 1))))
  await cluster.advance(SWEPT_MS)
  await run(ref().send('add', 1))
  await run(ref().send('sum'))
  const { scanner } = cluster.store.log
  const scan = scanner.scan.bind(scanner)
  scanner.scan = async (...request) => {
    const page = await scan(...request)
    await cluster.advance(3 * SECOND)
    return page
  }
  expect(await verifyLog({ service: 'pub', store: cluster.store, aggregates: [tab] })).toMatchObject({
    ok: true,
    rows: 2002,
  })
})
