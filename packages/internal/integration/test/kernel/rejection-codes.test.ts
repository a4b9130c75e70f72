import { reject } from '@wow/kernel'
import { expect, test } from 'vitest'
import { oneNode, twoNodes } from './testing/bank.ts'

test("a logged rejection ends a retry's doubt, also under a code that the cluster uses too", async () => {
  const { bank, remote } = await twoNodes()
  bank.hooks.decide = () => reject('INVALID')
  bank.network.reset('after-delivery', { times: 1 })
  const result = await bank.run(remote.send('custom', null, { retry: true }))
  expect(result).toMatchObject({ status: 'rejected', code: 'INVALID', duplicate: true })
})

test('a rejection cannot pass for a commit', async () => {
  const { bank, alice } = await oneNode()
  bank.hooks.decide = () => reject('OK')
  expect(await bank.run(alice.send('custom', null))).toMatchObject({ status: 'failed' })
})
