import { testCluster } from '@wow/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { account } from './account.ts'

async function startBank() {
  const cluster = await testCluster({ aggregates: [account], nodes: 3 })
  onTestFinished(() => cluster.stop())
  const owner = cluster.ownerOf(account, 'alice')
  const alice = cluster.nodes.find((node) => node !== owner)!.ref(account, 'alice')
  const deposit = (requestId: string) => cluster.run(alice.send('deposit', { amount: 100 }, { requestId }))
  return { cluster, owner, deposit }
}

test('a deposit that is repeated after its owner died is paid once', async () => {
  const { cluster, owner, deposit } = await startBank()
  await deposit('pay-1')
  owner.kill()
  await cluster.settle()
  expect(await deposit('pay-1')).toMatchObject({ duplicate: true, value: { balance: 100 } })
})

test('a deposit that a frozen owner left unknown is settled by a retry', async () => {
  const { cluster, owner, deposit } = await startBank()
  await deposit('pay-1')
  const thaw = owner.freeze()
  expect(await deposit('pay-2')).toMatchObject({ status: 'unknown' })
  thaw()
  await cluster.settle()
  expect(await deposit('pay-2')).toMatchObject({ status: 'committed', value: { balance: 200 } })
})

test('an owner that was cut off sees the deposits made without it', async () => {
  const { cluster, owner, deposit } = await startBank()
  await deposit('pay-1')
  cluster.cut(owner)
  await cluster.advance(1000)
  expect(await deposit('pay-2')).toMatchObject({ status: 'committed' })
  expect(await cluster.run(owner.ref(account, 'alice').read())).toMatchObject({ state: { balance: 200 } })
})
