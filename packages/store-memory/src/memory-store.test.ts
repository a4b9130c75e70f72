import { systemClock } from '@wow/cluster-core'
import { expect, test } from 'vitest'
import { memoryStore } from './index.ts'

const claim = { service: 'bank', context: 'bank', partitions: [0], ttlMs: 4000 }

function append(id: string, position: number) {
  const stream = { service: 'bank', context: 'bank', aggregate: 'account', id, partition: 0 }
  const keys = { position, version: position, requestId: `request-${position}` }
  const payload = { cause: null, events: '[]', fingerprint: null, meta: null, trace: null, answer: null }
  return {
    stream,
    previousToken: keys.position - 1,
    rows: [
      { ...keys, token: keys.position, ...payload, kind: 'command', revision: 1, type: 'open', time: 0, writer: 'a' },
    ],
  }
}

test("a lease expires exactly at its ttl on the given clock's monotonic time", async () => {
  let now = 0
  const { leases } = memoryStore({ clock: { ...systemClock, now: () => now } })
  await leases.acquire({ ...claim, node: 'a' })
  now = 3999
  expect((await leases.routes('bank')).leases).toMatchObject([{ node: 'a', expiresInMs: 1 }])
  expect(await leases.acquire({ ...claim, node: 'b' })).toEqual([])
  now = 4000
  expect((await leases.routes('bank')).leases).toEqual([])
  expect(await leases.acquire({ ...claim, node: 'b' })).toMatchObject([{ epoch: 2 }])
})

test('two stores share nothing', async () => {
  await memoryStore().log.append([append('a', 1)])
  expect(await memoryStore().log.append([append('a', 1)])).toEqual([1])
})

test('a gap in the positions fails the batch as unchanged', async () => {
  const { log } = memoryStore()
  await expect(log.append([append('a', 1), { ...append('b', 2), previousToken: 0 }])).rejects.toMatchObject({
    unchanged: true,
    message: 'The rows for account "b" do not follow position 0 without a gap',
  })
  expect(await log.append([append('a', 1)])).toEqual([1])
})

const key = { service: 'bank', name: 'balances', kinds: [{ context: 'bank', aggregate: 'account' }] }

function moveTo(offset: number, tokenSum: number) {
  return { checkpoints: [{ kind: 0, partition: 0, offset, stamp: 0, tokenSum }], stamp: 1, setAside: [], caughtUp: [] }
}

test('a backup puts back rows, ids, offsets, snapshots and checkpoints, as often as it is used', async () => {
  const { log, backUpLog } = memoryStore()
  const { stream, rows } = append('a', 1)
  const limits = { maxRows: 9, maxBytes: 999 }
  const contents = () =>
    Promise.all([
      log.history.read({ stream, afterPosition: 0 }, limits),
      log.feed.read('bank', [{ context: 'bank', partition: 0, afterOffset: 0, maxRows: 9 }], 999),
      log.find([{ stream, requestId: 'request-2' }]),
      log.history.listIds(stream, { afterId: '', maxRows: 9 }),
      log.snapshots.load([stream]),
      log.checkpoints.read(key, {}),
    ])
  await log.append([append('a', 1), append('refused', 2)])
  await log.snapshots.save(stream, { tag: 'tag', position: 1, version: 1, state: '{}' })
  await log.checkpoints.register(key, { partitions: 1, from: 'start' })
  const before = await contents()
  const restore = backUpLog()
  for (let round = 0; round < 2; round++) {
    expect(await log.append([append('a', 2), append('b', 1)])).toEqual([2, 3])
    expect(await log.checkpoints.commit(key, moveTo(3, 4))).toBe('committed')
    await log.erasure.erase(stream, { ...rows[0]!, kind: 'erased', requestId: 'erasure', token: 9 }, 9)
    expect((await contents())[1][0]!.rows[0]!.events).toBeNull()
    restore()
    expect(await contents()).toEqual(before)
  }
})

test('no order is used twice, even after a backup is put back', async () => {
  const { log, backUpLog } = memoryStore()
  const restore = backUpLog()
  const orderOfNewRow = async () => {
    await log.append([append('a', 1)])
    const [page] = await log.feed.read('bank', [{ context: 'bank', partition: 0, afterOffset: 0, maxRows: 1 }], 999)
    return page!.rows[0]!.order
  }
  const lost = await orderOfNewRow()
  restore()
  expect(await orderOfNewRow()).toBeGreaterThan(lost)
})

async function commitWith(run: (connection: unknown) => unknown) {
  const { checkpoints } = memoryStore().log
  await checkpoints.register(key, { partitions: 1, from: 'start' })
  const outcome = await checkpoints.commit(key, moveTo(1, 0), { run, timeoutMs: 1000 })
  return { outcome, offset: (await checkpoints.read(key, { partitions: [0] })).checkpoints[0]!.offset }
}

test('joined writes get no connection', async () => {
  const given: unknown[] = []
  expect(await commitWith((connection) => given.push(connection))).toEqual({ outcome: 'committed', offset: 1 })
  expect(given).toEqual([undefined])
})

test('async writes are refused uncalled, and a returned promise fails the commit', async () => {
  const refused = { outcome: { error: { message: expect.stringContaining('must be synchronous') } }, offset: 0 }
  let calls = 0
  expect(await commitWith(async () => calls++)).toMatchObject(refused)
  expect(calls).toBe(0)
  expect(await commitWith(() => Promise.reject(new Error('unheard')))).toMatchObject(refused)
})

test.for([
  [{ clok: systemClock }, 'unknown option "clok" (the options are clock)'],
  [{ clock: Date.now }, 'options.clock must be a Clock'],
  [null, 'options must be an object'],
] as const)('bad options are named (%#)', ([options, message]) => {
  expect(() => memoryStore(options as never)).toThrow(message)
})
