import { expect, test } from 'vitest'
import { Bank, collect, oneNode, times } from './testing/bank.ts'
import { failBeforeCommit } from '../testing/store-faults.ts'

const one = { amount: 1 }

test('an outcome is the logged answer with who and when, and needs no node', async () => {
  const { bank, node, alice } = await oneNode()
  await bank.run(alice.send('withdraw', { amount: 99 }, { requestId: 'order-17', meta: { by: 'ada' } }))
  await bank.run(node.stop())
  const asked = (await bank.client()).ref(bank.account, 'alice')
  const { time } = (await bank.rows('alice'))[1]!
  expect(await bank.run(asked.outcome('order-17'))).toEqual({
    status: 'rejected',
    code: 'insufficient-funds',
    message: 'Not enough money',
    details: { balance: 10 },
    position: 2,
    version: 1,
    type: 'withdraw',
    requestId: 'order-17',
    events: [],
    meta: { by: 'ada' },
    time,
    writer: node.id,
    revision: 1,
  })
  expect(await bank.run(asked.outcome('opening'))).toMatchObject({ status: 'committed', code: 'OK', value: 10 })
  expect(await bank.run(asked.outcome('order-18'))).toMatchObject({
    status: 'not-found',
    message: expect.stringContaining('proves nothing'),
  })
})

test('a history comes a page at a time, as it is consumed, from any position', async () => {
  const { bank, alice, log } = await oneNode()
  for (let round = 0; round < 3; round++)
    await bank.all(
      times(900, (index) => alice.send(index % 2 ? 'deposit' : 'withdraw', { amount: index % 2 ? 1 : 1e6 })),
    )
  const all = await bank.run(collect(alice.history()))
  expect(all.map(({ position }) => position)).toEqual(times(2701, (index) => index + 1))
  expect(all.filter(({ status }) => status === 'rejected')).toHaveLength(1350)
  expect(await bank.run(collect(alice.history({ after: 5, limit: 1200 })))).toEqual(all.slice(5, 1205))
  const pages = alice.history()[Symbol.asyncIterator]()
  await bank.run(pages.next())
  log.inject('history.read', failBeforeCommit)
  await expect(bank.run(collect({ [Symbol.asyncIterator]: () => pages }))).rejects.toMatchObject({
    name: 'ReadError',
    code: 'STORE_UNAVAILABLE',
  })
})

test.for([undefined, 1])('a past state is that of its version (snapshotVersion: %s)', async (snapshotVersion) => {
  const bank = new Bank()
  const alice = (await bank.start({ aggregates: [{ ...bank.account, snapshotVersion }] })).account('alice')
  for (let round = 0; round < 5; round++)
    await bank.all(times(1000, (index) => (index % 10 ? alice.send('deposit', one) : alice.send('custom', null))))
  for (const version of [0, 1, 9, 1800, 1801, 4499, 4500])
    expect(await bank.run(alice.read({ version }))).toEqual({ state: { balance: version }, version })
  await expect(bank.run(alice.read({ version: 4501 }))).rejects.toMatchObject({
    code: 'VERSION_MISMATCH',
    message: expect.stringContaining('version 4500'),
  })
  expect(await bank.run(alice.read())).toMatchObject({ version: 4500 })
})

test('ids are listed in order, and by page', async () => {
  const bank = new Bank()
  const node = await bank.start()
  const ids = times(2500, (index) => `id-${index}`).sort()
  await bank.all(ids.map((id) => node.account(id).send('deposit', one)))
  await bank.run(node.account('only-read').read())
  expect(await bank.run(collect(node.ids(bank.account)))).toEqual(ids)
  expect(await bank.run(collect(node.ids(bank.account, { after: ids[9], limit: 3 })))).toEqual(ids.slice(10, 13))
})

test('a look-up that is asked wrongly says how', async () => {
  const { bank, node, alice } = await oneNode()
  const mistakes = [
    [() => alice.outcome(17 as never), 'requestId must be a non-empty string'],
    [() => node.account('a\0').outcome('r'), 'must not hold a NUL'],
    [() => collect(alice.history({ after: '3' as never })), 'after must be an integer'],
    [() => collect(alice.history({ pageSize: 3 } as never)), 'unknown option "pageSize"'],
    [() => collect(node.ids(bank.account, { limit: -1 })), 'limit must be an integer'],
    [() => alice.read({ version: 1.5 }), 'version must be an integer'],
  ] as const
  for (const [ask, message] of mistakes)
    await expect(bank.run<unknown>(ask())).rejects.toMatchObject({
      code: 'INVALID',
      message: expect.stringContaining(message),
    })
})
