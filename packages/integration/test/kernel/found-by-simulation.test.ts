import { expect, test } from 'vitest'
import { oneNode } from './testing/bank.ts'
import { failBeforeCommit, hang } from './testing/flaky-log.ts'

test('a query that hangs after its lane has gone leaves no timer behind a stop', async () => {
  const { bank, node, alice, log } = await oneNode()
  log.inject('load', failBeforeCommit)
  log.inject('find', hang)
  expect(await bank.run(alice.send('charge', { amount: 1 }))).toMatchObject({ code: 'STORE_UNAVAILABLE' })
  await bank.run(node.stop())
  await bank.clock.advance(0)
  expect(bank.clock.pendingTimers).toBe(0)
})
