import { expect, test } from 'vitest'
import { codesOf, oneNode, partitionOfId, times } from './testing/bank.ts'
import { failAfterCommit, failBeforeCommit, failUnchanged, hang } from '../testing/store-faults.ts'

const one = { amount: 1 }
const a = { requestId: 'a' }

test('the commands of many aggregates, and runs on one, commit in one append with no linger', async () => {
  const { bank, node, log } = await oneNode()
  const start = bank.clock.now()
  await bank.all(times(60, (index) => node.account(`id-${index % 20}`).send('deposit', one)))
  expect(log.appends.map((batch) => batch.map(({ rows }) => rows.length))).toEqual([times(20, () => 3)])
  expect(log.loads).toHaveLength(1)
  expect(bank.clock.now()).toBe(start)
})

test("a batch is bounded by the log's maxRows and by maxBatchBytes", async () => {
  const sizes = async (maxRows: number, maxBatchBytes: number) => {
    const { bank, alice, log } = await oneNode({ maxBatchBytes })
    Object.assign(bank.store.log, { batching: { inFlight: 1, maxRows } })
    await bank.all(times(7, () => alice.send('deposit', one, { meta: { padding: 'x'.repeat(5000) } })))
    return log.appends.map(([append]) => append!.rows.length)
  }
  expect(await sizes(3, 1e6)).toEqual([3, 3, 1])
  expect(await sizes(100, 10_000)).toEqual([2, 2, 2, 1])
})

test('no result leaves before its commit, not even a rejection', async () => {
  const { bank, alice, log } = await oneNode()
  const release = log.hold('append')
  const results = [alice.send('deposit', one), alice.send('withdraw', { amount: 99 }), alice.send('custom')]
  expect(await bank.run(Promise.race([...results, bank.sleep(1000).then(() => 'open')]))).toBe('open')
  release()
  expect(codesOf(await bank.all(results))).toEqual(['OK', 'insufficient-funds', 'OK'])
})

test('batches in flight share no aggregate and no partition', async () => {
  const { bank, node, alice, log } = await oneNode()
  const ids = times(100, (index) => `id-${index}`)
  const neighbour = ids.find((id) => partitionOfId(id) === partitionOfId('alice'))!
  const stranger = ids.find((id) => partitionOfId(id) !== partitionOfId('alice'))!
  const release = log.hold('append')
  const first = alice.send('deposit', one)
  await bank.clock.advance(1)
  const others = ['alice', neighbour, stranger].map((id) => node.account(id).send('deposit', one))
  await bank.clock.advance(1)
  expect(log.appends.map((batch) => batch.map(({ stream }) => stream.id))).toEqual([['alice'], [stranger]])
  release()
  expect(codesOf(await bank.all([first, ...others]))).toEqual(['OK', 'OK', 'OK', 'OK'])
})

test('a run that loses its first position keeps none of its rows', async () => {
  const { bank, alice } = await oneNode()
  await bank.depositElsewhere('alice', 100)
  const results = await bank.all(times(3, () => alice.send('deposit', one)))
  expect(results).toMatchObject([{ value: 111 }, { value: 112 }, { value: 113 }])
  expect(await bank.rows('alice')).toHaveLength(5)
})

test('a conflict, a duplicate and a bad value in a batch fail no other aggregate', async () => {
  const { bank, node, alice, log } = await oneNode()
  const [stale, bad, healthy] = [node.account('stale'), node.account('bad'), node.account('healthy')]
  await bank.all([stale.read(), bad.read(), healthy.read()])
  await bank.depositElsewhere('stale', 1)
  bank.hooks.decide = () => [{ type: 'deposited', data: { amount: 1n } }]
  const results = await bank.all([
    stale.send('deposit', one),
    alice.send('deposit', { amount: 10 }, { requestId: 'opening' }),
    bad.send('custom'),
    healthy.send('deposit', one),
  ])
  expect(results).toMatchObject([{ value: 2 }, { duplicate: true }, { code: 'FAILED' }, { value: 1 }])
  expect(log.appends.map((batch) => batch.map(({ stream }) => stream.id))).toEqual([
    ['stale', 'alice', 'healthy'],
    ['stale'],
  ])
})

test('an append that surely failed is STORE_UNAVAILABLE, and leaves the state as it was', async () => {
  const { bank, alice, log } = await oneNode()
  log.inject('append', failUnchanged, 1)
  const message = expect.stringContaining('the disk is full')
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ code: 'STORE_UNAVAILABLE', message })
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ value: 11, version: 2 })
})

