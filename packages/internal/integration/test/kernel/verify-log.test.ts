import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { memoryNetwork } from '@wow/channel-memory'
import { createNode, defineAggregate, verifyLog, type SomeAggregate, type VerifyProgress } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { z } from 'zod'
import { silent, times } from './testing/bank.ts'

const folder = mkdtempSync(join(tmpdir(), 'wow-verify-'))
const path = join(folder, 'shop.db')
let step = (amount: number) => amount

const meter = defineAggregate({
  context: 'shop',
  name: 'meter',
  snapshotVersion: 1,
  initialState: () => new Map([['sum', 0]]),
  commands: { add: z.int() },
  events: { added: z.object({ amount: z.int() }) },
  evolve: (state, { data }) => new Map([['sum', state.get('sum')! + step(data.amount)]]),
  decide: { add: (_state, amount) => [{ type: 'added', data: { amount } }] },
})
const lamp = defineAggregate({ ...meter, name: 'lamp' })

const start = () =>
  createNode({
    service: 'shop',
    aggregates: [meter, lamp],
    store: sqliteStore(path),
    channel: memoryNetwork().channel(),
    logger: silent,
  })

const verify = (aggregates: SomeAggregate[], options = {}) =>
  verifyLog({ service: 'shop', store: sqliteStore(path), aggregates, ignoredAggregates: ['shop.lamp'], ...options })

beforeAll(async () => {
  const node = await start()
  for (const _ of [1, 2, 3]) await Promise.all(times(700, () => node.ref(meter, 'long').send('add', 1)))
  for (const id of ['erased', 'short']) for (const amount of [1, 500, 1]) await node.ref(meter, id).send('add', amount)
  await node.ref(meter, 'erased').erase()
  for (const amount of [1, 2, 3, 4]) await node.ref(lamp, 'holed').send('add', amount)
  await node.stop()
  const database = new DatabaseSync(path)
  database.exec(
    `DELETE FROM wow_log WHERE position IN (2, 3) AND stream_key = (SELECT stream_key FROM wow_log_streams WHERE id = 'holed')`,
  )
  database.close()
})

afterAll(() => rmSync(folder, { recursive: true }))

test('the code that wrote a log passes, with progress, and the file stays as it was', async () => {
  const before = readFileSync(path)
  const progress: VerifyProgress[] = []
  const report = await verify([meter], { onProgress: (each: VerifyProgress) => progress.push(each) })
  expect(report).toEqual({ ok: true, aggregates: 3, rows: 2107, problemCount: 0, problems: [] })
  expect(progress.map(({ rows }) => rows)).toEqual([2000, 2107])
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('an event that does not fit is reported with its place, unless its aggregate is erased', async () => {
  const { ok, problems } = await verify([{ ...meter, events: { added: z.object({ amount: z.int().max(100) }) } }])
  const message = expect.stringMatching(/^shop\.meter "short": the event "added" at position 2,.*data\.amount/)
  expect(problems).toEqual([{ kind: 'event', context: 'shop', aggregate: 'meter', id: 'short', position: 2, message }])
  expect(ok).toBe(false)
})

test('all problems are counted, and the first thousand listed', async () => {
  const report = await verify([{ ...meter, events: { other: z.any() } }])
  expect([report.problemCount, report.problems.length]).toEqual([2103, 1000])
})

test('a snapshot that has outlived a fix to what evolve calls is reported, until the snapshotVersion changes', async () => {
  const original = step
  step = (amount) => 2 * amount
  try {
    expect((await verify([meter])).problems).toMatchObject([{ kind: 'snapshot', id: 'long' }])
    expect(await verify([{ ...meter, snapshotVersion: 2 }])).toMatchObject({ ok: true })
    step = (amount) => (amount > 100 ? (null as never as { amount: number }).amount : amount)
    expect((await verify([meter])).problems).toMatchObject([{ kind: 'evolve', id: 'short', position: 2 }])
  } finally {
    step = original
  }
})

test('a hole is reported, and a node decides nothing on it until the aggregate is erased', async () => {
  const message = expect.stringMatching(/shop\.lamp "holed".*a hole at positions 2 to 3\. Restore .* or erase/)
  expect((await verify([meter, lamp])).problems).toMatchObject([{ kind: 'hole', id: 'holed', position: 4, message }])
  const node = await start()
  try {
    const holed = node.ref(lamp, 'holed')
    expect(await holed.send('add', 1)).toMatchObject({ code: 'FAILED', message })
    await expect(holed.read()).rejects.toMatchObject({ code: 'FAILED', message })
    await holed.erase()
    expect(await verify([meter, lamp])).toMatchObject({ ok: true })
  } finally {
    await node.stop()
  }
})

test('a state that a node could not keep is reported', async () => {
  const { problems } = await verify([{ ...meter, evolve: () => ({ link: new URL('http://localhost') }) }])
  expect(problems).toMatchObject(
    ['long', 'short'].map((id) => ({ kind: 'evolve', id, message: expect.stringContaining('state.link') })),
  )
})

test('a stored kind that the code does not define is reported', async () => {
  expect((await verify([meter], { ignoredAggregates: [] })).problems).toMatchObject([
    { kind: 'undefined-aggregate', aggregate: 'lamp' },
  ])
})

test('a store without a log is an error, and nothing is created', async () => {
  const missing = join(folder, 'misspelt.db')
  await expect(verify([meter], { store: sqliteStore(missing) })).rejects.toThrow(missing)
  expect(existsSync(missing)).toBe(false)
})
