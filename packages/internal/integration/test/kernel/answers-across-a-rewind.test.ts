import { expect, test } from 'vitest'
import { oneNode } from './testing/bank.ts'

test('a past read that meets a tombstone, which the log then loses, does not deny a version that was always there', async () => {
  const { bank, alice, log } = await oneNode()
  await bank.run(alice.send('deposit', { amount: 5 }))
  const restore = bank.backUpLog()
  await bank.run(alice.erase())
  log.inject('load', (proceed) => proceed().finally(restore), 1)
  expect(await bank.run(alice.read({ version: 1 }))).toMatchObject({ erased: true })
  expect(await bank.run(alice.read({ version: 1 }))).toMatchObject({ state: { balance: 10 } })
})

test.for([
  ['OUTDATED', { revision: 2 }],
  ['FAILED', { events: '{' }],
] as const)('a command is not %s because of a row that was lost before it was sent', async ([code, fields]) => {
  const { bank, alice, log } = await oneNode()
  const restore = bank.backUpLog()
  await bank.depositElsewhere('alice', 5, fields)
  const answerLoad = log.hold('load', 'after')
  const earlier = alice.send('deposit', { amount: 1 })
  await bank.clock.until(() => log.loads.length > 0)
  restore()
  const later = alice.send('deposit', { amount: 2 })
  await bank.clock.advance(1)
  answerLoad()
  expect(await bank.all([earlier, later])).toMatchObject([{ code }, { status: 'committed', version: 2 }])
})

test('an invalid command is not ERASED because of a tombstone that the log has lost', async () => {
  const { bank, alice } = await oneNode()
  const restore = bank.backUpLog()
  await bank.run(alice.erase())
  restore()
  expect(await bank.run(alice.send('deposit', { amount: 'ten' } as never))).toMatchObject({ code: 'INVALID' })
})
