import { expect, test } from 'vitest'
import { deposited, fail, never } from './testing/account.ts'
import { codesOf, oneNode, twoNodes } from './testing/bank.ts'
import { failBeforeCommit } from '../testing/store-faults.ts'

const one = { amount: 1 }

/** The owner has 1 in its cache, and the sender has deposited 100 more beside it. */
async function afterDegradedDeposit() {
  const nodes = await twoNodes({ maxInFlightPerPeer: 1 })
  const { bank, sender, owner, local, remote } = nodes
  await bank.run(remote.send('deposit', one))
  const heal = bank.network.delay(50)
  // The read takes the one place, and has left the owner's cache behind by the time that the deposit is sent.
  const occupant = remote.read()
  await bank.clock.advance(60)
  expect(await bank.run(remote.send('deposit', { amount: 100 }, { requestId: 'beside' }))).toMatchObject({ code: 'OK' })
  await bank.run(occupant)
  heal()
  expect((await bank.rows(local.id)).map(({ writer }) => writer)).toEqual([owner.id, sender.id])
  expect(sender.status()).toMatchObject({ counters: { degraded: 1 }, cache: { aggregates: 0 } })
  return nodes
}

test('after a degraded deposit the owner does not reject a withdrawal wrongly', async () => {
  const { bank, local } = await afterDegradedDeposit()
  expect(await bank.run(local.send('withdraw', { amount: 101 }))).toMatchObject({ code: 'OK', version: 3 })
  expect(bank.decisions.at(-1)!.attempt).toBe(2)
})

test('after a degraded deposit the owner reads no old balance', async () => {
  const { bank, local } = await afterDegradedDeposit()
  expect(await bank.run(local.read())).toEqual({ state: { balance: 101 }, version: 2 })
})

test('after a degraded deposit the owner knows its request id', async () => {
  const { bank, local } = await afterDegradedDeposit()
  const repeat = await bank.run(local.send('deposit', { amount: 100 }, { requestId: 'beside' }))
  expect(repeat).toMatchObject({ value: 101, duplicate: true })
})

test('a decide that threw on a stale state is decided again', async () => {
  const { bank, alice } = await oneNode()
  await bank.depositElsewhere('alice', 5)
  bank.hooks.decide = ({ balance }) => (balance === 10 ? fail(new Error('stale')) : deposited(1))
  expect(await bank.run(alice.send('custom'))).toMatchObject({ code: 'OK', version: 3 })
})

test('a decide that throws for a repeat does not hide the logged answer', async () => {
  const { bank, alice } = await oneNode()
  await bank.run(alice.send('custom', 0, { requestId: 'a' }))
  bank.hooks.decide = () => fail(new Error('only once'))
  const repeat = () => alice.send('custom', 0, { requestId: 'a' })
  expect(await bank.run(repeat())).toMatchObject({ code: 'OK', duplicate: true })
  expect(await bank.all([alice.send('deposit', one), repeat()])).toMatchObject([{ code: 'OK' }, { duplicate: true }])
})

test('a body that the schema no longer takes still gets its logged answer', async () => {
  const { bank, node, alice } = await oneNode()
  await bank.run(alice.send('custom', 'old', { requestId: 'a' }))
  await bank.run(node.stop())
  const { commands } = bank.account
  const stricter = await bank.start({
    aggregates: [{ ...bank.account, commands: { ...commands, custom: commands.deposit } }],
  })
  const results = ['a', 'b'].map((requestId) => stricter.account('alice').send('custom', 'old', { requestId }))
  expect(await bank.all(results)).toMatchObject([{ code: 'OK', duplicate: true }, { code: 'INVALID' }])
})

test('nothing is answered from the cache alone while the log cannot be read', async () => {
  const { bank, node, alice, log } = await oneNode()
  log.inject('load', failBeforeCommit)
  bank.hooks.decide = () => fail(new Error('broken'))
  const results = await bank.all([
    alice.send('custom'),
    alice.send('deposit', { amount: 0 }),
    alice.send('charge', one),
  ])
  expect(new Set(codesOf(results))).toEqual(new Set(['STORE_UNAVAILABLE']))
  await expect(bank.run(alice.read())).rejects.toMatchObject({ name: 'ReadError', code: 'STORE_UNAVAILABLE' })
  expect(node.status().problems).toEqual(['The log failed to load histories: connection lost'])
})

test('a read does not share a query that was issued before it arrived', async () => {
  const { bank, alice, log } = await oneNode()
  const release = log.hold('load', 'after')
  const early = alice.read()
  await bank.clock.advance(1)
  await bank.depositElsewhere('alice', 5)
  const late = [alice.read(), alice.read()]
  release()
  expect((await bank.all([early, ...late])).map(({ state }) => state.balance)).toEqual([10, 15, 15])
  expect(log.loads).toHaveLength(2)
})

test.for([
  ['before', 10],
  ['after', 11],
] as const)('a read shows what has committed and no more (an append held %s its commit)', async ([moment, balance]) => {
  const { bank, alice, log } = await oneNode()
  const release = log.hold('append', moment)
  const deposit = alice.send('deposit', one)
  await bank.clock.advance(1)
  expect(await bank.run(alice.read())).toMatchObject({ state: { balance } })
  release()
  await bank.run(deposit)
  expect(await bank.run(alice.read())).toEqual({ state: { balance: 11 }, version: 2 })
})

test('a read does not wait for the lane', async () => {
  const { bank, node, alice } = await oneNode()
  bank.hooks.io = never
  void alice.send('charge', one)
  expect(await bank.run(alice.read())).toEqual({ state: { balance: 10 }, version: 1 })
  expect(node.status().inFlight.sent).toBe(1)
})

test('a read of an aggregate without history gives its initial state', async () => {
  const { bank, remote } = await twoNodes()
  expect(await bank.run(remote.read())).toEqual({ state: { balance: 0 }, version: 0 })
})

test('a read whose load is too slow is WAIT_TIMEOUT', async () => {
  const { bank, alice, log } = await oneNode()
  log.hold('load')
  await expect(bank.run(alice.read({ timeoutMs: 1000 }))).rejects.toMatchObject({ code: 'WAIT_TIMEOUT' })
})
