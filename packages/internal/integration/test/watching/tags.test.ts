import { defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { range, watchedBank } from './testing/watched.ts'

test('a send, its duplicate, a read and a watch give the same tag, which a rejection does not change', async () => {
  const { cluster, client, owner, on } = await watchedBank()
  const send = () => cluster.run(on(client).send('deposit', { amount: 1 }, { requestId: 'r', tagged: true }))
  const { tag } = (await send()) as { tag: string }
  expect(tag).toMatch(/^1\.\w+$/)
  await cluster.run(on(client).send('withdraw', { amount: 99 }))
  expect(await cluster.run(on(client).send('custom', null, { tagged: true }))).toMatchObject({ tag })
  await cluster.run(owner.stop())
  expect(await send()).toMatchObject({ tag, duplicate: true })
  expect(await cluster.run(on(client).read({ tagged: true }))).toEqual({ state: { balance: 1 }, version: 1, tag })
  expect(await cluster.run(on(client).until(() => true, { tagged: true }))).toMatchObject({ tag })
  expect(await cluster.run(on(client).send('deposit', { amount: 1 }, { expectedTag: tag }))).toMatchObject({
    version: 2,
  })
  expect(await cluster.run(on(client).send('deposit', { amount: 1 }, { expectedTag: tag }))).toMatchObject({
    code: 'VERSION_MISMATCH',
    details: { version: 2 },
  })
})

test('a version that is used again after a loss of commits has another tag', async () => {
  const { cluster, client, on, deposit } = await watchedBank()
  const restore = cluster.backUpLog()
  await deposit(1)
  const { tag } = await cluster.run(on(client).read({ tagged: true }))
  restore()
  await deposit(2)
  const withdrawing = on(client).send('withdraw', { amount: 1 }, { expectedVersion: 1, expectedTag: tag })
  expect(await cluster.run(withdrawing)).toMatchObject({ code: 'VERSION_MISMATCH' })
})

test('a snapshot keeps the tag', async () => {
  const { cluster, account, client, on, deposit } = await watchedBank({ nodes: 1 })
  const aggregates = [defineAggregate({ ...account, snapshotVersion: 1 } as never)]
  const replaceNode = async () => {
    await cluster.run(cluster.alive[0]!.stop())
    await cluster.run(cluster.join({ aggregates }))
  }
  await replaceNode()
  await deposit()
  const before = await cluster.run(on(client).read({ tagged: true }))
  await cluster.run(Promise.all(range(600).map(() => on(client).send('withdraw', { amount: 99 }))))
  await replaceNode()
  const stream = { service: 'test', context: 'bank', aggregate: 'account', id: 'a', partition: 0 }
  expect(await cluster.store.log.snapshots.load([stream])).toMatchObject([{ version: 1 }])
  expect(await cluster.run(on(client).read({ tagged: true, retry: true }))).toEqual(before)
})
