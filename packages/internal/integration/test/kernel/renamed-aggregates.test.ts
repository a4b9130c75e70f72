import { defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { oneNode } from './testing/bank.ts'

const complaint = expect.stringMatching(/the kind bank\.account, which no code defines.*change it back/)

test.for([{ name: 'wallet' }, { context: 'money' }])(
  'after a change to %o, the log and the status name the stored kind, once no member defines it',
  async (change) => {
    const { bank, node: old } = await oneNode()
    const renamed = await bank.join({ aggregates: [defineAggregate({ ...bank.account, ...change })] })
    await bank.clock.advance(10_000)
    expect(renamed.status().problems).toEqual([])
    await bank.run(old.stop())
    await bank.clock.advance(10_000)
    expect(renamed.status()).toMatchObject({ ready: true, problems: [complaint] })
    expect(renamed.notices).toContainEqual(expect.objectContaining({ kind: 'aggregate-undefined', message: complaint }))

    await bank.join()
    await bank.clock.advance(10_000)
    expect(renamed.status().problems).toEqual([])
  },
)

test('a node says so from its start, unless the kind is among its ignoredAggregates', async () => {
  const { bank, node: old } = await oneNode()
  await bank.run(old.stop())
  const aggregates = [defineAggregate({ ...bank.account, name: 'wallet' })]
  expect((await bank.join({ aggregates })).status().problems).toContainEqual(complaint)
  expect((await bank.join({ aggregates, ignoredAggregates: ['bank.account'] })).status().problems).not.toContainEqual(
    complaint,
  )
})