test.for([
  ['fails before its commit', failBeforeCommit],
  ['fails after its commit', failAfterCommit],
  ['hangs', hang],
] as const)('an append that %s is sent again unchanged, and commits once', async ([, fault]) => {
  const { bank, alice, log } = await oneNode()
  log.inject('append', fault, 1)
  const results = await bank.all([alice.send('deposit', one, a), alice.send('deposit', one, { requestId: 'b' })])
  expect(results).toMatchObject([11, 12].map((value) => ({ value, duplicate: false })))
  expect(log.appends).toEqual([log.appends[0], log.appends[0]])
  expect(bank.decisions).toHaveLength(2)
  expect(await bank.requestIds('alice')).toEqual(['opening', 'a', 'b'])
})

test('a doubt is settled when another writer fills the position', async () => {
  const { bank, alice, log } = await oneNode()
  log.inject('append', (proceed) => bank.depositElsewhere('alice', 5).then(() => failBeforeCommit(proceed)), 1)
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ value: 16, duplicate: false })
})

test('a doubt that lasts to the deadline is UNKNOWN, and a retry finds the late commit', async () => {
  const { bank, alice, log } = await oneNode()
  const { commit } = log.commitLate()
  const result = await bank.run(alice.send('deposit', one, a))
  expect(result).toMatchObject({ code: 'UNKNOWN', message: expect.stringContaining('connection lost') })
  await commit()
  expect(await bank.run(alice.send('deposit', one, a))).toMatchObject({ value: 11, duplicate: true })
  expect(await bank.requestIds('alice')).toEqual(['opening', 'a'])
})

test('an attempt reported UNKNOWN cannot commit after its retry was rejected', async () => {
  const { bank, alice, log } = await oneNode()
  const { heal, commit } = log.commitLate()
  await bank.run(alice.send('deposit', one, a))
  heal()
  expect(await bank.run(alice.send('deposit', one, { ...a, expectedVersion: 0 }))).toMatchObject({
    code: 'VERSION_MISMATCH',
  })
  expect(await commit()).toEqual(['conflict'])
})

test('a sure failure of a later attempt does not clear the doubt about the first', async () => {
  const { bank, alice, log } = await oneNode()
  log.inject('append', (proceed) => (log.appends.length === 1 ? failAfterCommit : failUnchanged)(proceed))
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ code: 'UNKNOWN' })
})

test('a doubt stays open while its look-up fails', async () => {
  const { bank, alice, log } = await oneNode()
  log.inject('append', failAfterCommit, 1)
  log.inject('find', failUnchanged)
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ code: 'UNKNOWN' })
})

test('commands behind a doubt are withdrawn undecided, and never appear in the log', async () => {
  const { bank, alice, log } = await oneNode()
  const { commit } = log.commitLate()
  const doubtful = alice.send('deposit', one, a)
  await bank.clock.advance(1)
  expect(await bank.run(alice.send('deposit', one, { timeoutMs: 500 }))).toMatchObject({ code: 'WAIT_TIMEOUT' })
  await commit()
  expect(await bank.run(doubtful)).toMatchObject({ value: 11, duplicate: false })
  expect(await bank.requestIds('alice')).toEqual(['opening', 'a'])
})

test('a large batch that hangs holds up other partitions only briefly', async () => {
  const { bank, node, alice, log } = await oneNode()
  const crowd = times(100, (index) => `id-${index}`).filter((id) => partitionOfId(id) !== partitionOfId('alice'))
  const release = log.hold('append')
  const stuck = crowd.map((id) => node.account(id).send('deposit', one))
  await bank.clock.advance(1)
  expect(log.appends.map((batch) => batch.length)).toEqual([crowd.length])
  expect(await bank.run(alice.send('deposit', one, { timeoutMs: 200 }))).toMatchObject({ value: 11 })
  release()
  expect(codesOf(await bank.all(stuck))).toEqual(crowd.map(() => 'OK'))
})

test.for([
  { inFlight: 2, batches: 2 },
  { inFlight: 1, batches: 1 },
])(
  'a large backlog goes out as $batches batches to a log that takes $inFlight at once',
  async ({ inFlight, batches }) => {
    const { bank, node, log } = await oneNode()
    Object.assign(bank.store.log, { batching: { inFlight, maxRows: 1000 } })
    log.inject('append', (proceed) => bank.sleep(10).then(proceed))
    const results = times(400, (index) => node.account(`id-${index}`).send('deposit', one))
    await bank.clock.advance(1)
    expect(log.appends).toHaveLength(batches)
    expect(log.appends.flat()).toHaveLength(400)
    const partitions = log.appends.flatMap((batch) => [...new Set(batch.map(({ stream }) => stream.partition))])
    expect(new Set(partitions).size).toBe(partitions.length)
    expect(codesOf(await bank.all(results))).toEqual(times(400, () => 'OK'))
  },
)
