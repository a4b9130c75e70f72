import { expect, test } from 'vitest'
import { followed } from '../subscriptions/testing/follower.ts'
import { fail } from './testing/account.ts'
import { Bank, collect, idOwnedBy, oneNode, times, twoNodes } from './testing/bank.ts'
import { failAfterCommit, failBeforeCommit, failUnchanged } from '../testing/store-faults.ts'

const one = { amount: 1 }
const BLANK = { events: null, answer: null, meta: null, fingerprint: null, trace: null }
const ERASED = { status: 'rejected', code: 'ERASED' }

test('an erasure blanks every row, and after it nothing is decided, stored or served', async () => {
  const { bank, local, remote, id } = await twoNodes()
  await bank.run(remote.send('deposit', one, { requestId: 'first', meta: { by: 'ada' } }))
  await bank.run(remote.send('withdraw', { amount: 9 }))
  expect(await bank.run(remote.erase({ meta: { ticket: '7' } }))).toMatchObject({
    code: 'OK',
    version: 1,
    duplicate: false,
  })
  bank.decisions.length = 0
  const late = [
    local.send('deposit', one),
    remote.send('charge', one),
    remote.send('deposit', {} as never),
    remote.send('deposit', one, { requestId: 'first' }),
  ]
  expect(await bank.all(late)).toMatchObject([ERASED, ERASED, ERASED, { ...ERASED, duplicate: true }])
  const erased = { state: { balance: 0 }, version: 1, erased: true }
  expect(await bank.all([local.read(), remote.read(), remote.read({ version: 1 })])).toEqual([erased, erased, erased])
  expect(await bank.run(local.erase())).toMatchObject({ code: 'OK', duplicate: true })
  expect(await bank.rows(id)).toMatchObject([BLANK, BLANK, { kind: 'erased', position: 3, meta: '{"ticket":"7"}' }])
  expect(await bank.run(collect(remote.history()))).toMatchObject(times(3, () => ({ status: 'erased', events: [] })))
  expect(bank.decisions).toEqual([])
})

test("an erasure beside the owner is found by the owner's warm cache", async () => {
  const { bank, sender, owner, local, remote, id } = await twoNodes()
  await bank.run(local.send('deposit', one))
  bank.network.cut({ from: sender.address, to: owner.address })
  expect(await bank.run(remote.erase())).toMatchObject({ code: 'OK' })
  expect(await bank.run(local.send('deposit', one))).toMatchObject(ERASED)
  expect(await bank.run(local.read())).toMatchObject({ state: { balance: 0 }, erased: true })
  expect(await bank.rows(id)).toMatchObject([BLANK, { writer: sender.id }])
})

test('an append that was under way does not bring the data back', async () => {
  const { bank, alice, log } = await oneNode()
  const release = log.hold('append')
  const sending = alice.send('deposit', one)
  await bank.clock.until(() => log.appends.length === 1)
  await bank.run(alice.erase())
  release()
  expect([await bank.run(sending), await bank.rows('alice')]).toMatchObject([ERASED, [BLANK, BLANK]])
})

test('a commit that was in doubt when it was erased is still reported as one', async () => {
  const { bank, alice, log } = await oneNode()
  log.inject(
    'append',
    (proceed) =>
      proceed()
        .then(() => alice.erase())
        .then(() => failBeforeCommit(proceed)),
    1,
  )
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ code: 'OK', duplicate: false })
})

test('an id that was never used, and a history that cannot be replayed, can be erased', async () => {
  const { bank, node } = await oneNode()
  await bank.depositElsewhere('broken', 1, { events: '[{' })
  for (const account of [node.account('broken'), node.account('nobody')]) {
    expect(await bank.run(account.erase())).toMatchObject({ code: 'OK' })
    expect(await bank.run(account.send('deposit', one))).toMatchObject(ERASED)
  }
})

test('an erasure that the store fails is retried by default, and says what is certain', async () => {
  const { bank, alice, log } = await oneNode()
  log.inject('erasure.erase', failUnchanged, 1)
  expect(await bank.run(alice.erase({ retry: false }))).toMatchObject({ code: 'STORE_UNAVAILABLE' })
  log.inject('erasure.erase', failAfterCommit, 2)
  expect(await bank.run(alice.erase({ retry: false }))).toMatchObject({ code: 'UNKNOWN' })
  expect(await bank.run(alice.erase())).toMatchObject({ code: 'OK' })
})

