import { expect, test } from 'vitest'
import { PARTITIONS, twoNodes } from './testing/bank.ts'
import { failBeforeCommit, failUnchanged, hang } from '../testing/store-faults.ts'

const one = { amount: 1 }

test.for([failUnchanged, hang])(
  'a node that has lost its log, but not its leases, steps back until it has it again (%#)',
  async (fault) => {
    const { bank, sender, owner, remote } = await twoNodes()
    const heals = (['append', 'load', 'history.listIds'] as const).map((method) => owner.log.inject(method, fault))
    expect(await bank.run(remote.send('deposit', one, { retry: true, timeoutMs: 20_000 }))).toMatchObject({
      code: 'OK',
    })
    await bank.clock.advance(10_000)
    expect(owner.status()).toMatchObject({
      ready: false,
      held: { bank: [] },
      problems: expect.arrayContaining([expect.stringContaining('until its log answers')]),
    })
    expect(sender.status().held.bank).toHaveLength(PARTITIONS)
    for (const heal of heals) heal()
    await bank.clock.until(() => owner.status().held.bank!.length === PARTITIONS / 2)
    expect(owner.status()).toMatchObject({ ready: true, problems: [] })
  },
)

test('one failed call costs a node nothing, however long it then stays idle', async () => {
  const { bank, owner, remote } = await twoNodes()
  owner.log.inject('load', failUnchanged, 1)
  expect(await bank.run(remote.send('deposit', one))).toMatchObject({ code: 'STORE_UNAVAILABLE' })
  const { held } = owner.status()
  await bank.clock.advance(30_000)
  owner.log.inject('load', failUnchanged, 1)
  await bank.run(remote.send('deposit', one))
  await bank.clock.advance(1500)
  expect(owner.status()).toMatchObject({ ready: true, held })
})

test.for([failUnchanged, failBeforeCommit, hang])(
  'a node whose appends fail while its reads work gives up its partitions, until it can append again (%#)',
  async (fault) => {
    const { bank, sender, owner, remote } = await twoNodes()
    const heal = owner.log.inject('append', fault)
    for (let round = 0; round < 60 && sender.status().held.bank!.length < PARTITIONS; round++) {
      await bank.all([remote.send('deposit', one, { timeoutMs: 200 }), remote.read()])
      await bank.clock.advance(200)
    }
    await bank.clock.advance(30_000)
    expect(sender.status().held.bank).toHaveLength(PARTITIONS)
    expect(owner.status()).toMatchObject({
      ready: false,
      problems: expect.arrayContaining([expect.stringContaining('takes appends again')]),
    })
    expect(await bank.run(owner.account(remote.id).send('deposit', one))).toMatchObject({ code: 'OK' })
    const rows = await bank.rows(remote.id)
    heal()
    await bank.clock.until(() => owner.status().held.bank!.length === PARTITIONS / 2)
    expect(await bank.rows(remote.id)).toEqual(rows)
  },
)

test('appends that fail for one aggregate alone cost no node its partitions', async () => {
  const { bank, owner, remote } = await twoNodes()
  const { held } = owner.status()
  owner.log.inject('append', (proceed) =>
    owner.log.appends.at(-1)![0]!.stream.id === remote.id ? failUnchanged(proceed) : proceed(),
  )
  for (let round = 0; round < 20; round++) {
    expect(await bank.run(remote.send('deposit', one))).toMatchObject({ code: 'STORE_UNAVAILABLE' })
    await bank.clock.advance(500)
  }
  expect(owner.status()).toMatchObject({ ready: true, held })
})
