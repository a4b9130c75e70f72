import { createNode, ReadError } from '@wow/kernel'
import { expect, test } from 'vitest'
import { Bank, oneNode } from './testing/bank.ts'

const one = { amount: 1 }

test.for<[string, (bank: Bank) => object]>([
  ['unknown option "laneCapacty"', () => ({ laneCapacty: 5 })],
  ['options.laneCapacity', () => ({ laneCapacity: 0 })],
  ['options.maxCacheBytes', () => ({ maxCacheBytes: '1mb' })],
  ['options.whenOwnerAway', () => ({ whenOwnerAway: 'wait' })],
  ['options.renewIntervalMs', () => ({ leaseTtlMs: 1000 })],
  ['options.channel: must be a channel', () => ({ channel: undefined })],
  ['options.store: must be a store', () => ({ store: 'bank.db' })],
  ['options.store.log: must be an event log', ({ store }) => ({ store: { leases: store.leases } })],
  ['batching must be', ({ store }) => ({ store: { ...store, log: Object.assign(store.log, { batching: 1 }) } })],
  ['at least one aggregate', () => ({ aggregates: [] })],
  ['options.aggregates[0]: must be made by defineAggregate', () => ({ aggregates: [undefined] })],
  ['the same name', ({ account }) => ({ aggregates: [account, account] })],
])('createNode names a bad option and opens nothing: %s', async ([cause, changes]) => {
  const bank = new Bank()
  const { options, log } = bank.prepare()
  await expect(createNode({ ...options, ...changes(bank) })).rejects.toThrow(cause)
  expect([log.isOpen, bank.clock.pendingTimers]).toEqual([false, 0])
})

test('createNode needs options', async () => {
  await expect(createNode(undefined as never)).rejects.toThrow(/^createNode: options: .*expected object/)
})

test('a node with another count of partitions does not start, and leaves nothing open', async () => {
  const { bank, node } = await oneNode()
  await bank.run(node.stop())
  const { options, log } = bank.prepare()
  await expect(bank.run(createNode({ ...options, partitions: 9 }))).rejects.toThrow(/partitions/)
  expect([log.isOpen, bank.clock.pendingTimers]).toEqual([false, 0])
})

test('ref throws for an aggregate that the node was not given', async () => {
  const { bank, node } = await oneNode()
  expect(() => node.ref({ ...bank.account, name: 'loan' }, 'a')).toThrow('given at the start, not "loan"')
  expect(() => node.ref(undefined as never, 'a')).toThrow('given at the start, not undefined')
  expect(() => node.ref('account' as never, 'a')).toThrow('ref: the first argument must be among the aggregates')
})

test.for<[string, unknown[]]>([
  ['has no command "depsit" (its commands are deposit, ', ['depsit', one]],
  ['has no command "constructor"', ['constructor', one]],
  ['has no command "__proto__"', ['__proto__', one]],
  ['has no command undefined', []],
  ['body.amount: ', ['deposit', { amount: '1' }]],
  ['body: ', ['deposit']],
  ['body is larger than the limit of 1000 bytes', ['custom', 'x'.repeat(1000)]],
  ['nested deeper than 64 levels', ['custom', JSON.parse('['.repeat(65) + ']'.repeat(65))]],
  ['unknown option "requestID"', ['deposit', one, { requestID: 'a' }]],
  ['unknown option "timeout"', ['deposit', one, { requestId: 7, timeout: 5 }]],
  ['The options must be an object', ['deposit', one, null]],
  ['requestId must be', ['deposit', one, { requestId: 7 }]],
  ['timeoutMs must be', ['deposit', one, { timeoutMs: NaN }]],
  ['expectedVersion must be', ['deposit', one, { expectedVersion: -1 }]],
  ['meta["who"] must be a string', ['deposit', one, { meta: { who: 7 } }]],
  ['meta is larger', ['deposit', one, { meta: { why: 'x'.repeat(9000) } }]],
  ['signal must be', ['deposit', one, { signal: new AbortController() }]],
  ['retry must be', ['deposit', one, { retry: 3 }]],
])('a bad send is INVALID and harms no other: %s', async ([cause, args]) => {
  const { bank, alice } = await oneNode({ maxBodyBytes: 1000 })
  const results = await bank.all([alice.send(...(args as ['custom'])), alice.send('deposit', one)])
  const invalid = { status: 'rejected', code: 'INVALID', message: expect.stringContaining(cause) }
  expect(results).toMatchObject([{ ...invalid, requestId: expect.any(String) }, { value: 11 }])
  expect(await bank.rows('alice')).toHaveLength(2)
})

test.for<[string, unknown, unknown]>([
  ['unknown option "timeout"', 'alice', { timeout: 5 }],
  ['The options must be an object', 'alice', 5],
  ['id must be a non-empty string, not 7', 7, {}],
])('a bad read rejects with a ReadError: %s', async ([cause, id, options]) => {
  const { bank, node } = await oneNode()
  const error = await bank.run(node.account(id as string).read(options as never)).catch((thrown: unknown) => thrown)
  expect(error).toBeInstanceOf(ReadError)
  expect(error).toMatchObject({ status: 'rejected', code: 'INVALID', message: expect.stringContaining(cause) })
})

test('a state past maxResultBytes cannot be read, and still takes commands', async () => {
  const bank = new Bank()
  const aggregates = [{ ...bank.account, initialState: () => ({ balance: 0, text: 'x'.repeat(2000) }) }]
  const alice = (await bank.start({ aggregates, maxResultBytes: 1024 })).account('alice')
  await expect(bank.run(alice.read())).rejects.toMatchObject({
    code: 'FAILED',
    message: expect.stringContaining('maxResultBytes'),
  })
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ code: 'OK' })
})
