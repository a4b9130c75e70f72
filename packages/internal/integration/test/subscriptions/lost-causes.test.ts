import { defineReaction } from '@wow/kernel'
import { testCluster } from '@wow/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { testAccount } from '../kernel/testing/account.ts'
import { sleep } from '../testing/sleep.ts'

test.for([
  ['send', 0],
  ['send', 7],
  ['erase', 0],
] as const)('%s does not commit once its cause is lost, and a deposit of %d follows', async ([act, amount]) => {
  const { aggregate: account } = testAccount()
  const errors: string[] = []
  const copy = defineReaction({
    name: 'copy',
    aggregate: account,
    from: 'start',
    async handle({ id, data }, { ref }) {
      if (id !== 'source') return
      await sleep(cluster.clock, 100)
      const target = ref(account, 'target')
      await (act === 'send' ? target.send('deposit', data) : target.erase()).catch((error: Error) => {
        errors.push(error.message)
        throw error
      })
    },
  })
  const cluster = await testCluster({ aggregates: [account], subscriptions: [copy] })
  onTestFinished(() => cluster.stop())
  const ref = (id: string) => cluster.nodes[0]!.ref(account, id)
  const restore = cluster.backUpLog()
  await cluster.run(ref('source').send('deposit', { amount: 100 }))
  await cluster.advance(60)
  restore()
  if (amount) await cluster.run(ref('source').send('deposit', { amount }))
  await cluster.advance(3000)
  await cluster.settle({ subscriptions: true })
  expect(errors[0]).toMatch(/position 1 of .*source.* is no longer in the log/)
  expect(await cluster.run(ref('target').read())).toEqual({ state: { balance: amount }, version: amount && 1 })
})
