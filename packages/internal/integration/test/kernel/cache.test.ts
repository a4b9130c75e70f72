import { defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Bank, oneNode, times, twoNodes } from './testing/bank.ts'

const one = { amount: 1 }

const note = defineAggregate({
  context: 'bank',
  name: 'note',
  initialState: () => ({ text: '' }),
  commands: { write: z.int() },
  events: { written: z.string() },
  evolve: (_state, { data }) => ({ text: data }),
  decide: { write: (_state, length, { requestId }) => [{ type: 'written', data: requestId.padEnd(length) }] },
})

test('under the lease a pure command costs one append and no query', async () => {
  const { bank, alice, log } = await oneNode()
  await bank.run(alice.send('deposit', one))
  expect([log.appends.length, log.loads.length, log.finds.length]).toEqual([1, 0, 0])
})

test('without the lease a state lasts only while its lane has commands', async () => {
  const { bank, sender, remote } = await twoNodes()
  bank.network.cut({ from: sender.address })
  await bank.all(times(3, () => remote.send('deposit', one)))
  expect(sender.status()).toMatchObject({ counters: { degraded: 3 }, cache: { aggregates: 0 }, activeAggregates: 0 })
  await bank.run(remote.send('deposit', one))
  expect(sender.log.loads).toMatchObject([[{ afterPosition: 0 }], [{ afterPosition: 0 }]])
})

test('ownership that goes away and comes back brings no old state with it', async () => {
  const bank = new Bank()
  const first = await bank.start()
  const ids = times(32, (index) => `id-${index}`)
  const depositAll = () => bank.all(ids.map((id) => first.account(id).send('deposit', one)))
  await depositAll()
  const second = await bank.start()
  await depositAll()
  const moved = second.status().cache.aggregates
  expect(moved).toBeGreaterThan(0)
  expect(first.status().cache.aggregates).toBe(32 - moved)
  await bank.run(second.stop())
  await bank.settle()
  const results = await bank.all(ids.map((id) => first.account(id).send('withdraw', { amount: 2 })))
  expect(results).toMatchObject(ids.map(() => ({ code: 'OK', version: 3 })))
  expect(bank.decisions.filter(({ attempt }) => attempt > 1)).toEqual([])
})

test('the cache keeps the maxCachedAggregates that were used last', async () => {
  const { bank, node, log } = await oneNode({ maxCachedAggregates: 2 })
  for (const id of ['bob', 'alice', 'carol', 'alice', 'bob']) await bank.run(node.account(id).send('deposit', one))
  expect(log.loads.flat().map(({ stream }) => stream.id)).toEqual(['bob', 'carol', 'bob'])
  expect(node.status().cache.aggregates).toBe(2)
})

test('the cache stays within maxCacheBytes, and a state too large for it still works', async () => {
  const bank = new Bank()
  const node = await bank.start({ aggregates: [note], maxCacheBytes: 50_000 })
  await bank.all(times(20, (index) => node.ref(note, `id-${index}`).send('write', 10_000)))
  expect(node.status().cache.aggregates).toBe(4)
  expect(node.status().cache.bytes).toBeLessThanOrEqual(50_000)
  const large = node.ref(note, 'large')
  for (const length of [10, 60_000, 70_000]) await bank.run(large.send('write', length))
  expect((await bank.run(large.read())).state.text).toHaveLength(70_000)
  expect(node.status().cache.aggregates).toBe(4)
})

test('two kinds of aggregate with one id share nothing', async () => {
  const bank = new Bank()
  const node = await bank.start({ aggregates: [bank.account, note] })
  await bank.all([node.account('x').send('deposit', one), node.ref(note, 'x').send('write', 0, { requestId: 'hi' })])
  const reads = await bank.all([node.account('x').read(), node.ref(note, 'x').read()])
  expect(reads.map(({ state }) => state)).toEqual([{ balance: 1 }, { text: 'hi' }])
})

test('a long history is loaded in pages, cold or from a cached position', async () => {
  const { bank, node, alice, log } = await oneNode()
  const other = await bank.start()
  bank.network.cut()
  for (const _ of times(5, Number)) await bank.all(times(900, () => other.account('alice').send('deposit', one)))
  expect(await bank.run(alice.read())).toEqual({ state: { balance: 4510 }, version: 4501 })
  expect(log.loads).toHaveLength(3)
  await bank.all([node.stop(), other.stop()])
  const cold = await bank.start()
  expect(await bank.run(cold.account('alice').send('deposit', one))).toMatchObject({ value: 4511 })
  expect(cold.log.loads.flat().map(({ afterPosition }) => afterPosition)).toEqual([0, 2000, 4000])
})

test('histories that share a call whose bytes are spent all load in the end', async () => {
  const bank = new Bank()
  const node = await bank.start({ maxBatchBytes: 100, maxCachedAggregates: 1 })
  const refs = times(10, (index) => node.account(`id-${index}`))
  await bank.all(refs.flatMap((ref) => times(5, () => ref.send('deposit', one))))
  node.log.forgetCalls()
  expect(await bank.all(refs.map((ref) => ref.read()))).toEqual(refs.map(() => ({ state: { balance: 5 }, version: 5 })))
  expect(node.log.loads.length).toBeGreaterThan(10)
})

test('look-ups of large rows shrink to fit maxBatchBytes', async () => {
  const bank = new Bank()
  const node = await bank.start({ aggregates: [note], maxBatchBytes: 40_000 })
  const sendAll = () =>
    bank.all(times(200, (index) => node.ref(note, `id-${index}`).send('write', 10_000, { requestId: 'a' })))
  await sendAll()
  node.log.inject('find', (proceed) => bank.sleep(5).then(proceed))
  expect(await sendAll()).toMatchObject(times(200, () => ({ duplicate: true })))
  // Two calls are made before any row has been seen.
  const sizes = node.log.finds.map((requests) => requests.length)
  expect(Math.max(...sizes.slice(0, 2))).toBeLessThanOrEqual(32)
  expect(Math.max(...sizes.slice(2))).toBe(4)
})

test('a log that is too slow for its queries turns them away, and builds no backlog', async () => {
  const { bank, node, log } = await oneNode()
  log.inject('load', (proceed) => bank.sleep(4000).then(proceed))
  const results = await bank.all(times(2000, (index) => node.account(`id-${index}`).send('deposit', one)))
  expect(new Set(results.map(({ code }) => code))).toEqual(new Set(['OK', 'STORE_UNAVAILABLE', 'WAIT_TIMEOUT']))
  await bank.clock.advance(4000)
  expect(node.status().activeAggregates).toBe(0)
})