test('a long history is committed as erased only when all of it is blank, snapshot included', async () => {
  const bank = new Bank()
  const aggregates = [{ ...bank.account, snapshotVersion: 1 }]
  const node = await bank.start({ aggregates })
  const alice = node.account('alice')
  for (let round = 0; round < 11; round++) await bank.all(times(1000, () => alice.send('deposit', one)))
  const saved = node.log.hold('snapshots.save')
  await bank.all(times(600, () => alice.send('deposit', one)))
  node.log.inject('erasure.blank', failBeforeCommit, 1)
  expect(await bank.run(alice.erase({ retry: false }))).toMatchObject({ code: 'UNKNOWN' })
  saved()
  await bank.run(node.stop())
  const again = (await bank.start({ aggregates })).account('alice')
  expect(await bank.run(again.read())).toEqual({ state: { balance: 0 }, version: 11_600, erased: true })
  expect(await bank.run(again.erase())).toMatchObject({ code: 'OK', duplicate: true })
  expect((await bank.rows('alice')).filter((row) => row.events !== null)).toEqual([])
})

test('a subscription is told after what it has handled, and gets nothing that it had not', async () => {
  const told: unknown[] = []
  const { bank, follower, node, nodes, waitFor } = await followed(
    { onErased: (id) => told.push([id, follower.versions(id)]) },
    2,
  )
  const id = idOwnedBy(nodes[1]!)
  follower.handle = () => bank.sleep(500)
  await bank.run(node.account(id).send('deposit', one))
  await bank.clock.until(() => follower.offered.length === 1)
  await bank.run(node.account(id).send('deposit', one))
  expect(await bank.run(node.account(id).erase({ waitFor }))).toMatchObject({ code: 'OK', handled: true })
  expect(told).toEqual([[id, [1]]])
})

test.for([true, false])('an erasure frees a parked aggregate and its error (with onErased: %s)', async (listens) => {
  const told: string[] = []
  const { bank, follower, node, waitFor } = await followed({
    maxAttempts: 1,
    onErased: listens ? (id) => told.push(id) : undefined,
  })
  follower.poison('alice')
  await bank.run(node.account('alice').send('deposit', one, { waitFor }))
  expect(await bank.run(node.account('alice').erase({ waitFor }))).toMatchObject({ handled: true })
  const free = { parkedCount: 0, retryingCount: 0 }
  expect([node.status().subscriptions[0], await bank.run(node.subscription('follower').status())]).toMatchObject([
    free,
    free,
  ])
  expect(told).toEqual(listens ? ['alice'] : [])
  expect(node.notices.some(({ kind }) => kind === 'erasure-unheard')).toBe(!listens)
})

test('an onErased that fails is parked without its error being stored, and can be resumed', async () => {
  let calls = 0
  const { bank, node, waitFor } = await followed({
    maxAttempts: 2,
    onErased: () => ++calls <= 2 && fail(new Error('about ada')),
  })
  expect(await bank.run(node.account('alice').erase({ waitFor }))).toMatchObject({ code: 'OK', reason: 'parked' })
  const control = node.subscription('follower')
  expect(await bank.run(control.status())).toMatchObject({ parked: [{ id: 'alice', error: null }] })
  await bank.run(control.resume())
  expect([await bank.run(node.account('alice').erase({ waitFor })), calls]).toMatchObject([{ handled: true }, 3])
})

test('onErased can react, and erase what depends on the aggregate', async () => {
  const { bank, node, waitFor } = await followed({
    async onErased(id, { ref }, cause) {
      if (id !== 'alice') return
      await ref(bank.account, 'tally').send('deposit', one, { cause })
      await ref(bank.account, 'savings-of-alice').erase()
    },
  })
  const { requestId } = await bank.run(node.account('alice').erase({ waitFor }))
  expect(await bank.all([node.account('tally').read(), node.account('savings-of-alice').read()])).toMatchObject([
    { version: 1 },
    { erased: true },
  ])
  expect(await bank.run(node.account('alice').outcome(requestId))).toMatchObject({ status: 'erased', type: 'erase' })
})

test("a parked error leaves the owner's status with the erasure, before the tombstone is delivered", async () => {
  const { bank, follower, node, waitFor } = await followed({ maxAttempts: 1 })
  follower.poison('alice')
  await bank.run(node.account('alice').send('deposit', one, { waitFor }))
  node.log.inject('feed.read', failBeforeCommit)
  await bank.run(node.account('alice').erase())
  expect(node.status().subscriptions[0]!.parked).toMatchObject([{ id: 'alice', error: null }])
})
